"""Cards, piles and the four suits. The suits are shapes, so no font can turn them into emoji."""

import math

from parlor_client.board.captions import label
from parlor_client.board.pen import Pen, Point
from parlor_client.board.theme import BLACK, WHITE, Colour, mix
from parlor_client.games.cards import DECK
from parlor_client.games.kit import HIDDEN

TALL = 1.4
"""A card's height over its width."""
PAPER, INK, RED, GOLD = "#fdfcf8", "#1d2026", "#c9242b", "#ffd54a"
_BACK, _EDGE, _CORNER = "#2f56a6", "#7d8088", 0.1


def felt(pen: Pen) -> Colour:
    return "#1b4d3b" if pen.theme.dark else "#1f6b4e"


def draw_card(
    pen: Pen,
    at: Point,
    card: str,
    width: float = 1,
    *,
    dim: bool = False,
    marked: bool = False,
    opacity: float = 1,
) -> None:
    """`HIDDEN` shows the back. A card that is not of `DECK` has its name written on it."""
    if dim or marked:
        pen.picture(at, (1, TALL), _tinted_card, card, dim, marked, scale=width, opacity=opacity)
    else:
        pen.picture(at, (1, TALL), _card, card, scale=width, opacity=opacity)


def draw_small_card(pen: Pen, at: Point, card: str, width: float) -> None:
    """Only the rank over the suit, which can still be read at a third of the size."""
    pen.picture(at, (1, TALL), _small_card, card, scale=width)


def draw_outline(pen: Pen, at: Point, width: float, colour: Colour) -> None:
    size = width + 0.08, width * TALL + 0.08
    pen.box(at, size, colour, radius=width * _CORNER + 0.04, line=0.09)


def draw_pile(pen: Pen, at: Point, count: int, top: str = HIDDEN, width: float = 1) -> None:
    """The more cards, the thicker. With none, it is an empty place."""
    if not count:
        pen.box(at, (width, width * TALL), WHITE, radius=width * _CORNER, line=0.04, opacity=0.35)
        return
    for depth in range(min(math.ceil((count - 1) / 8), 4), 0, -1):
        below = at[0] + depth * 0.03 * width, at[1] + depth * 0.035 * width
        draw_card(pen, below, HIDDEN if top == HIDDEN else "", width)
    draw_card(pen, at, top, width)


def draw_suit(pen: Pen, at: Point, suit: str, size: float, colour: Colour | None = None) -> None:
    """In red or black, unless it is given a colour."""
    colour = colour or _ink(suit)
    if suit == "C":
        for x, y in (0, -0.29), (-0.29, 0.1), (0.29, 0.1):
            pen.disc((at[0] + x * size, at[1] + y * size), 0.225 * size, colour)
        pen.disc(at, 0.14 * size, colour)
    for outline in _OUTLINES[suit]:
        pen.polygon(at, [(x * size, y * size) for x, y in outline], colour)


def _ink(suit: str) -> Colour:
    return RED if suit in "DH" else INK


def _blank(pen: Pen) -> None:
    pen.box((0, 0), (1, TALL), _EDGE, radius=_CORNER)
    pen.box((0, 0), (0.96, TALL - 0.04), PAPER, radius=_CORNER - 0.02)


def _tinted_card(pen: Pen, card: str, dim: bool, marked: bool) -> None:
    """A wash over the plain card, since to draw a dozen faces anew would hold a phone up."""
    pen.picture((0, 0), (1, TALL), _card, card)
    for colour, opacity in (GOLD, 0.3 * marked), (BLACK, 0.34 * dim):
        pen.box((0, 0), (0.96, TALL - 0.04), colour, radius=_CORNER - 0.02, opacity=opacity)


def _card(pen: Pen, card: str) -> None:
    _blank(pen)
    if card == HIDDEN:
        _back(pen)
    elif card in DECK:
        _face(pen, card)
    elif card:
        label(pen, (0, -0.45), card, 0.24, 0.8, INK)


def _face(pen: Pen, card: str) -> None:
    """The corner says it all, since a hand shows no more of most cards."""
    rank, suit, ink = card[0], card[1], _ink(card[1])
    _rank(pen, (-0.27, -0.48), rank, 0.26, ink)
    draw_suit(pen, (-0.27, -0.14), suit, 0.29, ink)
    if rank in "JQK":
        pen.box((0.14, 0.31), (0.56, 0.62), mix(PAPER, GOLD, 0.4), radius=0.06)
        pen.polygon((0.14, 0.13), _CROWNS[rank], ink)
        draw_suit(pen, (0.14, 0.41), suit, 0.32, ink)
    else:
        draw_suit(pen, (0.13, 0.31), suit, 0.56, ink)


def _small_card(pen: Pen, card: str) -> None:
    if card not in DECK:
        _card(pen, card)
        return
    _blank(pen)
    _rank(pen, (0, -0.32), card[0], 0.5, _ink(card[1]))
    draw_suit(pen, (0, 0.32), card[1], 0.6)


def _rank(pen: Pen, at: Point, rank: str, height: float, ink: Colour) -> None:
    if rank != "T":
        pen.text(at, rank, height, ink)
        return
    for digit, aside in ("1", -0.38), ("0", 0.46):  # Closer than a font would set them.
        pen.text((at[0] + aside * height, at[1]), digit, height, ink)


def _back(pen: Pen) -> None:
    pen.box((0, 0), (0.84, TALL - 0.16), _BACK, radius=0.05)
    for row in range(-3, 4):
        for column in range(-2, 3):
            if (row + column) % 2 == 0:
                draw_suit(pen, (column * 0.14, row * 0.16), "D", 0.2, mix(_BACK, WHITE, 0.3))


def _mirrored(*right: Point) -> list[Point]:
    return [*right, *((-x, y) for x, y in reversed(right))]


def _lobe(x: float, y: float, radius: float, start: int, end: int) -> list[Point]:
    """An arc, in degrees clockwise from the top."""
    angles = map(math.radians, range(start, end + 1, 15))
    return [(x + radius * math.sin(angle), y - radius * math.cos(angle)) for angle in angles]


_HEART = _mirrored(*_lobe(0.245, -0.22, 0.255, -75, 120), (0.36, 0.06), (0.15, 0.29), (0, 0.49))
_STEM = _mirrored((0.03, 0.05), (0.05, 0.28), (0.1, 0.41), (0.19, 0.5))
_OUTLINES = {
    "C": [_STEM],
    "D": [_mirrored((0, -0.52), (0.16, -0.24), (0.38, 0), (0.16, 0.24), (0, 0.52))],
    "H": [_HEART],
    "S": [[(x * 0.84, -y * 0.92 - 0.08) for x, y in _HEART], _STEM],
}
_CROWNS = {
    "J": _mirrored((0, -0.08), (0.13, 0.02), (0.13, 0.08)),
    "Q": _mirrored((0, -0.09), (0.07, 0.01), (0.18, -0.06), (0.13, 0.08)),
    "K": _mirrored((0, -0.1), (0.05, 0), (0.1, -0.09), (0.13, 0), (0.21, -0.08), (0.16, 0.08)),
}
