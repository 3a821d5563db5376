"""Passes the pointer and the keys to the board.

A move comes from a whole gesture on a board that was already there. Whatever else a press turns
out to be (a pinch, a scroll, the second half of a double tap), it comes to nothing.
"""

import contextlib
import math
from collections.abc import Callable
from typing import Any

import js
from pyodide.ffi import JsException

from parlor_client.board.keys import meaning_of
from parlor_client.board.pen import Point
from parlor_client.board.stage import Stage
from parlor_client.board.view import ARROWS
from parlor_client.browser.dom import focus

SETTLE_MS = 500
_DOUBLE_TAP_PX = 60
_MAIN_BUTTON = 1
_TAKES_KEYS = "input, textarea, select, [contenteditable], dialog, canvas"

Handler = tuple[Any, str, Callable[[Any], None]]
"""A target, the kinds of event, and what takes them."""


class BoardInput:
    def __init__(self, canvas: Any, stage: Stage, redraw: Callable[[], None]) -> None:
        self._canvas, self._stage, self._redraw = canvas, stage, redraw
        self._settled_at = 0.0
        self._last_press: tuple[float, Point] = -math.inf, (0, 0)
        """When and where on the screen, on the board or off it."""
        self._cause: Point | None = None
        """Where the press was that has uncovered the board, if one did."""
        self._pressed_in: tuple[float, ...] = ()
        """Where on the screen the canvas was when the press began."""
        self._page_scrolls: bool | None = None
        """Found out once a finger moves, since a tap need not wait for that."""

    @property
    def handlers(self) -> list[Handler]:
        return [
            (js.window, "pointerdown", self._down),
            (self._canvas, "pointermove pointerup", self._move_or_up),
            (self._canvas, "pointercancel pointerleave", self._let_go),
            (self._canvas, "touchmove", self._keep_finger),
            (self._canvas, "contextmenu", lambda event: event.preventDefault()),
            (js.document, "keydown", self._key),
        ]

    def settle(self) -> None:
        self._let_go()
        now, (pressed_at, place) = js.performance.now(), self._last_press
        self._cause = place if now - pressed_at < SETTLE_MS else None
        self._settle_at(now + SETTLE_MS)

    def _is_stray(self, moment: float, place: Point) -> bool:
        """Whether a press was meant for what has just gone. Far from its button, it was not."""
        is_near = not self._cause or math.dist(place, self._cause) < _DOUBLE_TAP_PX
        return moment < self._settled_at and is_near

    def _settle_at(self, moment: float) -> None:
        # Events are judged by when they happened, which on a busy page is long before they arrive.
        self._settled_at = moment
        self._canvas.dataset.settledAt = moment  # For programs that drive the page.

    def _let_go(self, *_: Any) -> None:
        self._stage.let_go()
        self._redraw()

    def _down(self, event: Any) -> None:
        self._last_press = event.timeStamp, (event.clientX, event.clientY)
        if self._stage.pressed:  # A second finger, wherever it lands, makes a pinch.
            self._let_go()
        if event.target != self._canvas or not event.isPrimary or event.buttons != _MAIN_BUTTON:
            return
        focus(self._canvas)
        self._page_scrolls = None
        if self._is_stray(*self._last_press):
            return
        with contextlib.suppress(JsException):  # The pointer may be gone already.
            self._canvas.setPointerCapture(event.pointerId)
        self._pressed_in = self._box()
        self._stage.press(_place(event, self._pressed_in), _is_touch(event))
        self._redraw()

    def _move_or_up(self, event: Any) -> None:
        if not event.isPrimary:
            return
        box, stage = self._box(), self._stage
        # The board has moved under the pointer, or another button calls the drag off.
        if box != self._pressed_in or event.buttons > _MAIN_BUTTON:
            stage.let_go_of_press()
        take = stage.release if event.type == "pointerup" else stage.point
        take(_place(event, box), _is_touch(event))
        self._redraw()

    def _keep_finger(self, event: Any) -> None:
        """Left alone, the browser takes a moving finger to scroll with, and cancels the press."""
        drags = self._stage.pressed and self._stage.view.drags
        if not drags and self._page_scrolls is None:
            self._page_scrolls = _can_scroll(self._canvas)
        if (drags or not self._page_scrolls) and event.cancelable and event.touches.length == 1:
            event.preventDefault()

    def _key(self, event: Any) -> None:
        key = getattr(event, "key", "")  # Autofill sends key events with no key.
        if not key or event.ctrlKey or event.metaKey or event.altKey:
            return
        if event.defaultPrevented:  # Such as an arrow that steps through a review.
            return
        key = meaning_of(key, event.code)
        on_page = key.isdigit() and self._box()[2] and not event.target.closest(_TAKES_KEYS)
        if not (event.target == self._canvas or on_page) or (event.repeat and key not in ARROWS):
            return
        if key in ("Enter", " ") and event.timeStamp < self._settled_at:
            event.preventDefault()  # It was meant for the button that has just gone.
        elif self._stage.view.key(key):
            event.preventDefault()
            self._settle_at(0)  # Whoever steers the board has seen it.
            self._redraw()

    def _box(self) -> tuple[float, ...]:
        box = self._canvas.getBoundingClientRect()
        return box.left, box.top, box.width, box.height


def _place(event: Any, box: tuple[float, ...]) -> Point:
    left, top, width, height = box
    return (event.clientX - left) / (width or 1), (event.clientY - top) / (height or 1)


def _is_touch(event: Any) -> bool:
    return bool(event.pointerType != "mouse")


def _can_scroll(element: Any) -> bool:
    """Whether the page is zoomed in, or something around the element does not fit."""
    while element := element.parentElement:
        hidden = (
            element.scrollHeight - element.clientHeight,
            element.scrollWidth - element.clientWidth,
        )
        overflow = js.getComputedStyle(element).overflow.split()
        scrolls = element == js.document.scrollingElement or {"auto", "scroll"} & set(overflow)
        if scrolls and max(hidden) > 1:
            return True
    return bool(js.visualViewport.scale > 1.01)
