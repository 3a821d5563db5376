"""Puts a game's view on a pygame surface: sizes it, gives it the pointer, paints what changed."""

import math
from contextlib import suppress
from importlib import import_module
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple

import pygame
from pygame import Rect

from parlor_client.board import sprites
from parlor_client.board.motion import Motions
from parlor_client.board.pen import Pen, Point, Stamp
from parlor_client.board.scene import Scene
from parlor_client.board.theme import LIGHT, Theme
from parlor_client.board.view import BoardView, Outlets
from parlor_client.games.kit import Game

SMALLEST_CELL = 8
_TAP_SLOP = 0.06
"""How far a finger may slip in a tap, as a share of the board's longer side."""


class ShownButton(NamedTuple):
    label: str
    works: bool
    is_suggested: bool


class Stage:
    def __init__(self, game: Game, scene: Scene[Any], outlets: Outlets, motions: Motions) -> None:
        self.view: BoardView[Any] = import_module(f"{game.package}.view").View(
            scene, outlets, motions
        )
        self._folder = Path(import_module(game.package).__path__[0])
        self._cell, self._origin, self._theme = 0, (0, 0), LIGHT
        self._painted: list[Stamp] = []
        self.surface = pygame.Surface((0, 0), depth=32)
        self.pressed = False
        self._pressed_at: Point = (0, 0)
        self._aspect = 1.0
        self._suggested: list[Stamp] | None = None
        self._legal: dict[str, bool] = {}
        """Of the buttons' moves in this scene, so that the rules are not asked in every frame."""

    def show(self, scene: Scene[Any]) -> None:
        self.let_go_of_press()  # It began on another position, or before it was the player's turn.
        self.view.show(scene)
        self._suggested, self._legal = None, {}

    def fit(self, width: float, height: float, theme: Theme, grain: int = 1) -> bool:
        """Makes the surface as large as fits in this many pixels, in multiples of `grain`.

        Says whether that took a new surface.
        """
        self._aspect, self._suggested = width / height, None
        bounds = self.view.arrange(self._aspect)
        # With an even number of pixels to a cell, its edges and its centre all fall between pixels.
        cell = max(SMALLEST_CELL, int(min(width / bounds.width, height / bounds.height)) // 2 * 2)
        size = [
            math.ceil(int(side * cell) / grain) * grain for side in (bounds.width, bounds.height)
        ]
        if (cell, theme) == (self._cell, self._theme) and tuple(size) == self.surface.get_size():
            return False
        self._cell, self._theme = cell, theme
        self._origin = (
            round(size[0] / 2 - (bounds.left + bounds.width / 2) * cell),
            round(size[1] / 2 - (bounds.top + bounds.height / 2) * cell),
        )
        self.surface = pygame.Surface(size, depth=32)
        self._painted = []
        sprites.forget()
        self.let_go()
        return True

    # The pointer's places are from (0, 0) at the surface's top left corner to (1, 1).

    def press(self, place: Point, touch: bool) -> None:
        self.pressed, self._pressed_at = True, place
        self.point(place, touch)
        self.view.press(self.in_cells(place))

    def point(self, place: Point, touch: bool) -> None:
        if touch and self.pressed and self._is_swipe(place):
            self.let_go()
        if self.pressed or not touch:
            self.view.point(self.in_cells(place), touch)

    def release(self, place: Point, touch: bool) -> None:
        on_board = all(0 <= share <= 1 for share in place)
        if self.pressed and on_board:
            self.point(place, touch)
        if self.pressed and on_board:  # Unless that last step made it a swipe.
            self.pressed = False
            self.view.release()
        if touch or not on_board:  # A lifted finger hovers nowhere.
            self.let_go()

    def let_go(self) -> None:
        """The pointer is gone, and a press ends without a move."""
        self.pressed = False
        self.view.leave()

    def let_go_of_press(self) -> None:
        """As `let_go`, but a mouse that only hovers keeps its preview."""
        if self.pressed:
            self.let_go()

    @property
    def has_button_row(self) -> bool:
        return type(self.view).button_row is not BoardView.button_row

    def buttons(self) -> tuple[ShownButton, ...]:
        suggestion = self.view.scene.suggestion
        return tuple(
            ShownButton(label, callable(move) or self._may_play(move), move == suggestion)
            for label, move in self.view.button_row()
        )

    def press_button(self, label: str) -> None:
        """It may have gone since it was drawn, and then nothing happens."""
        move = dict(self.view.button_row()).get(label)
        if callable(move):
            move()
        elif move is not None:
            self.view.play(move)

    def paint(self) -> list[Rect]:
        """Brings the surface up to date, and returns the parts of it that changed."""
        self.view.motions.advance()
        pen = Pen(self._cell, self._origin, self._theme, self._folder)
        self.view.draw(pen)
        pen.stamps += self._suggestion()
        whole = self.surface.get_rect()
        changed = [stamp.rect.clip(whole) for stamp in _differences(self._painted, pen.stamps)]
        parts = _merge(changed) if self._painted else [whole]
        rects = [stamp.rect for stamp in pen.stamps]
        for part in parts:
            self.surface.set_clip(part)
            self.surface.fill(self._theme.page)
            for index in part.collidelistall(rects):
                pen.stamps[index].print_on(self.surface)
        self.surface.set_clip(None)
        self._painted = pen.stamps
        return parts

    def in_cells(self, place: Point) -> Point:
        """A drag that strays outside is at the nearest edge."""
        sides = zip(place, self.surface.get_size(), self._origin, strict=True)
        x, y = (min(max(share * side, 0.5), side - 0.5) - origin for share, side, origin in sides)
        return x / self._cell, y / self._cell

    def _may_play(self, move: str) -> bool:
        if self.view.scene.my_turn and move not in self._legal:
            self._legal[move] = False
            with suppress(ValueError):
                self.view.position.play(move)
                self._legal[move] = True
        return self._legal.get(move, False)

    def _is_swipe(self, place: Point) -> bool:
        """A finger that travels and drags nothing means to scroll, even where nothing can."""
        (width, height), (x, y) = self.surface.get_size(), self._pressed_at
        travelled = math.hypot((place[0] - x) * width, (place[1] - y) * height)
        return not self.view.drags and travelled > _TAP_SLOP * max(width, height)

    def _suggestion(self) -> list[Stamp]:
        if (
            self._suggested is None
            and self.view.scene.suggestion
            and not self.view.shows_suggestion
            and not any(button.is_suggested for button in self.buttons())
        ):
            from parlor_client.board.suggestion import suggestion

            self._suggested = suggestion(self.view.scene, self._at_rest, self._cell)
        return self._suggested or []

    def _at_rest(self, scene: Scene[Any]) -> list[Stamp]:
        """What a view that nobody has touched draws of a scene."""
        view = type(self.view)(scene, self.view.outlets, Motions())
        view.arrange(self._aspect)
        view.draw(pen := Pen(self._cell, self._origin, self._theme, self._folder))
        return pen.stamps


def _differences(before: list[Stamp], after: list[Stamp]) -> set[Stamp]:
    """The stamps that came, went or changed their place in the order."""
    different = set(before) ^ set(after)
    stayed = ([stamp for stamp in stamps if stamp not in different] for stamps in (before, after))
    for old, new in zip_longest(*stayed):
        if old != new:
            different.update(filter(None, (old, new)))
    return different


def _merge(rects: list[Rect]) -> list[Rect]:
    """Rectangles that cover these and do not overlap."""
    merged: list[Rect] = []
    for rect in filter(None, rects):
        while (index := rect.collidelist(merged)) >= 0:
            rect = rect.union(merged.pop(index))
        merged.append(rect)
    return merged
