"""Has the browser draw the board's text, which brings every script and emoji with no font."""

import math
from functools import cache
from typing import Any

import js
import pygame

from parlor_client.board import sprites
from parlor_client.browser.dom import js_object

_DIGIT = 0.71
"""A digit's share of the size of a font, near enough in any."""


def typeset(words: str, height: int, colour: str) -> pygame.Surface:
    context, size = _context(), height / _DIGIT
    # The words choose their own direction, whichever way the page runs.
    words, context.direction = f"\u2068{words}\u2069", "ltr"
    font = context.font = f"600 {size}px system-ui, sans-serif"
    ink = context.measureText(words)
    # The ink may reach past the line's ends, and far above and below a digit.
    across = max(ink.actualBoundingBoxLeft, ink.actualBoundingBoxRight - ink.width, 0)
    across = math.ceil(across + ink.width / 2) + 1
    up = max(ink.actualBoundingBoxAscent - height / 2, ink.actualBoundingBoxDescent + height / 2)
    width, depth = 2 * across, 2 * (math.ceil(max(up, 0)) + 2)
    context.canvas.width, context.canvas.height = width, depth  # This resets the context.
    context.font, context.fillStyle, context.direction = font, colour, "ltr"
    context.fillText(words, across - ink.width / 2, round((depth + height) / 2))
    pixels = context.getImageData(0, 0, width, depth).data.to_bytes()
    return sprites.from_rgba(pixels, (width, depth))


@cache
def _context() -> Any:
    return js.document.createElement("canvas").getContext("2d", js_object(willReadFrequently=True))
