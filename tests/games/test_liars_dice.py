from collections import Counter
from functools import reduce
from itertools import product

import pytest

from parlor_client.games.kit import CHANCE, REVEAL
from parlor_client.games.liars_dice import GAME
from parlor_client.games.queries import after


def played(moves, seats=2):
    return reduce(after, moves.split(), GAME.start(seats=seats, dice="3"))


@pytest.mark.parametrize("dice", [3, 5])
def test_a_hand_is_as_likely_as_with_real_dice(dice):
    position = GAME.start(dice=str(dice))
    assert (position.turn, position.secret_of) == (CHANCE, 0)
    thrown = product("123456", repeat=dice)
    assert Counter(position.moves()) == Counter("".join(sorted(each)) for each in thrown)


def test_a_bid_is_raised_by_more_dice_or_a_higher_face():
    assert "liar" not in played("? ?").moves()
    assert played("? ? 5x4").moves() == ("5x5", "5x6", *(f"6x{n}" for n in range(1, 7)), "liar")
    assert played("? ? 6x6").moves() == ("liar",)


@pytest.mark.parametrize(
    ("bid", "loser"), [("2x4", 1), ("3x4", 1), ("4x4", 0), ("2x1", 1), ("1x2", 0)]
)
def test_a_bid_holds_if_there_are_at_least_so_many_and_ones_are_not_wild(bid, loser):
    position = played(f"144 146 {bid} liar")
    assert position.dice == ((2, 3), (3, 2))[loser]
    assert (position.turn, position.showdown.hands) == (CHANCE, ("144", "146"))
    assert position.play("?").play("?").turn == loser


def test_a_call_waits_for_dice_that_are_hidden():
    position = played("144 ? 2x4 liar")
    assert (position.turn, position.secret_of, position.moves()) == (REVEAL, None, ())


def test_the_next_player_opens_for_one_who_is_out_and_the_last_with_dice_wins():
    out = "111 222 333 1x1 9x6 liar  111 22 333 8x6 liar  111 2 333 7x6 liar"
    position = played(f"{out} 111 333", seats=3)
    assert (position.dice, position.turn) == ((3, 0, 3), 2)
    assert position.play("1x1").play("1x2").turn == 2
    end = played(f"{out} 111 333 6x6 liar 111 33 5x6 liar 111 3 4x6 liar", seats=3)
    assert (end.over, end.winner, end.moves(), end.secret_of) == (True, 0, (), None)


def test_when_a_player_leaves_the_others_keep_their_hands_and_bid_afresh():
    position = played("123 ? 456 8x6 !1", seats=3)
    assert (position.hands, position.bids, position.turn) == (("123", "", "456"), (), 2)
    assert position.play("1x1").play("liar").dice == (2, 0, 3)
    assert position.without(1) == position
    assert position.without(2).winner == 0


def test_dice_that_were_shown_to_a_player_who_then_leaves_are_rolled_again():
    position = played("123 ? 456 2x6 liar !1", seats=3)
    assert (position.dice, position.turn, position.secret_of) == ((3, 0, 3), CHANCE, 0)


@pytest.mark.parametrize("typed", ["3x4", "3 X 4", "3×4", "3*4", "3 4", "3 4s", "3 4's", "٣x٤"])
def test_a_bid_is_typed_in_many_ways(typed):
    assert GAME.read_move(typed) == "3x4"


@pytest.mark.parametrize(
    ("before", "move", "why"),
    [
        ("? ?", "liar", "no bid"),
        ("? ?", "7x1", "Only 6 dice"),
        ("? ?", "1x7", "like 3x4"),
        ("? ?", "?", "like 3x4"),
        ("? ? 2x4", "2x4", "more dice than 2 fours"),
        ("?", "321", "being rolled"),
        ("? ? 2x4 liar", "3x4", "being shown"),
    ],
)
def test_a_refusal_says_why(before, move, why):
    with pytest.raises(ValueError, match=why):
        played(before).play(move)


def test_a_screen_reader_hears_its_own_dice_the_bids_and_the_last_showdown():
    assert played("144 146 2x4 liar 235 ? 1x2 1x5").describe(("Ann", "Bo")) == [
        "Ann has 2, 3, 5.",
        "Bo has 2 hidden dice.",
        "Bids, the latest first: 1 five by Ann, 1 two by Bo.",
        "In the last round, Bo called 2 fours a lie.",
        "Ann had 1, 4, 4.",
        "Bo had 1, 4, 6.",
        "That made 3, so Bo lost a die.",
    ]
