"""Dice, bids and buttons."""

from parlor_client.board.pen import Pen, Point
from parlor_client.board.theme import BLACK, WHITE, mix

from .layout import Rectangle
from .rules import Bid

IVORY, GOLD, INK, ALARM = "#f7f5ef", "#ffd54a", "#22242a", "#cf3a30"

_PAIRS = (((-1, 1), (1, -1)), ((-1, -1), (1, 1)), ((-1, 0), (1, 0)))
"""Pips come in opposite pairs, and an odd one is in the middle."""


def felt(pen: Pen) -> str:
    return "#1b4d3b" if pen.theme.dark else "#1f6b4e"


def die(
    pen: Pen, at: Point, size: float, face: str, colour: str = IVORY, opacity: float = 1
) -> None:
    """With no `face`, one that cannot be seen."""
    pen.picture(at, (1, 1), _die, face, colour, scale=size, opacity=opacity)


def _die(pen: Pen, face: str, colour: str) -> None:
    pen.box((0, 0), (1, 1), mix(colour, BLACK, 0.24), radius=0.2)
    pen.box((0, -0.025), (0.95, 0.91), colour, radius=0.18)
    if not face:
        pen.text((0, -0.03), "?", 0.42, mix(colour, WHITE, 0.55))
        return
    pips = [pip for pair in _PAIRS[: int(face) // 2] for pip in pair] + [(0, 0)] * (int(face) % 2)
    for x, y in pips:
        pen.disc((x * 0.235, y * 0.235 - 0.025), 0.13 if face == "1" else 0.092, INK)


def bid(pen: Pen, at: Point, size: float, said: Bid, colour: str, opacity: float = 1) -> None:
    """As "3 ×" and a die of this size."""
    text = 0.52 * size * (1 + len(str(said.dice))) + 0.2 * size
    left = at[0] - (text + size) / 2
    pen.text(
        (left + text / 2 - 0.04 * size, at[1]),
        f"{said.dice}×",
        size * 0.56,
        colour,
        opacity=opacity,
    )
    die(pen, (left + text + size / 2, at[1]), size, said.face, opacity=opacity)


def plate(pen: Pen, area: Rectangle, colour: str, line: float = 0) -> None:
    pen.box(area.at(), area.size, colour, radius=min(0.24, area.height / 2), line=line)
