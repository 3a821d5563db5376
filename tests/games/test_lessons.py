import sys
from dataclasses import replace
from importlib.machinery import ModuleSpec
from types import ModuleType

import pytest

from examples import tic_tac_toe
from parlor_client.games import GAMES
from parlor_client.games.lessons import faults, lesson_of
from tests.games.playing import after

END = {"text": "Done."}


@pytest.fixture
def with_lesson(monkeypatch):
    def make(lesson):
        module = ModuleType("examples.lesson")
        module.LESSON, module.__spec__ = lesson, ModuleSpec(module.__name__, None)
        monkeypatch.setitem(sys.modules, module.__name__, module)
        return replace(GAMES["four-in-a-row"], package="examples")

    return make


@pytest.mark.parametrize("slug", GAMES)
@pytest.mark.not_quick
def test_a_built_in_game_has_a_lesson_that_can_be_finished(slug):
    assert sum(bool(step.play) for step in lesson_of(GAMES[slug])) >= 3
    assert faults(GAMES[slug]) == []


def test_a_game_needs_no_lesson():
    assert lesson_of(tic_tac_toe.GAME) == ()
    assert faults(tic_tac_toe.GAME) == []


@pytest.mark.parametrize(
    ("lesson", "fault"),
    [
        ("Drop a disc.", "must be a list"),
        ([{"play": "4"}], 'step 1: a step is a dict with a "text"'),
        ([END, {"text": "", "move": "4"}], "step 2: 'move' is none of"),
        ([{"text": "", "play": ["4"]}, END], "'play' must be of type str"),
        ([{"text": "", "start": "4 8"}], "8 cannot be played"),
        ([{"text": "", "options": {"size": "3"}}], "no option 'size'"),
        ([{"text": "", "player": 2}], "no player 2"),
        ([{"text": "", "play": "9"}, END], "no legal move matches '9'"),
        ([{"text": "x" * 141}], "up to 140"),
        ([{"text": "", "play": "*"}], "the last step"),
        ([{"text": "", "start": "4 4 4 4 4", "play": "*"}, END | {"moves": "4"}], "4 is full"),
    ],
)
def test_an_author_is_told_what_is_wrong(with_lesson, lesson, fault):
    (found,) = faults(with_lesson(lesson))
    assert fault in found


def test_linkage_accepts_exactly_the_plates_that_do_what_a_step_asks():
    def red_ones_join(position, move):
        return move[0] == "R" and position.play(move).regions < position.regions

    joining, blocking = (lesson_of(GAMES["linkage"])[number - 1] for number in (3, 5))
    position = after("linkage", joining.start.split())
    joins = {move for move in position.moves() if red_ones_join(position, move)}
    assert set(joining.accepted(position)) == joins

    position, blocks = after("linkage", blocking.start.split()), set()
    for move in set(position.moves()) - joins:
        then = position.play(move)
        if not joins & set(then.moves()):
            blocks.add(move)
    assert set(blocking.accepted(position)) == blocks >= {"Rc5d5"}
