from random import Random

import pyspiel
import pytest

from parlor_client.games import GAMES
from tests.games.playing import after, random_game

SLUG = "four-in-a-row"
# OEIS A212693, and of those the finished ones, from Böck (arXiv 2507.05267).
POSITIONS = [1, 7, 49, 238, 1120, 4263, 16422, 54859, 184275, 558186]
FINISHED = [0, 0, 0, 0, 0, 0, 0, 728, 1892, 19412]
DRAW = "713642244233263677441437677516256231115555"
LAST_DISC_WINS = "423164777736621543725313616745351644221525"


@pytest.mark.parametrize("discs", [7, pytest.param(9, marks=pytest.mark.slow)])
@pytest.mark.not_quick
def test_the_published_counts_of_positions(discs):
    layer = {GAMES[SLUG].start()}
    counts = [(1, 0)]
    for _ in range(discs):
        layer = {position.play(move) for position in layer for move in position.moves()}
        counts.append((len(layer), sum(position.over for position in layer)))
    assert counts == list(zip(POSITIONS, FINISHED, strict=True))[: discs + 1]


@pytest.mark.not_quick
def test_random_games_agree_with_open_spiel():
    reference, rng = pyspiel.load_game("connect_four"), Random(0)
    endings = set()
    for number in range(1500):
        position, state = GAMES[SLUG].start(), reference.new_initial_state()
        while not state.is_terminal():
            assert (position.over, position.winner) == (False, None)
            assert position.turn == state.current_player()
            assert position.moves() == [str(action + 1) for action in state.legal_actions()]
            moves = position.moves()
            if number % 5 == 0:  # Games that put off winning reach the top row, and draws.
                moves = [move for move in moves if not position.play(move).over] or moves
            move = rng.choice(moves)
            position = position.play(move)
            state.apply_action(int(move) - 1)
        assert (position.over, position.moves()) == (True, [])
        assert position.winner == {1: 0, 0: None, -1: 1}[state.returns()[0]]
        assert drawn(position) == str(state).split()
        steps = {(b[0] - a[0], b[1] - a[1]) for a, b, *_ in position.lines()}
        endings |= {(position.winner, step) for step in steps or {None}}
    directions = (0, 1), (1, 0), (1, 1), (1, -1)
    assert endings == {(None, None)} | {(player, d) for player in (0, 1) for d in directions}


def drawn(position):
    marks = {0: "x", 1: "o", None: "."}
    return ["".join(marks[position.owner(c, row)] for c in range(7)) for row in range(5, -1, -1)]


def test_lines_are_all_the_fours_on_the_grid():
    fours = [
        tuple((column + across * n, row + up * n) for n in range(4))
        for across, up in ((0, 1), (1, 0), (1, 1), (1, -1))
        for column in range(7 - 3 * across)
        for row in range(6)
        if 0 <= row + 3 * up < 6
    ]
    for seed in range(200):
        *_, before, end = random_game(SLUG, seed)
        owned = [four for four in fours if {end.owner(*cell) for cell in four} in ({0}, {1})]
        assert sorted(end.lines()) == sorted(owned)
        assert before.lines() == []


def test_five_in_a_row_are_two_lines():
    assert after(SLUG, "112244553").lines() == [
        ((0, 0), (1, 0), (2, 0), (3, 0)),
        ((1, 0), (2, 0), (3, 0), (4, 0)),
    ]


@pytest.mark.parametrize(("moves", "winner"), [(DRAW, None), (LAST_DISC_WINS, 1)])
def test_a_full_grid_is_a_draw_unless_the_last_disc_makes_a_line(moves, winner):
    assert len(moves) == 42
    position = after(SLUG, moves)
    assert (position.over, position.winner) == (True, winner)


@pytest.mark.parametrize(
    ("moves", "move", "reason"),
    [
        ("333333", "3", "Column 3 is full"),
        ("1212121", "2", "The game is over"),
        *(("", move, "1 to 7") for move in ("0", "8", "-1", "12", "04", " 4", "４", "²")),
    ],
)
def test_a_refusal_says_why(moves, move, reason):
    with pytest.raises(ValueError, match=reason):
        after(SLUG, moves).play(move)


@pytest.mark.parametrize("typed", ["4", " 4 ", "4.", "４", "٤", "۴", "४", "4\u200f"])
def test_a_column_may_be_typed_in_any_script(typed):
    assert GAMES[SLUG].read_move(typed) == "4"


@pytest.mark.parametrize("typed", ["", "four", "4 4", "1.5", "8", "½"])
def test_what_is_no_column_is_not_guessed_at(typed):
    with pytest.raises(ValueError, match="1 to 7"):
        GAMES[SLUG].start().play(GAMES[SLUG].read_move(typed))


def test_the_description_reads_each_column_upwards():
    sentences = after(SLUG, "4417").describe(("Red", "Yellow"))
    assert sentences == [
        "Column 1, from the bottom: Red.",
        "Column 2, from the bottom: empty.",
        "Column 3, from the bottom: empty.",
        "Column 4, from the bottom: Red, Yellow.",
        "Column 5, from the bottom: empty.",
        "Column 6, from the bottom: empty.",
        "Column 7, from the bottom: Yellow.",
    ]
