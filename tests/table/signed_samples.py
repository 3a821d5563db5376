"""Frozen samples of what the signed log stores. The JSON files are never edited."""

import json
from pathlib import Path

from tests.table.virtual import FickleStorage

SAMPLES = json.loads(Path(__file__).with_suffix(".json").read_text(encoding="utf-8"))
KIT_SAVES = json.loads(Path(__file__).with_name("kit_saves.json").read_text(encoding="utf-8"))
CARD_SAVES = json.loads(Path(__file__).with_name("card_saves.json").read_text(encoding="utf-8"))


def storage_with(sample):
    storage = FickleStorage()
    storage.items = dict(sample["storage"])
    return storage
