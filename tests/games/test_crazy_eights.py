"""The rules of Crazy Eights, its words, and its computer."""

from dataclasses import replace
from functools import reduce
from random import Random

import pytest

from benchmarks.bots.crazy_eights import wins
from benchmarks.bots.players import computer
from parlor_client.bots import LEVELS, choose_move
from parlor_client.games.cards import DECK, unseen
from parlor_client.games.crazy_eights import GAME
from parlor_client.games.crazy_eights.rules import Player, Position, start
from parlor_client.games.kit import CHANCE, HIDDEN
from parlor_client.games.narration import narration
from parlor_client.games.queries import after

NAMES = "Ann", "Bea", "Cy"


def table(*hands, discards="9S", stock=None):
    players = tuple(Player(tuple(hand.split())) for hand in hands)
    discards = tuple(discards.split())
    rest = unseen(DECK, sum((player.hand for player in players), discards))
    stock = tuple(rest if stock is None else stock.split())
    return Position(players, stock, len(stock), discards=discards, suit=discards[-1][1])


def play(position, moves):
    return reduce(after, moves.split(), position)


@pytest.mark.parametrize(("seats", "each"), [(2, 7), (3, 5), (6, 5)])
def test_cards_are_dealt_one_at_a_time_and_one_is_turned_up(seats, each):
    position, seers = start(seats), []
    while position.turn == CHANCE:
        seers.append(position.secret_of)
        position = position.play(position.moves()[0])
    assert seers == [*range(seats)] * each + [None]
    assert (position.turn, position.standing) == (0, (each,) * seats)
    assert position.left == 51 - seats * each


def test_a_card_follows_by_suit_or_rank_and_an_eight_names_a_suit():
    position = table("2S 9H 4D 8C", "3H 3C 5C 8D")
    assert position.moves() == ("2S", "9H", "8CC", "8CD", "8CH", "8CS", "draw")
    assert play(position, "8CH").playable() == ["3H", "8D"]


def test_any_card_follows_an_eight_that_was_turned_up():
    position = play(start(2), "2C ? 3D ? 4H ? 5S ? 6C ? 7D ? 9H ? 8S")
    assert len(position.playable()) == 7


def test_after_a_draw_only_that_card_may_be_played():
    position = table("2S 4D", "3H")
    assert play(position, "draw 9C").moves() == ("9C", "pass")
    assert play(position, "draw 3C").moves() == ("pass",)
    assert play(position, "draw 9C 9C").players[0].hand == ("2S", "4D")


def test_each_new_stock_is_the_discards_under_the_top_and_has_a_new_name():
    position = table("2S 4D", "3H 5H", discards="7C 7S 9S", stock="KD")
    last = play(position, "draw")
    first = play(last, "KD pass draw")
    second = play(first, "7S 7S draw 7C 7C draw")
    assert (first.moves(), first.discards) == (("7C", "7S"), ("9S",))
    assert (second.moves(), second.discards) == (("9S", "7S"), ("7C",))
    assert len({last.draws_from, first.draws_from, second.draws_from}) == 3


def test_the_first_with_no_cards_wins():
    position = play(table("2S 3S", "2H", "4D"), "2S 2H")
    assert (position.over, position.winner, position.moves()) == (True, 1, ())


@pytest.mark.parametrize(("third", "winners"), [("4D 5D 6D", (1,)), ("4D", (1, 2))])
def test_when_all_pass_with_nothing_to_draw_the_fewest_cards_win(third, winners):
    position = play(table("2S 3S", "2H", third, stock="KD"), "draw KD pass pass pass")
    assert not position.over  # The first of them had drawn.
    assert play(position, "pass").winners == winners


def test_the_rest_play_on_without_a_leaver_whose_cards_stay_out():
    position = play(table("2S 3S", "2H 3H", "4D 4S"), "2S draw !1")
    assert (position.turn, position.standing, position.left) == (2, (1, 0, 2), 45)
    assert play(position, "4S").turn == 0
    assert play(position, "!0").winner == 2
    assert play(start(3), "2C 3C !2").secret_of == 0


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("4D", "Match the suit or rank of the 9 of spades"),
        ("KS", "You do not hold"),
        ("8C", "like 8CH for hearts"),
        ("2SH", "A move is a card"),
        ("?", "A move is a card"),
        ("pass", "Draw a card before"),
        ("draw 3C draw", "drawn already"),
        ("draw 3C 2S", "only the card that you drew"),
        ("8CD 3H", "Play diamonds or an eight"),
    ],
)
def test_a_refusal_says_why(moves, reason):
    with pytest.raises(ValueError, match=reason):
        play(table("2S 4D 8C", "3H"), moves)


@pytest.mark.parametrize(
    ("typed", "move"),
    [("8ch", "8CH"), ("8♣ ♥", "8CH"), ("10 h", "TH"), ("Draw", "draw"), (" PASS", "pass")],
)
def test_moves_are_read_in_any_case(typed, move):
    assert GAME.read_move(typed) == move


def test_a_screen_reader_hears_only_its_own_hand():
    position = play(table("2S 8C 4D", "? ?", "? ? ?"), "8CH draw ?")
    assert position.describe(NAMES) == [
        "The top card is the 8 of clubs, which asks for hearts.",
        "Ann has 4 of diamonds, 2 of spades.",
        "Bea has 3 cards.",
        "Cy has 3 cards.",
        f"The stock has {position.left} cards.",
        "Bea has drawn a card, and may play it or pass.",
    ]


def test_the_record_tells_a_deal_once_and_each_turn_in_words():
    moves = [*[HIDDEN] * 14, "9S", "8CH", "draw", HIDDEN, "pass", "QH"]
    positions = [play(start(2), " ".join(moves[:count])) for count in range(len(moves) + 1)]
    assert list(filter(None, narration(GAME, moves, positions, NAMES, range(len(moves))))) == [
        "The cards are dealt.",
        "The 9 of spades is turned up",
        "Ann plays the 8 of clubs, and asks for hearts",
        "Bea draws",
        "Bea now has 8 cards",
        "Bea passes",
        "Ann plays the queen of hearts",
    ]


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_goes_out_when_it_can(level):
    position = table("8C", "? ?")
    assert all(play(position, choose_move(position, level, rng=Random(n))).over for n in range(20))


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_the_computer_saves_its_eight_and_then_names_its_own_suit(level):
    assert choose_move(table("8C 2S", "? ?"), level) == "2S"
    assert choose_move(table("8C 2D 5D", "? ? ? ?"), level) == "8CD"


@pytest.mark.parametrize("suit", "DH")
def test_hard_turns_to_the_suit_on_which_the_next_player_drew(suit):
    position = table("9D 9H 2C", "? ?")
    players = position.players[0], position.players[1]._replace(drew_on=suit)
    assert choose_move(replace(position, players=players), "hard") == f"9{suit}"


@pytest.mark.not_quick
def test_hard_beats_easy():
    assert sum(wins(computer("hard", 1), computer("easy", 1), seed) for seed in range(100)) > 60


def test_hard_keeps_a_pair_with_which_to_change_the_suit():
    position = table("3S 3D 5S", "? ? ?")
    assert {choose_move(position, "hard", rng=Random(seed)) for seed in range(10)} == {"5S"}
