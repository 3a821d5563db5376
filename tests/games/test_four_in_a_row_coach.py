"""The coach at Four in a Row, judged by a perfect solver. scripts/bench-bots does more of it."""

from itertools import islice, product
from random import Random

import pytest
from bitbully import BitBully

from benchmarks.bots import coach
from benchmarks.bots.four_in_a_row import random_positions
from parlor_client.games.four_in_a_row.bot_analysis import book, outlooks
from parlor_client.games.four_in_a_row.rules import MOVES, Position
from tests.games.playing import after


@pytest.fixture(scope="module")
def solver():
    return BitBully()


def judged(solver, discs, count):
    for position, columns in islice(random_positions(discs), count):
        yield position, coach.move_values(solver, columns)


@pytest.mark.not_quick
def test_the_book_has_every_opening_and_each_result_follows_from_the_next_ones():
    positions = {Position()}
    for _ in range(book.DISCS):
        for position in positions:
            value, move = book.look_up(position)
            values = {move: -book.look_up(position.play(move))[0] for move in MOVES}
            assert value == max(values.values()) == values.get(move, -1)
        positions = {position.play(move) for position, move in product(positions, MOVES)}
    assert len(positions) == 16422


@pytest.mark.not_quick
def test_the_books_last_positions_are_right_and_so_are_its_bounds_on_the_next(solver):
    for position, truth in judged(solver, range(book.DISCS, book.DISCS + 1), 60):
        value, move = book.look_up(position)
        assert value == max(truth.values()) == truth.get(move, -1)
        for played, result in truth.items():
            worst, best = book.bounds(position.play(played))
            assert -value <= worst <= -result <= best
            assert worst == best or played != move


@pytest.mark.not_quick
def test_the_solver_is_right_about_the_result_and_the_move(solver):
    results = set()
    for position, truth in judged(solver, range(20, 42), 300):
        *_, (values, move) = outlooks(position, Random(0), {})
        assert values[position.turn] == truth[move] == max(truth.values())
        results.add(truth[move])
    assert results == {-1, 0, 1}


def test_a_hint_in_the_opening_needs_no_time_and_no_luck():
    assert coach.hinted(Position(), slices=1) == "4"
    assert coach.hinted(after("four-in-a-row", "443"), slices=1) in "25"


@pytest.mark.slow
def test_hints_and_reviews_in_the_benchmarks_first_games():
    cases = coach.judge_games(3, slices=250)
    assert set(cases[coach.CERTAIN]) == set(cases[coach.LAST_CHANCE]) == {True}
    # The target of 95% is for all 200 games. In so few, one hard opening costs a tenth.
    assert sum(cases[coach.HINTS]) >= 0.85 * len(cases[coach.HINTS]) > 0
