"""The board in the page: sizes the canvas, and wakes the stage when something happens.

There is no frame loop. A frame is asked for after an event, and again only while something moves.

pygame draws on a plain surface, and the parts that changed are copied to the canvas by
page/pixels.js. Its display would send every pixel for each frame, and its listeners would keep the
page from zooming.
"""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import js
from pyodide.ffi import create_proxy

from parlor_client.board import sprites
from parlor_client.board.motion import Motions
from parlor_client.board.scene import Scene
from parlor_client.board.stage import Stage
from parlor_client.board.theme import DARK, LIGHT
from parlor_client.board.view import Outlets
from parlor_client.browser.canvas import lettering
from parlor_client.browser.canvas.board_input import BoardInput
from parlor_client.browser.canvas.button_row import ButtonRow
from parlor_client.browser.dom import by_id, js_object
from parlor_client.games.kit import Game

# Fingers may scroll and pinch, unless the board keeps one for a drag. A double tap does not zoom.
_STYLE = """position: absolute; touch-action: manipulation; user-select: none;
    -webkit-user-select: none; -webkit-tap-highlight-color: transparent"""

sprites.typeset = lettering.typeset


class BoardCanvas:
    def __init__(
        self,
        game: Game,
        on_move: Callable[[str], None],
        on_notice: Callable[[str], None],
        on_cursor: Callable[[str], None],
        on_sound: Callable[[str, float], None],
        canvas: Any = None,
    ) -> None:
        """It draws on the page's `#canvas` unless given another, and fills that one's parent."""
        self._game = game
        self._outlets = Outlets(on_move, on_notice, on_cursor, on_sound)
        self._motions = Motions()
        self._stage: Stage | None = None
        self._input: BoardInput | None = None
        self._buttons: ButtonRow | None = None
        self._canvas = canvas or by_id("canvas")
        self._area, self._context = self._canvas.parentElement, self._canvas.getContext("2d")
        # Every frame wants these, and to look one up in `js` costs more than to use it.
        self._document, self._copy_pixels = js.document, js.parlorCopyPixels
        self._pointer_style = ""
        self._dark = js.matchMedia("(prefers-color-scheme: dark)")
        self._calm = js.matchMedia("(prefers-reduced-motion: reduce)")
        self._ratio = js.matchMedia(f"(resolution: {js.devicePixelRatio}dppx)")
        self._fitted = False
        self._frame_request = 0
        self._on_rest: Callable[[], None] | None = None
        self._on_frame = create_proxy(self._frame)
        self._on_resize = create_proxy(self._fit)
        self._observer = js.ResizeObserver.new(self._on_resize)
        self._listeners: list[tuple[Any, str, Any]] = []

    def show(self, scene: Scene[Any]) -> None:
        if not self._stage:
            self._open(scene)
        elif scene != self._stage.view.scene:
            if self._stage.view.position.over and not scene.position.over:
                self.settle()  # The next game has taken the place of the last.
            self._allow_motion()
            self._stage.show(scene)
            self._redraw()

    def when_at_rest(self, call: Callable[[], None]) -> None:
        """Calls it once, as soon as nothing moves."""
        self._on_rest = call
        self._tell_rest()

    def settle(self) -> None:
        """Takes no press for a moment: one that lands now was meant for what was here before."""
        if self._input and self._buttons:
            self._input.settle()
            self._buttons.settle()

    def close(self) -> None:
        for target, kind, listener in self._listeners:
            target.removeEventListener(kind, listener)
            listener.destroy()
        self._listeners.clear()
        self._observer.disconnect()
        self._ratio.onchange = None
        js.cancelAnimationFrame(self._frame_request)
        self._on_frame.destroy()
        self._on_resize.destroy()
        self._canvas.style.visibility = "hidden"
        if self._buttons:
            self._buttons.close()
        self._stage = self._input = self._buttons = None

    def _open(self, scene: Scene[Any]) -> None:
        self._stage = Stage(self._game, scene, self._outlets, self._motions)
        self._input = BoardInput(self._canvas, self._stage, self._redraw)
        self._buttons = ButtonRow(self._canvas, self._stage, self._redraw)
        self._canvas.setAttribute("aria-description", self._stage.view.keys)
        self._canvas.style.cssText = _STYLE
        if table := self._canvas.closest("#table"):
            # The page gives an upright board only the height that it can use.
            upright = self._stage.view.arrange(0.5)
            table.style.setProperty("--board-ratio", str(upright.height / upright.width))
        self._observer.observe(self._area)
        self._listen(self._dark, "change", self._fit)
        self._listen(js.document, "visibilitychange", lambda _: self.settle())
        for target, kinds, handle in (*self._input.handlers, *self._buttons.handlers):
            self._listen(target, kinds, partial(self._take, handle))
        self._fit()

    def _listen(self, target: Any, kinds: str, handle: Callable[[Any], None]) -> None:
        for kind in kinds.split():
            listener = create_proxy(handle)
            target.addEventListener(kind, listener, js_object(passive=False))
            self._listeners.append((target, kind, listener))

    def _take(self, handle: Callable[[Any], None], event: Any) -> None:
        if self._fitted:
            self._allow_motion()
            handle(event)

    def _fit(self, *_: Any) -> None:
        ratio, area = js.devicePixelRatio, self._area.getBoundingClientRect()
        self._ratio.onchange = None
        self._ratio = js.matchMedia(f"(resolution: {ratio}dppx)")
        self._ratio.onchange = self._on_resize
        # The canvas is sharp only if its edges fall between the screen's pixels. Some browsers
        # put them between CSS pixels, so where the ratio allows, they keep to steps that are both.
        pixels, css_pixels = float(ratio).as_integer_ratio()
        grain = pixels if css_pixels <= 4 else 1
        step = grain / ratio
        left, top = math.ceil(area.left / step), math.ceil(area.top / step)
        across, down = math.floor(area.right / step) - left, math.floor(area.bottom / step) - top
        if not self._stage or min(across, down) <= 0:
            return
        theme = DARK if self._dark.matches else LIGHT
        if self._stage.fit(across * grain, down * grain, theme, grain):
            self._canvas.width, self._canvas.height = self._stage.surface.get_size()
        width, height = (side // grain for side in self._stage.surface.get_size())
        style = self._canvas.style
        style.width, style.height = f"{width * step}px", f"{height * step}px"
        style.left = f"{(left + (across - width) // 2) * step - area.left}px"
        style.top = f"{(top + (down - height) // 2) * step - area.top}px"
        first, self._fitted = not self._fitted, True
        self._paint(self._stage)
        if first:
            self.settle()

    def _allow_motion(self) -> None:
        self._motions.enabled = not (self._calm.matches or self._document.hidden)

    def _redraw(self, *_: Any) -> None:
        if not (self._stage and self._fitted):
            return
        if self._document.hidden:
            self._paint(self._stage)
        elif not self._frame_request:
            self._frame_request = js.requestAnimationFrame(self._on_frame)

    def _frame(self, _: float) -> None:
        self._frame_request = 0
        if self._stage:
            self._paint(self._stage)

    def _paint(self, stage: Stage) -> None:
        for part in stage.paint():
            self._copy_pixels(self._context, stage.surface.get_view("1"), *part.topleft, *part.size)
        if self._buttons:
            self._buttons.draw()
        if (style := stage.view.pointer_style) != self._pointer_style:
            self._canvas.style.cursor = self._pointer_style = style
        if self._motions.busy and not self._frame_request:
            self._frame_request = js.requestAnimationFrame(self._on_frame)
        self._tell_rest()

    def _tell_rest(self) -> None:
        if self._on_rest and not self._motions.busy:
            call, self._on_rest = self._on_rest, None
            call()
