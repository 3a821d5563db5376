"""The search for games that bring no bot, with more seats, chance and secrets."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import reduce
from itertools import islice
from random import Random

import pytest

from benchmarks.bots.players import at_random, computer, play_game
from examples.rock_paper_scissors.rules import Position as Signs
from parlor_client.bots import LEVELS, choose_move
from parlor_client.bots.guessing import guesses
from parlor_client.games.dots_and_boxes import rules as boxes
from parlor_client.games.kit import CHANCE, HIDDEN, REVEAL
from parlor_client.games.liars_dice import rules as dice
from parlor_client.games.queries import after


@dataclass(frozen=True)
class Wager:
    """For one, who bets on a die that shows "low" on four faces."""

    bet: str = ""
    shown: str = ""

    turn = property(lambda self: CHANCE if self.bet else 0)
    over = property(lambda self: bool(self.shown))
    winner = property(lambda self: 0 if self.over and self.shown == self.bet else None)

    def moves(self):
        return ["low"] * 4 + ["high"] * 2 if self.bet else ["low", "high"]

    def play(self, move):
        return Wager(self.bet, move) if self.bet else Wager(move)


@dataclass(frozen=True)
class Riddle:
    """Player 0 is dealt three letters and must spell them truly. Player 1 names the first."""

    dealt: tuple = ()
    said: tuple = ()

    secret_of = property(lambda self: 0 if len(self.dealt) < 3 else None)
    over = property(lambda self: len(self.said) == 4 and HIDDEN not in self.dealt)
    winner = property(lambda self: int(self.said[3] == self.dealt[0]) if self.over else None)

    @property
    def turn(self):
        return CHANCE if len(self.dealt) < 3 else (0, 0, 0, 1, REVEAL)[len(self.said)]

    def moves(self):
        if self.turn == 0 and (letter := self.dealt[len(self.said)]) != HIDDEN:
            return [letter]
        return list("abcdefghijklmnopqrst")

    def play(self, move):
        if self.turn == CHANCE:
            return replace(self, dealt=(*self.dealt, move))
        if move not in self.moves():
            raise ValueError("No.")
        return replace(self, said=(*self.said, move))


class WithoutItsBot:
    def __init__(self, position):
        self._position = position

    def __getattr__(self, name):
        return getattr(self._position, name)

    def play(self, move):
        return WithoutItsBot(self._position.play(move))


def answers(start, moves, level="hard", slices=300, times=8):
    seen, past = reduce(after, moves.split(), start), (start, moves.split())
    return [choose_move(seen, level, rng=Random(n), slices=slices, past=past) for n in range(times)]


def test_alone_against_chance_it_takes_the_better_odds():
    assert set(answers(Wager(), "")) == {"low"}


@pytest.mark.not_quick
def test_with_three_players_it_beats_random_play():
    start, won = WithoutItsBot(boxes.start(3, "3")), 0
    for seed in range(6):
        players = [computer("medium", 150) if seat == seed % 3 else at_random for seat in range(3)]
        won += play_game(start, players, Random(seed))[-1].winner == seed % 3
    assert won >= 5


@pytest.mark.not_quick
def test_it_works_out_secrets_from_what_their_owner_did():
    """One blind guess in 8,000 fits."""
    assert set(answers(Riddle(), "? ? ? q b k", slices=1500, times=4)) == {"q"}


def test_it_calls_a_bid_that_its_own_dice_rule_out():
    last_dice = "111 111 6x6 liar 11 111 5x6 liar 1 111 1x1 4x6 liar 1 11 3x6 liar"
    start = WithoutItsBot(dice.start(2, "3"))
    assert set(answers(start, f"{last_dice} 1 ? 2x4")) == {"liar"}


@pytest.mark.not_quick
def test_its_secret_choice_cannot_be_foreseen():
    chosen = Counter(answers(Signs(), "?", "medium", times=60))
    assert min(chosen[sign] for sign in Signs().moves()) >= 10


def test_guesses_keep_what_was_seen_and_leave_alone_the_secrets_of_those_who_left():
    start, moves = dice.start(3, "3"), "111 ? 222 1x6 liar !1 123 ? 1x1 1x2".split()  # noqa: SIM905
    seen = reduce(after, moves, start)
    worlds = list(islice(filter(None, guesses((start, moves), seen, Random(0))), 50))
    assert {replace(world, hands=seen.hands) for world in worlds} == {seen}
    assert {world.hands[0] for world in worlds} == {"123"}
    assert len({world.hands[2] for world in worlds} - {HIDDEN}) > 20


@pytest.mark.parametrize("level", LEVELS)
def test_without_a_past_the_move_is_still_legal(level):
    seen = Signs().play(HIDDEN)
    assert choose_move(seen, level, slices=50) in seen.moves()


@pytest.mark.parametrize("position", [Wager("low"), Signs((HIDDEN, HIDDEN))])
def test_it_is_not_asked_for_a_move_that_is_nobodys(position):
    with pytest.raises(ValueError, match="no player's turn"):
        choose_move(position, "easy")
