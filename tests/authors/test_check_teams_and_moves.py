"""`parlor check` and `parlor dev` on teams, points, forced moves and free text."""

import shutil
from dataclasses import replace
from random import Random

import pytest

from examples import secret_word
from parlor.check import check
from parlor_client.browser.dev.line import LineOfPlay
from parlor_client.games.edition import edition
from parlor_client.games.queries import Terms
from parlor_client.outside import load
from parlor_client.outside.declaration import setup_faults
from tests.authors.games import edit
from tests.support.processes import ROOT
from tests.table.kit_games import PARTNERS

FORCED = "forced_moves=lambda position: position.answering"
TEXT = "0 if position.answering else LONGEST"
FAULTS = {
    "a choice is forced": ("__init__.py", FORCED, f"{FORCED} or True", "has a choice"),
    "forcing tells": (
        "__init__.py",
        FORCED,
        f"{FORCED} and '?' in position.words",
        "give that away",
    ),
    "too long a limit": ("__init__.py", TEXT, f"100 * ({TEXT})", "not a length from 0 to 200"),
    "the limit tells": (
        "__init__.py",
        TEXT,
        f"{TEXT} + ('?' in position.words)",
        "depends on a secret",
    ),
    "too long an example": ("rules.py", '"fox"', '"fox" * 7', "limit is 20"),
    "only Latin": (
        "rules.py",
        "word, guess = word.casefold(),",
        "{'ß': 1}[guess[0]] if guess > 'þ' else 0\n    word, guess = word.casefold(),",
        "any text",
    ),
    "teams": ("__init__.py", FORCED, f"teams=lambda position: ((0, 2),), {FORCED}", "from 0 to 1"),
}


def edited(folder, *change):
    package = shutil.copytree(ROOT / "examples/secret_word", folder / "worded")
    edit(package / change[0], *change[1:])
    return load(package)


@pytest.mark.slow
@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_is_found_and_explained(tmp_path, name):
    *change, told = FAULTS[name]
    with pytest.raises(AssertionError, match=told):
        check(edited(tmp_path, *change), games=1)


@pytest.mark.parametrize(
    "field",
    [
        {"teams": (0, 2)},
        {"teams": ((0, 1), (1, 2))},
        {"teams": (("North", "South"),)},
        {"teams": ((0, 4),)},
        {"free_text": True},
        {"free_text": 201},
        {"forced_moves": "pass"},
        {"draw_offers": "yes"},
    ],
)
def test_a_wrong_declaration_is_refused_at_once(field):
    (fault,) = setup_faults(replace(PARTNERS, **field))
    assert fault.startswith(f"{min(field)} must be")


@pytest.mark.parametrize(
    "field", [{"teams": ()}, {"draw_offers": False}, {"forced_moves": True}, {"free_text": 9}]
)
def test_pages_that_differ_in_these_do_not_agree(field):
    assert edition(replace(PARTNERS, **field)) != edition(PARTNERS)


def test_the_workbench_takes_a_whole_text_and_answers_by_itself():
    line = LineOfPlay(secret_word.GAME, Terms(), [], at=0)
    with pytest.raises(ValueError, match="one word"):
        line.type("two words")
    for text in "Чай", "Rum", "Mud":
        assert line.type(text) == ""
        line.roll(Random(0))
    assert (line.seen_by(1).moves, line.mover) == (("?", "Rum", "Mud", "2"), 1)
