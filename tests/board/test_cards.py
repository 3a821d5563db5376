"""The ready-made view of card games, with rules in which any card but a spade may be played."""

import sys
from dataclasses import dataclass
from itertools import combinations

import pygame
import pytest

from parlor_client.board.cards import CardView, draw_pile, draw_suit
from parlor_client.board.cards.art import TALL
from parlor_client.board.pen import Pen
from parlor_client.board.theme import LIGHT
from parlor_client.games import GAMES
from parlor_client.games.cards import DECK, RANKS, SUITS, card_name, read_cards, take
from parlor_client.games.kit import HIDDEN, Game
from tests.board.desk import Desk

PHONE = 304, 330
"""What a screen of 320 px leaves for the board."""


@dataclass(frozen=True)
class Position:
    hands: tuple
    picks: int
    played: tuple = ()
    turn, over = 0, False

    def moves(self):
        return [card for card in self.hands[0] if card[-1] != "S"]

    def play(self, move):
        if self.picks == 1 and move not in self.moves():
            raise ValueError("No spades.")
        hand = self.hands[0]
        for at in range(0, len(move), 2):
            hand = take(hand, move[at : at + 2])
        return Position((hand, *self.hands[1:]), self.picks, (move[:2],))


class View(CardView):
    def picks(self):
        return self.position.picks

    def draw(self, pen):
        self.draw_table(pen)
        draw_pile(pen, self.layout.middle, 20)
        self.draw_trick(pen, 0, self.position.played)
        self.draw_hand(pen)


def start(hand, picks=1, others=((HIDDEN,) * 5,) * 3):
    return Position((tuple(hand.split()), *others), picks)


@pytest.fixture(autouse=True)
def game(monkeypatch):
    monkeypatch.setitem(GAMES, "cards", Game(__package__, "cards", "", (), start, "", (), ""))
    monkeypatch.setitem(sys.modules, f"{__package__}.view", sys.modules[__name__])


def deal(hand="QS 2C AH TD 9C", room=PHONE, **terms):
    return Desk("cards", room=room, player=0, hand=hand, **terms)


def corner(desk, card):
    """Where its rank is, which no other card covers."""
    (x, y), width = desk.view._places[desk.view.hand.index(card)], desk.view._width
    return x - 0.27 * width, y - 0.35 * width


def test_a_hand_is_sorted_with_the_colours_in_turn():
    assert deal("? AH QS TD 9C 2C").view.hand == ("2C", "9C", "TD", "QS", "AH", "?")


def test_a_game_of_sets_can_sort_it_by_rank(monkeypatch):
    monkeypatch.setattr(View, "sort_key", lambda _, card: RANKS.find(card[0]))
    desk = deal("QH 9C QC JS TD QS")
    assert desk.view.hand == ("9C", "TD", "JS", "QC", "QS", "QH")
    desk.click(corner(desk, "QC"))
    assert desk.moves == ["QC"]


def test_a_badge_may_be_a_number_even_if_that_is_0(monkeypatch):
    def table_with(badge):
        monkeypatch.setattr(View, "badge", lambda _, player: badge)
        return deal().picture()

    assert table_with(0) == table_with("0") != table_with("")


def test_a_click_plays_a_card():
    desk = deal()
    desk.click(corner(desk, "TD"))
    assert desk.moves == ["TD"]


def test_a_finger_lifts_a_card_and_plays_it_with_a_second_tap_or_the_button():
    desk = deal()
    for card in "2C", "TD":
        desk.click(corner(desk, card), touch=True)
    assert (desk.moves, desk.view.picked) == ([], ("TD",))
    desk.click(corner(desk, "TD"), touch=True)
    desk.click(corner(desk, "AH"), touch=True)
    assert desk.moves == ["TD"]
    desk.stage.press_button("Play this card")
    assert (desk.moves, desk.stage.buttons()) == (["TD", "AH"], ())


@pytest.mark.parametrize("touch", [False, True])
def test_a_slip_plays_nothing(touch):
    desk = deal()
    desk.click(corner(desk, "2C"), touch=True)
    desk.drag(corner(desk, "2C"), corner(desk, "9C"), touch)
    desk.drag(corner(desk, "9C"), corner(desk, "2C"), touch)
    assert desk.moves == []


def test_a_card_that_cannot_be_played_is_dimmed_and_says_why():
    desk = deal()
    paper = {"lit": "#ffffff", "dim": "#aaaaaa"}
    tops = [(x + 0.6, y) for x, y in (corner(desk, card) for card in ("TD", "QS"))]
    assert [desk.colour(at, paper) for at in tops] == ["lit", "dim"]
    desk.click(corner(desk, "QS"))
    assert (desk.moves, desk.notices, desk.view.picked) == ([], ["No spades."], ())


def test_several_cards_are_picked_and_put_back_and_only_the_button_plays_them():
    desk = deal(picks=3)
    for card in "AH", "2C", "9C", "9C", "QS", "TD":
        desk.click(corner(desk, card))
    assert (desk.moves, desk.notices) == ([], ["You have picked enough cards. Put one back first."])
    desk.stage.press_button("Play these cards")
    assert desk.moves == ["2CQSAH"]


def test_keys_name_each_card_and_the_first_one_plays_nothing():
    desk = deal()
    desk.type("Enter", "ArrowDown", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft")
    assert desk.spoken[:3] == ["2 of clubs", "10 of diamonds", "queen of spades, cannot be played"]
    assert desk.moves == []
    desk.type("Enter")
    assert desk.moves == ["AH"]


@pytest.mark.parametrize(("count", "pixels"), [(1, 44), (7, 30), (13, 30), (25, 30)])
def test_every_card_of_a_hand_can_be_hit_on_a_small_phone(count, pixels):
    desk = deal(" ".join(DECK[:count]), picks=2)
    view, cell = desk.view, PHONE[0] / desk.bounds.width
    half = pixels / cell / 2
    for place, (x, y) in enumerate(view._places):
        left, top = x - view._width / 2 + 0.01, y - view._width * TALL / 2 + 0.01
        assert 0 <= left <= 8.02 - view._width
        assert top + view._width * TALL <= desk.bounds.height
        square = [(left + a * half, top + b * half) for a in (0, 1.9) for b in (0, 1.9)]
        assert {view._card_at(at) for at in square} == {place}


@pytest.mark.parametrize("players", range(1, 7))
@pytest.mark.parametrize("room", [PHONE, (370, 560), (900, 500)])
def test_no_name_covers_another(players, room):
    seats = deal(room=room, others=[DECK[:25]] * (players - 1)).view.layout.seats
    plates = [pygame.FRect((0, 0), seat.plate.size).move_to(center=seat.plate.at) for seat in seats]
    assert len(plates) == players
    assert not any(one.colliderect(other) for one, other in combinations(plates, 2))


def test_a_hand_that_is_partly_hidden_shows_the_known_cards_and_the_number_of_the_rest():
    def seen(hand):
        return deal(others=[tuple(hand.replace("?", HIDDEN).split())]).picture()

    hands = ["? ?", "QS ?", "2H ?", "QS ? ?", "QS", "QS 2H", "QS 3H"]
    assert len(set(map(seen, hands))) == len(hands)
    assert seen("QS ? ?") == seen("? QS ?")


@pytest.mark.parametrize("touch", [False, True])
def test_a_card_that_only_begins_a_move_stays_lifted_and_is_not_refused(monkeypatch, touch):
    monkeypatch.setattr(Position, "moves", lambda self: ["TD2", "TD3"])
    desk = deal()
    for _ in range(2):
        desk.click(corner(desk, "TD"), touch=touch)
    assert (desk.moves, desk.notices, desk.view.picked) == ([], [], ("TD",))
    assert desk.spoken[-1] == "10 of diamonds, picked"


def test_suits_differ_by_shape():
    def shape(suit):
        surface = pygame.Surface((12, 12), pygame.SRCALPHA)
        draw_suit(pen := Pen(12, (6, 6), LIGHT), (0, 0), suit, 1, "black")
        for stamp in pen.stamps:
            stamp.print_on(surface)
        return {(x, y) for x in range(12) for y in range(12) if surface.get_at((x, y)).a > 127}

    assert min(len(one ^ other) for one, other in combinations(map(shape, SUITS), 2)) >= 10


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("q♠", "QS"),
        ("♠️Q", "QS"),
        ("10h", "TH"),
        ("１０ ❤", "TH"),
        ("2c, qs, ah", "2CQSAH"),
        ("Queen of Spades", "QS"),
        ("8c ♥", "8CH"),
        ("9d 2", "9D2"),
        ("queen of spades, 3", "QS3"),
        ("Draw", "draw"),
        ("1h", "1h"),
    ],
)
def test_cards_as_people_type_them(typed, move):
    assert read_cards(typed) == move


def test_every_card_is_read_back_from_its_name():
    assert tuple(read_cards(card_name(card)) for card in DECK) == DECK
