"""Moves of several clicks, on a row of cells whose names begin alike."""

import sys
from dataclasses import dataclass

import pytest

from parlor_client.board.from_to import FromToView
from parlor_client.games import GAMES
from parlor_client.games.kit import Game
from tests.board.desk import Desk


@dataclass(frozen=True)
class Position:
    turn, over = 0, False

    def moves(self):
        return ["a10a1", "a2a3", "a2a10a5", "a4a5", "a6"]

    def play(self, move):
        if move not in self.moves():
            raise ValueError("Not there.")
        return self


class View(FromToView):
    columns, rows = 10, 1

    def move_at(self, column, row):
        return f"a{column + 1}"

    def draw(self, pen):
        pass


@pytest.fixture
def desk(monkeypatch):
    monkeypatch.setitem(GAMES, "row", Game(__package__, "row", "", (), Position, "", (), ""))
    monkeypatch.setitem(sys.modules, f"{__package__}.view", sys.modules[__name__])
    return Desk("row", room=(100, 10))


@pytest.mark.parametrize(
    ("clicks", "moves", "targets", "notices"),
    [
        ([2], [], {"a3", "a10"}, []),
        ([2, 10, 5], ["a2a10a5"], set(), []),
        ([10, 1], ["a10a1"], set(), []),
        ([6], ["a6"], set(), []),
        ([2, 2], [], set(), []),
        ([2, 4], [], {"a5"}, []),
        ([2, 7], [], set(), ["Not there."]),
        ([1], [], set(), ["Choose a piece that can move."]),
    ],
)
def test_clicks_spell_a_move(desk, clicks, moves, targets, notices):
    for number in clicks:
        desk.click((number - 0.5, 0.5))
    assert (desk.moves, desk.view.targets, desk.notices) == (moves, targets, notices)


@pytest.mark.parametrize(
    ("moves", "my_turn", "begun"), [([], True, "a2"), ([], False, ""), (["a6"], True, "")]
)
def test_a_piece_is_held_only_while_the_turn_lasts(desk, moves, my_turn, begun):
    desk.click((1.5, 0.5))
    desk.show(moves, my_turn)
    assert desk.view.begun == begun
