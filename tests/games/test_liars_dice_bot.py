from functools import reduce
from random import Random

import pytest

from benchmarks.bots.liars_dice import doubter, likeliest, wins
from benchmarks.bots.players import computer
from parlor_client.bots import LEVELS, choose_move
from parlor_client.games.liars_dice.rules import Position, start


def answers(moves, level, seats=2):
    position = reduce(Position.play, moves.split(), start(seats))
    return [choose_move(position, level, rng=Random(n), slices=500) for n in range(10)]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.not_quick
def test_it_does_not_look_at_other_hands(level):
    assert answers("66666 12345 3x6", level) == answers("? 12345 3x6", level)


@pytest.mark.parametrize("level", ["medium", "hard"])
@pytest.mark.not_quick
def test_it_calls_what_cannot_be_and_not_what_it_holds(level):
    assert set(answers("? 12345 6x6", level)) == {"liar"}
    assert "liar" not in answers("? 16666 3x6", level)


@pytest.mark.not_quick
def test_with_many_dice_hard_does_not_creep_up_from_one():
    assert all(int(bid.split("x")[0]) >= 3 for bid in answers("12345 ? ? ? ? ?", "hard", seats=6))


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        (computer("hard", 250), likeliest),
        (computer("hard", 250), doubter),
        (computer("medium", 1), computer("easy", 1)),
    ],
    ids=["likeliest", "doubter", "medium"],
)
@pytest.mark.not_quick
def test_a_level_beats_weaker_play(better, worse):
    assert sum(wins(better, worse, seed, dice="3") for seed in range(30)) >= 19
