from functools import cache
from random import Random

import pytest

from benchmarks.bots.players import (
    computer,
    greedy_four,
    match,
    play_game,
    safe_moves,
    wins_in_one,
)
from parlor_client.bots import choose_move
from parlor_client.games.four_in_a_row.rules import Position
from tests.games.playing import after, random_game

SLUG = "four-in-a-row"


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_it_wins_in_one_or_allows_no_such_win_however_short_the_time(level):
    rng, kinds = Random(0), set()
    for position in (p for seed in range(40) for p in random_game(SLUG, seed)[:-1]):
        wins, safe = wins_in_one(position), safe_moves(position)
        assert choose_move(position, level, rng=rng, slices=1) in (wins or safe or position.moves())
        kinds.add("win" if wins else len(safe))
    assert kinds >= {"win", 0, 1, 6, 7}


def test_it_blocks_even_when_that_will_not_save_it():
    assert choose_move(after(SLUG, "33445"), "hard", slices=1) in ("2", "6")


@pytest.mark.parametrize("seed", range(5))
def test_hard_sees_an_open_three_coming_and_makes_one(seed):
    assert choose_move(after(SLUG, "334"), "hard", rng=Random(seed), slices=20) in ("2", "5")
    assert choose_move(after(SLUG, "3344"), "hard", rng=Random(seed), slices=20) in ("2", "5")


@cache
def value(position):
    """For the player to move, with perfect play: a quicker win and a slower loss are better."""
    if position.over:
        return 0 if position.winner is None else sum(position.discs).bit_count() - 43
    return max(-value(position.play(move)) for move in position.moves())


@pytest.mark.not_quick
def test_hard_keeps_the_value_of_late_positions():
    games = (play_game(Position(), [greedy_four] * 2, Random(seed)) for seed in range(120))
    results = set()
    for position in (position for history in games for position in history[32:-1]):
        move = choose_move(position, "hard", rng=Random(0), slices=300)
        results.add(result := sign(value(position)))
        assert sign(-value(position.play(move))) == result
    assert results == {-1, 0, 1}


def sign(number):
    return (number > 0) - (number < 0)


def test_easy_mostly_loses_to_a_player_who_looks_one_move_ahead():
    games = match(Position(), computer("easy", 1), greedy_four, 60)
    assert sum(history[-1].winner == 1 - seat for seat, history in games) > 40
