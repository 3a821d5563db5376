from functools import reduce
from random import Random

import pyspiel
import pytest

from parlor_client.games.dots_and_boxes import GAME
from parlor_client.games.queries import after


def played(moves, **terms):
    return reduce(after, moves.split(), GAME.start(**terms))


def as_moves(size):
    """OpenSpiel numbers the lines across, row by row from the top, and then the upright ones."""
    files = "abcdef"
    across = [
        f"{files[x]}{rank}{files[x + 1]}{rank}"
        for rank in range(size + 1, 0, -1)
        for x in range(size)
    ]
    upright = [
        f"{files[x]}{rank}{files[x]}{rank + 1}"
        for rank in range(size, 0, -1)
        for x in range(size + 1)
    ]
    return across + upright


@pytest.mark.parametrize("size", [3, 4, 5])
def test_random_games_agree_with_open_spiel(size):
    settings = {"num_rows": size, "num_cols": size}
    reference, rng = pyspiel.load_game("dots_and_boxes", settings), Random(size)
    moves, winners = as_moves(size), set()
    for _ in range(200):
        position, state = GAME.start(size=str(size)), reference.new_initial_state()
        while not state.is_terminal():
            assert (position.over, position.turn) == (False, state.current_player())
            assert sorted(position.moves()) == sorted(moves[n] for n in state.legal_actions())
            action = rng.choice(state.legal_actions())
            position = position.play(moves[action])
            state.apply_action(action)
        assert (position.over, position.moves()) == (True, [])
        assert position.winner == {1: 0, 0: None, -1: 1}[state.returns()[0]]
        rows = [position.owners[at : at + size] for at in range(0, size * size, size)]
        from_the_top = [str(owner + 1) for row in reversed(rows) for owner in row]
        assert from_the_top == [char for char in str(state) if char.isdigit()]
        winners.add(position.winner)
    assert winners == ({0, 1} if size % 2 else {0, 1, None})


def test_a_line_that_closes_two_boxes_earns_one_move():
    position = played("a1b1 b1c1 a2b2 b2c2 a1a2 c1c2 b1b2", seats=4)
    assert (position.owners[:3], position.turn) == ((2, 2, None), 2)
    assert position.play("d4e4").turn == 3
    assert position.play("d4e4").play("d5e5").turn == 0


def test_those_who_tie_for_the_most_share_the_game():
    rng, seen = Random(0), set()
    for _ in range(300):
        position = GAME.start(seats=3, size="3")
        while not position.over:
            assert position.winners == ()
            position = position.play(rng.choice(position.moves()))
        boxes = [position.owners.count(player) for player in range(3)]
        assert position.winners == tuple(p for p in range(3) if boxes[p] == max(boxes))
        assert (position.winner is None) == (len(position.winners) > 1)
        seen.add(len(position.winners))
    assert seen == {1, 2, 3}


def test_a_player_who_leaves_is_skipped_and_cannot_win():
    position = played("a1b1 a1a2 a2b2 b1b2 !0", seats=3)
    assert (position.owners[0], position.turn) == (0, 1)
    assert position.play("d4e4").play("d5e5").turn == 1
    assert position.without(0) == position
    assert position.without(1).winner == 2


@pytest.mark.parametrize("typed", ["a1b1", "B1-A1", " b1 a1 ", "ａ１ｂ１"])
def test_dots_are_typed_in_either_order(typed):
    assert GAME.read_move(typed) == "a1b1"


@pytest.mark.parametrize(
    ("move", "why"), [("a1b1", "drawn already"), ("a1b2", "neighbours"), ("d4e4", "neighbours")]
)
def test_a_refusal_says_why(move, why):
    with pytest.raises(ValueError, match=why):
        played("a1b1", size="3").play(move)


def test_a_screen_reader_hears_the_score_and_what_can_be_closed():
    position = played("a1b1 a1a2 a2b2 b1b2 b1c1 b2c2")
    assert position.describe(("Ann", "Bo")) == [
        "Ann has no box.",
        "Bo has 1 box: a1.",
        "Lines: a1b1, a1a2, b1c1, b1b2, a2b2, b2c2.",
        "To close a box: c1c2.",
    ]
