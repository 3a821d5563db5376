"""Where things are: the felt, the players round it, and below it the hand of the one who looks."""

import math
from typing import NamedTuple

from parlor_client.board.cards.art import TALL
from parlor_client.board.pen import Point
from parlor_client.board.view import Bounds

LIFT = 0.3
"""How far a picked card stands out of the hand."""
_EDGE, _RIM, _PLATE = 0.06, 0.14, 0.62


class Area(NamedTuple):
    at: Point
    """Its centre."""
    size: Point

    def holds(self, point: Point) -> bool:
        return all(abs(p - a) <= s / 2 for p, a, s in zip(point, self.at, self.size, strict=True))


class SeatLayout(NamedTuple):
    plate: Area
    """For the name."""
    cards: Area
    """For a hand that lies open."""
    played: Point
    """For this player's card in a trick."""


class Layout:
    def __init__(self, aspect: float, players: int, viewer: int) -> None:
        """Eight cells wide on an upright phone, where the hand then takes two rows."""
        upright = aspect < 1.3
        width = min(max(aspect * (8.4 if upright else 7.6), 8), 13)
        height = min(max(width / aspect, 8.4), 11.4) if upright else 7.6
        hand = 3.3 + (height - 8.4) * 0.3 if upright else 2.5
        felt = height - hand
        self.bounds = Bounds(-_EDGE, -_EDGE, width + 2 * _EDGE, height + 2 * _EDGE)
        self.felt = Area((width / 2, felt / 2), (width, felt))
        self.hand = Area((width / 2, felt + (hand + LIFT + 0.1) / 2), (width, hand - LIFT - 0.1))
        self.middle = self.felt.at
        self._plate = min(width * 0.27, 3.2), _PLATE
        across, down = width - 2 * self._plate[0] - 4 * _RIM, felt - 2 * _PLATE - 5 * _RIM
        self.card_width = min(across / 3, down / 2 / TALL, 1.35)
        """Of a card on the felt. A trick fits between the names."""
        seats = self._clockwise(players)
        self.seats = [seats[(player - viewer) % players] for player in range(players)]
        """By player."""

    def _clockwise(self, players: int) -> list[SeatLayout]:
        """From the viewer's own, at the bottom."""
        (width, height), (x, y), plate = self.felt.size, self.middle, self._plate
        across, down = self.card_width + 0.06, self.card_width * TALL / 2 + 0.04
        own = SeatLayout(Area((x, height - _RIM - _PLATE / 2), plate), self.hand, (x, y + down))
        sides = []
        for way in (-1, 1) if players > 2 else ():
            side, room = x + way * (x - _RIM - plate[0] / 2), y - _PLATE / 2 - _RIM
            cards = Area((side, y + (_PLATE + room) / 2), (plate[0], room))
            sides.append(SeatLayout(Area((side, y - 0.1), plate), cards, (x + way * across, y)))
        far, top = players - 1 - len(sides), _RIM + _PLATE / 2
        opposite = []
        for place in range(far):
            step, share = place - (far - 1) / 2, (width - _RIM) / far
            at = x + step * share
            cards = Area((at, top + _PLATE + 0.16), (share - _RIM, 0.8))
            if far == 1:  # The trick lies under this plate, so the cards go beside it.
                corner = x - plate[0] / 2 - 2 * _RIM, y - down - _RIM
                cards = Area((width - _RIM - corner[0] / 2, _RIM + corner[1] / 2), corner)
            opposite.append(
                SeatLayout(Area((at, top), plate), cards, (x + step * across, y - down))
            )
        return [own, *sides[:1], *opposite, *sides[1:]]


def fan(area: Area, count: int) -> tuple[list[Point], float]:
    """The centres of cards that overlap, and their width. A row is added while that helps a finger.

    Each card shows its top left corner, so later ones lie on top.
    """
    (x, y), (room, height) = area

    def measures(rows: int) -> tuple[float, float, float]:
        width = min(height / (TALL + 0.8 * (rows - 1)), room / 5.4, 1.7)
        columns = math.ceil(count / rows)
        return min((room - width) / max(columns - 1, 1), width * 1.04), width * 0.8, width

    # One row looks calmer than two, so it stays while each card shows a finger's width.
    rows = max((1, 2, 3), key=lambda rows: min(*measures(rows)[:2], 0.82))
    across, down, width = measures(rows)
    places = []
    for row in range(rows):
        cards = (count + rows - 1 - row) // rows
        top = y + (row - (rows - 1) / 2) * down
        places += [(x + (n - (cards - 1) / 2) * across, top) for n in range(cards)]
    return places, width


def grid(area: Area, count: int) -> tuple[list[Point], float]:
    """The centres of small cards that lie side by side from the top, and their width."""
    (x, y), (room, height) = area

    def width_in(columns: int) -> float:
        return min(room / columns, height / math.ceil(count / columns) / TALL, 0.6)

    columns = max(range(count, 0, -1), key=width_in)
    width = width_in(columns)
    left, top = x - (columns - 1) * width / 2, y - (height - width * TALL) / 2
    spots = (divmod(n, columns) for n in range(count))
    return [(left + column * width, top + row * width * TALL) for row, column in spots], width
