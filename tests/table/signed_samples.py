"""Frozen samples of what the signed log stores. The JSON files are never edited."""

import json
from pathlib import Path

from parlor_client.storage.recent import recent_games
from tests.table.virtual import FickleStorage

SAMPLES = json.loads(Path(__file__).with_suffix(".json").read_text(encoding="utf-8"))
KIT_SAVES = json.loads(Path(__file__).with_name("kit_saves.json").read_text(encoding="utf-8"))
CARD_SAVES = json.loads(Path(__file__).with_name("card_saves.json").read_text(encoding="utf-8"))


def storage_with(sample):
    storage = FickleStorage()
    storage.items = dict(sample["storage"])
    return storage


def sample_of(person):
    """What a person has saved, and what they see of it. A new sample is this, as JSON."""
    return {
        "storage": dict(person.storage.items),
        "seat": person.seat,
        "moves as seen": [*person.view.moves],
        "score": [*person.state.score(person.member)[1:]],
        "outcomes": [game.outcome for game in recent_games(person.storage)],
    }
