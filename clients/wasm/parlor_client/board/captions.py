"""Names and labels on a board, where there is little room."""

import unicodedata
from typing import Any

from parlor_client.board.pen import Pen, Point
from parlor_client.board.scene import Scene
from parlor_client.board.theme import Colour
from parlor_client.games.kit import Game

_LETTER = 0.8
"""A small letter's width over a digit's height, near enough in any font."""


def names_in(scene: Scene[Any], game: Game) -> tuple[str, ...]:
    return scene.names or tuple(game.sides[side] for side in scene.sides)


def label(pen: Pen, at: Point, words: str, height: float, width: float, colour: Colour) -> None:
    """Smaller if it would be wider than this, as it may be in another language."""
    pen.text(at, words, min(height, width / (_LETTER * max(sum(map(_width, words)), 1))), colour)


def initial(name: str) -> str:
    """Or the number that tells "Computer 2" apart."""
    return name[-1] if name[-1].isdecimal() else next(filter(str.isalnum, name), name[0])


def shortened(name: str, room: float) -> str:
    """To about so many small letters' width. The number stays that tells "Computer 2" apart."""
    widths = [_width(char) for char in name]
    if sum(widths) <= room:
        return name
    number = name[-1] if name[-1].isdecimal() else ""
    while widths and sum(widths) > room - 1.4 - len(number):
        widths.pop()
    return f"{name[: len(widths)].rstrip()}…{number}"


def _width(char: str) -> float:
    if unicodedata.category(char) in ("Mn", "Cf"):
        return 0
    if unicodedata.east_asian_width(char) in "WF" or char in "MWmw":
        return 1.8
    return 1.25 if char.isupper() else 1
