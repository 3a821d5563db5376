import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlor_client.games import GAMES
from parlor_client.games.kit import Tally
from parlor_client.games.linkage.rules import cell
from tests.games.naive_linkage import NaiveLinkage, name
from tests.games.playing import after
from tests.support.quick import fewer

LINKAGE = GAMES["linkage"]
# Games that a program generated, on the edges of the rules.
CASES = json.loads(Path(__file__).with_name("linkage_games.json").read_text())
SIX_WHITE = "Wa1b1 Wa7b7 Wd1e1 Wd7e7 Wa3b3 Wf5g5"
NAMES = [name((x, y)) for x in range(7) for y in range(7)]


def test_the_ways_to_lay_the_first_three_plates_ignoring_colour():
    def white(position):
        return [move for move in position.moves() if move[0] == "W"]

    first = [LINKAGE.start().play(move) for move in white(LINKAGE.start())]
    second = [position.play(move) for position in first for move in white(position)]
    third = sum(len(white(position)) for position in second)
    assert (len(first), len(second), third) == (80, 5080, 295064)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["case"])
def test_games_on_the_edges_of_the_rules(case):
    position, regions, passes = LINKAGE.start(), [], []
    for number, move in enumerate(case["moves"].split(), 1):
        assert (position.over, position.winner) == (False, None)
        mover, position = position.turn, position.play(move)
        regions.append(position.regions)
        if position.turn == mover and not position.over:
            passes.append(number)
            assert not position.crosses
    assert regions == case["regions_after_each_move"]
    assert passes == case["pass_after_move"]
    assert position.over
    assert LINKAGE.sides[position.winner].lower() == case["winner"]


@settings(max_examples=fewer(100))
@given(st.randoms(use_true_random=True))
def test_whole_games_agree_with_a_naive_implementation(rng):
    position, naive = LINKAGE.start(), NaiveLinkage()
    while moves := sorted(naive.moves()):
        assert sorted(position.moves()) == moves
        assert (position.turn, position.over, position.winner) == (naive.turn, False, None)
        # Half the time the first colour left, which makes merges and empties the pool early.
        move = rng.choice(moves)
        move = rng.choice([move[0], moves[0][0]]) + move[1:]
        position = position.play(move)
        naive.play(move)
        assert position.regions == naive.regions()
        assert position.crosses == sum(cell(*cross) for cross in naive.crosses)
        assert {colour: position.left(colour) for colour in "WBRY"} == naive.pool
    assert (position.over, position.winner, position.moves()) == (True, naive.winner(), [])


@settings(max_examples=fewer(20))
@given(st.randoms(use_true_random=True), st.integers(0, 24))
def test_play_accepts_what_the_naive_implementation_allows_and_nothing_else(rng, plates):
    position, naive = LINKAGE.start(), NaiveLinkage()
    while len(position.plates) < plates and not position.over:
        move = rng.choice(position.moves())
        position = position.play(move)
        naive.play(move)
    accepted = set()
    for move in (colour + one + other for colour in "WBRY" for one in NAMES for other in NAMES):
        try:
            position.play(move)
        except ValueError:
            continue
        accepted.add(move)
    assert accepted == set(naive.moves())


@pytest.mark.parametrize(
    ("moves", "move", "reason"),
    [
        ("", "Rd4e4", "hole"),
        ("Ra1b1", "Bb1b2", "two free cells"),
        ("Ra1b1", "Bc1d1", "may not touch the last"),
        (SIX_WHITE, "Wf2g2", "No white plates"),
        (CASES[0]["moves"], "Wa1b1", "The game is over"),
        *(("", move, "like Ra1b1") for move in ("Ga1b1", "Ra1b2", "Rb1a1", "Rg1a2", "ra1b1")),
    ],
)
def test_a_refusal_says_why(moves, move, reason):
    with pytest.raises(ValueError, match=reason):
        after("linkage", moves.split()).play(move)


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("ra1b1", "Ra1b1"),
        (" RA1B1 ", "Ra1b1"),
        ("R a1-b1", "Ra1b1"),
        ("Rb1a1", "Ra1b1"),
        ("y c5, c4", "Yc4c5"),
        ("Blue b2 b1", "Bb1b2"),
        ("bb1b2", "Bb1b2"),
        ("Ｗａ１ｂ１", "Wa1b1"),
        ("Wa١b١", "Wa1b1"),
    ],
)
def test_a_move_may_be_typed_loosely(typed, move):
    assert LINKAGE.read_move(typed) == move


@pytest.mark.parametrize("typed", ["", "a1b1", "b1b2", "green a1 b1", "Ra1", "Ra1c1", "Ra1b1c1"])
def test_what_is_no_move_is_not_guessed_at(typed):
    with pytest.raises(ValueError, match="like Ra1b1"):
        LINKAGE.start().play(LINKAGE.read_move(typed))


@pytest.mark.parametrize(
    ("plates", "tally"),
    [
        (0, Tally("0 regions", 1)),
        (1, Tally("1 region", 1)),
        (11, Tally("11 regions", 1)),
        (12, Tally("12 regions", 0)),
    ],
)
def test_the_tally_favours_more_from_twelve_regions(plates, tally):
    assert LINKAGE.tally(after("linkage", CASES[0]["moves"].split()[:plates])) == tally


def test_the_description_tells_all_that_the_board_shows():
    *colours, crosses, open_cells, count = after("linkage", ["Yf7g7", "Ra1b1"]).describe(
        ("More", "Fewer")
    )
    assert colours == [
        "White, 6 left, covers nothing.",
        "Blue, 6 left, covers nothing.",
        "Red, 5 left, covers a1, b1.",
        "Yellow, 5 left, covers f7, g7.",
    ]
    assert crosses == "Crosses on c1, a2, b2."
    closed = {name for name in NAMES if name not in open_cells}
    assert closed == {"a1", "b1", "f7", "g7", "c1", "a2", "b2", "d4"}
    assert count == "2 regions, which favours Fewer."
