from functools import cache, reduce
from random import Random

import pytest

from benchmarks.bots.dots_and_boxes import greedy, thrifty
from benchmarks.bots.players import at_random, computer, match, play_game
from parlor_client.bots import choose_move
from parlor_client.games.dots_and_boxes.rules import Position, start


@cache
def lead(position):
    """Player 0's at the end, by a search of every line."""
    if position.over:
        return position.owners.count(0) - position.owners.count(1)
    best = min if position.turn else max
    return best(lead(position.play(move)) for move in position.moves())


@pytest.mark.parametrize("player", [at_random, greedy])
@pytest.mark.not_quick
def test_hard_gets_the_best_score_from_the_last_nine_lines(player):
    for seed in range(6):
        for position in play_game(start(size="3"), [player] * 2, Random(seed))[-10:-1]:
            move = choose_move(position, "hard", rng=Random(0), slices=500)
            assert lead(position.play(move)) == lead(position)
        lead.cache_clear()


def test_hard_leaves_two_boxes_to_get_the_next_chain_and_medium_does_not():
    four_chains = [move for move in start().moves() if move[1] == move[3]]
    position = reduce(Position.play, [*four_chains, "a1a2", "b1b2", "c1c2"], start())
    assert choose_move(position, "hard", slices=100) == "e1e2"
    assert choose_move(position, "medium", slices=100) == "d1d2"


@pytest.mark.parametrize(
    ("better", "worse"),
    [(computer("hard", 30), thrifty), (computer("medium", 1), computer("easy", 1))],
    ids=["hard", "medium"],
)
@pytest.mark.not_quick
def test_a_level_beats_weaker_play(better, worse):
    games = match(start(), better, worse, 12)
    assert sum(history[-1].winner == seat for seat, history in games) >= 9


@pytest.mark.not_quick
def test_with_three_players_hard_takes_more_than_its_share():
    won = 0
    for seed in range(60):
        players = [computer("hard", 30) if seat == seed % 3 else thrifty for seat in range(3)]
        won += play_game(start(seats=3), players, Random(seed))[-1].winner == seed % 3
    assert won >= 26
