"""Where things are: the felt with a place for each player, and three rows of controls."""

import math
from typing import NamedTuple

from parlor_client.board.pen import Point
from parlor_client.board.view import Bounds

from .rules import FACES, LIAR

WIDTH, FELT_HEIGHT, ROW, GAP = 8, 5.8, 1.25, 0.14
_EDGE, _WIDEST = 0.05, 10.4
FEWER, MORE, BID, LOOK_BACK, GO_ON = "fewer", "more", "bid", "look back", "go on"


class Rectangle(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def size(self) -> Point:
        return self.width, self.height

    def at(self, across: float = 0.5, down: float = 0.5) -> Point:
        return self.left + self.width * across, self.top + self.height * down

    def holds(self, at: Point) -> bool:
        """With half of the gap around it, so that no tap falls between two buttons."""
        x, y = self.at()
        return (
            abs(at[0] - x) <= (self.width + GAP) / 2 and abs(at[1] - y) <= (self.height + GAP) / 2
        )

    def split(self, *shares: float) -> list["Rectangle"]:
        """Side by side."""
        unit, left, parts = (self.width - GAP * (len(shares) - 1)) / sum(shares), self.left, []
        for share in shares:
            parts.append(self._replace(left=left, width=share * unit))
            left += share * unit + GAP
        return parts


class DiceLayout:
    def __init__(self, aspect: float) -> None:
        height = 3 * ROW + 2 * GAP
        self.felt = Rectangle(0, 0, WIDTH, FELT_HEIGHT)
        if aspect > 1.55:
            controls = Rectangle(WIDTH + 2 * GAP, (FELT_HEIGHT - height) / 2, 7.2, height)
        else:
            # Width that would go spare makes the dice of a crowd larger.
            top = FELT_HEIGHT + 1.5 * GAP
            width = min(max(aspect * (top + height), WIDTH), _WIDEST)
            self.felt, controls = self.felt._replace(width=width), Rectangle(0, top, width, height)
        right, bottom = controls.at(1, 1)
        # With a little room around, since each shape is rounded to whole pixels.
        self.bounds = Bounds(
            -_EDGE, -_EDGE, right + 2 * _EDGE, max(bottom, FELT_HEIGHT) + 2 * _EDGE
        )
        self.rows = [
            controls._replace(top=controls.top + row * (ROW + GAP), height=ROW) for row in range(3)
        ]
        first, faces, last = self.rows
        self.buttons = {
            **dict(zip((LOOK_BACK, LIAR), first.split(2, 1), strict=True)),
            **dict(zip(FACES, faces.split(*[1] * len(FACES)), strict=True)),
            **dict(zip((FEWER, BID, MORE), last.split(1, 2.9, 1), strict=True)),
            GO_ON: last,
        }


def places(felt: Rectangle, players: int, viewer: int | None) -> dict[int, Rectangle]:
    """In the order of play as one reads, with the viewer's own nearest to the controls."""
    first = 0 if viewer is None else viewer + 1
    order = [(first + step) % players for step in range(players)]
    columns, rim = 1 if players <= 3 else 2, 1.3 * GAP
    rows = math.ceil(players / columns)
    height = (FELT_HEIGHT - 2 * rim + GAP) / rows - GAP
    found: dict[int, Rectangle] = {}
    for row in range(rows):
        sitting = order[row * columns : (row + 1) * columns]
        strip = Rectangle(rim, rim + row * (height + GAP), felt.width - 2 * rim, height)
        found |= zip(sitting, strip.split(*[1] * len(sitting)), strict=True)
    return found
