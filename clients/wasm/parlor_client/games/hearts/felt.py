"""What Hearts adds to the card table: the deck, whom to pass to, and the score sheet."""

import math

from parlor_client.board.captions import label, shortened
from parlor_client.board.cards import draw_card, draw_pile
from parlor_client.board.cards.art import GOLD, INK, PAPER, RED
from parlor_client.board.cards.layout import Area, Layout
from parlor_client.board.pen import Pen, Point, steady
from parlor_client.board.theme import WHITE, mix
from parlor_client.games.kit import HIDDEN
from parlor_client.words import numeral, say

from .phrases import moon
from .tricks import HandResult, scored


def draw_shuffle(pen: Pen, area: Area, progress: float) -> None:
    """The two halves of the deck part and meet a few times."""
    (x, y), apart = area.at, 0.55 * abs(math.sin(4 * math.pi * progress))
    draw_pile(pen, (x - 1.7 - apart, y), 26, width=1.1)
    draw_card(pen, (x - 1.7 + apart, y), HIDDEN, 1.1)
    label(pen, (x + 1.3, y), say("Shuffling…"), 0.32, 3.2, pen.theme.quiet)


def draw_pass(pen: Pen, layout: Layout, receiver: int, words: str) -> None:
    """An arrow points at the one who gets the cards."""
    (x, y), (to_x, _) = layout.middle, layout.seats[receiver].plate.at
    across, down = (math.copysign(1, to_x - x), 0.0) if to_x != x else (0.0, -1.0)
    arrow: list[Point] = [(0.7, 0), (0.1, 0.5), (0.1, 0.2), (-0.7, 0.2)]
    arrow += [(along, -aside) for along, aside in reversed(arrow)]
    turned = [(a * across - b * down, a * down + b * across) for a, b in arrow]
    pen.polygon((x, y - 0.3), turned, GOLD)
    label(pen, (x, y + 1.15), words, 0.28, layout.felt.size[0] - 0.6, WHITE)


@steady
def draw_scores(
    pen: Pen, felt: Area, result: HandResult, scores: tuple[int, ...], names: tuple[str, ...]
) -> None:
    """It covers the felt. Whoever has the fewest points is lit."""
    (x, y), row, headline = felt.at, 0.72, moon(result, names)
    pen.box(*felt, mix(INK, WHITE, 0.1), radius=0.38)
    y += 0.3 * bool(headline)
    if headline:
        label(pen, (x, y - 2.9 * row), headline, 0.32, 7.2, GOLD)
    # Translators: the headings of two columns of points.
    for aside, heading in (0.9, say("This hand")), (2.7, say("Total")):
        label(pen, (x + aside, y - 2.05 * row), heading, 0.22, 1.7, mix(INK, WHITE, 0.8))
    for player, points in enumerate(scored(result.taken)):
        line = y + (player - 1.2) * row
        paper = GOLD if scores[player] == min(scores) else PAPER
        pen.box((x, line), (7.2, row - 0.08), paper, radius=0.16)
        label(pen, (x - 1.7, line), shortened(names[player], 16), 0.28, 3.4, INK)
        pen.text((x + 0.9, line), f"+{numeral(points)}", 0.3, RED if points else INK)
        pen.text((x + 2.7, line), numeral(scores[player]), 0.3, INK)
