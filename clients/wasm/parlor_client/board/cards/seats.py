"""A player's place at the table: their name, and how many cards they hold or which."""

from collections.abc import Sequence

from parlor_client.board.captions import initial, label, shortened
from parlor_client.board.cards import art
from parlor_client.board.cards.layout import Area, SeatLayout, grid
from parlor_client.board.pen import Pen, steady
from parlor_client.board.theme import BLACK, WHITE, mix
from parlor_client.games.cards import in_order
from parlor_client.games.kit import HIDDEN
from parlor_client.words import numeral


@steady
def draw_seats(
    pen: Pen,
    felt: Area,
    seats: Sequence[SeatLayout],
    names: Sequence[str],
    colours: Sequence[str],
    badges: Sequence[str],
    hands: Sequence[Sequence[str]],
    lit: Sequence[bool],
) -> None:
    """With colours, an initial stands for each name."""
    pen.box(*felt, art.felt(pen), radius=0.38)
    for player, seat in enumerate(seats):
        colour = colours[player] if colours else None
        _draw_plate(pen, seat.plate, names[player], colour, badges[player], lit[player])
        if hand := hands[player]:
            _draw_cards(pen, seat.cards, hand)


def _draw_plate(
    pen: Pen, plate: Area, name: str, colour: str | None, badge: str, lit: bool
) -> None:
    (x, y), (width, height) = plate
    taken = 0.24 + 0.22 * max(len(badge), 1.3) if badge else 0
    width = min(width, 1.5 * height + taken) if colour else width
    ground = art.GOLD if lit else mix(art.felt(pen), BLACK, 0.35)
    pen.box((x, y), (width, height), ground, radius=height / 2)
    at, room = (x - taken / 2, y), width - taken - 0.2
    if colour:
        pen.box(at, (room, height - 0.2), mix(colour, WHITE, 0.5), radius=height / 2 - 0.1)
        pen.text(at, initial(name), 0.24, art.INK)
    else:
        label(pen, at, shortened(name, room / 0.2), 0.24, room * 0.85, art.INK if lit else WHITE)
    if badge:
        at = x + (width - taken) / 2 - 0.06, y
        pen.box(at, (taken, height - 0.12), art.PAPER, radius=height / 2)
        pen.text(at, badge, 0.25, art.INK)


def _draw_cards(pen: Pen, area: Area, hand: Sequence[str]) -> None:
    if known := in_order(card for card in hand if card != HIDDEN):
        # The rest are one back with their number, which leaves the faces large enough to read.
        rest = len(hand) - len(known)
        places, width = grid(area, len(known) + bool(rest))
        for at, card in zip(places, known, strict=False):
            art.draw_small_card(pen, at, card, width)
        if rest:
            art.draw_card(pen, places[-1], HIDDEN, width)
            label(pen, places[-1], numeral(rest), width * 0.5, width * 0.8, WHITE)
        return
    (x, y), (room, height) = area
    step = min(0.13, (room - 0.6) / len(hand))
    for n in range(len(hand)):
        at = x + (n - (len(hand) - 1) / 2) * step, y - height / 2 + 0.3
        art.draw_card(pen, at, HIDDEN, 0.4)
