"""The search for games that bring no bot."""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from random import Random

import pytest

from benchmarks.bots.players import at_random, computer, match
from examples.tic_tac_toe.rules import Position as TicTacToe
from parlor_client.bots import LEVELS, choose_move
from parlor_client.games import GAMES
from tests.support.quick import fewer


@dataclass(frozen=True)
class Pile:
    """Take one to three, and win with the last. After taking two, the other player passes."""

    left: int
    turn: int = 0

    over = property(lambda self: not self.left)
    winner = property(lambda self: self.turn if self.over else None)

    def moves(self):
        return list("123"[: self.left])

    def play(self, move):
        left = self.left - int(move)
        return Pile(left, self.turn if move == "2" or not left else 1 - self.turn)


@dataclass(frozen=True)
class Endless:
    turn: int = 0
    over, winner = False, None

    def moves(self):
        return ["a", "b"]

    def play(self, move):
        return Endless(1 - self.turn)


class WithoutItsBot:
    def __init__(self, position):
        self.turn, self.over, self.winner = position.turn, position.over, position.winner
        self.moves = position.moves
        self.play = lambda move: WithoutItsBot(position.play(move))


@cache
def value(position):
    """For player 0, with perfect play."""
    if position.over:
        return {0: 1, None: 0, 1: -1}[position.winner]
    best = min if position.turn else max
    return best(value(position.play(move)) for move in position.moves())


@pytest.mark.not_quick
def test_hard_plays_tic_tac_toe_perfectly():
    games = match(TicTacToe(), computer("hard", 1500), at_random, fewer(16))
    for seat, history in games:
        for before, after in pairwise(history):
            assert before.turn != seat or value(after) == value(before)
    assert len({tuple(history) for _, history in games}) > 0.625 * len(games)


@pytest.mark.parametrize("turn", [0, 1])
@pytest.mark.parametrize("left", range(1, 13))
def test_hard_reckons_with_passes(left, turn):
    position = Pile(left, turn)
    move = choose_move(position, "hard", rng=Random(0), slices=2000)
    assert value(position.play(move)) == value(position)


@pytest.mark.parametrize("level", LEVELS)
def test_a_win_in_one_is_taken_however_short_the_time(level):
    position = TicTacToe((frozenset("12"), frozenset("45")))
    assert {choose_move(position, level, rng=Random(n), slices=1) for n in range(20)} == {"3"}


@pytest.mark.not_quick
def test_medium_beats_easy():
    games = match(TicTacToe(), computer("medium", 100), computer("easy", 100), 80)
    won = sum(history[-1].winner == seat for seat, history in games)
    lost = sum(history[-1].winner == 1 - seat for seat, history in games)
    assert won > 4 * lost + 10


def test_a_game_with_no_end_still_gets_an_answer():
    assert choose_move(Endless(), "hard", slices=100) in ("a", "b")


@pytest.mark.not_quick
def test_it_beats_random_play_in_a_game_too_big_to_solve():
    start = WithoutItsBot(GAMES["four-in-a-row"].start())
    games = match(start, computer("hard", 200), at_random, 4)
    assert all(history[-1].winner == seat for seat, history in games)
