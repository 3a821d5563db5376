"""Shows the player's move before the table has it, since all that follows takes several frames.

After its first frame, the move is signed, saved and sent. The rest of the page waits until the
piece has come to rest.
"""

from collections.abc import Callable
from dataclasses import replace
from math import inf
from typing import TYPE_CHECKING

import js
from pyodide.ffi import create_once_callable, create_proxy

from parlor_client.board.scene import Scene
from parlor_client.browser.dom import by_id
from parlor_client.games.kit import Position
from parlor_client.platforms.interface import Alarm, Platform

if TYPE_CHECKING:
    from parlor_client.browser.canvas.board_canvas import BoardCanvas

_LONGEST_WAIT = 0.5
"""Seconds. It is less than the computer's pause, so that each of its moves is seen."""


class EarlyMove:
    def __init__(
        self, platform: Platform, on_move: Callable[[str], bool], catch_up: Callable[[], None]
    ) -> None:
        """`on_move` says whether the table took it. `catch_up` draws the page as it now is."""
        self._platform, self._on_move, self._catch_up = platform, on_move, catch_up
        self._alarm = Alarm(platform, self.finish)
        self._untold: str | None = None
        self.is_showing = False
        # Ahead of anything else that the player does, and of the page's end.
        finish = create_proxy(lambda _: self.finish())
        for kind in ("pointerdown", "keydown", "popstate", "visibilitychange", "pagehide"):
            js.window.addEventListener(kind, finish, True)

    def begin(self, canvas: "BoardCanvas", before: Scene[Position], move: str) -> None:
        if not (scene := _after(before, move)):
            self._on_move(move)
            return
        # On a clock, the answer must show at once. So must a result, before the next game's deal.
        may_wait = not (before.hurried or scene.position.over)

        def go_on() -> None:
            if self._untold is None:
                return
            if self._tell_table() and may_wait:
                canvas.when_at_rest(lambda: self._alarm.bring_forward(self._platform.now()))
            else:
                self.finish()

        self._untold, self.is_showing = move, True
        by_id("canvas").dataset.shownMove = move  # For programs that drive the page.
        canvas.show(scene)
        _after_next_frame(go_on)
        self._alarm.set(self._platform.now() + _LONGEST_WAIT)

    def finish(self) -> None:
        if self.is_showing:
            self._tell_table()
            self.is_showing = False
            self._alarm.set(inf)
            by_id("canvas").removeAttribute("data-shown-move")
            self._catch_up()

    def _tell_table(self) -> bool:
        move, self._untold = self._untold, None
        return move is not None and self._on_move(move)


def _after(scene: Scene[Position], move: str) -> Scene[Position] | None:
    try:
        position = scene.position.play(move)
    except ValueError:
        return None
    moves_again = scene.my_turn and not position.over and position.turn == scene.position.turn
    moves = (*scene.moves, move)
    return replace(scene, position=position, moves=moves, my_turn=moves_again, suggestion=None)


def _after_next_frame(call: Callable[[], None]) -> None:
    timer = create_once_callable(lambda _: js.setTimeout(create_once_callable(call)))
    js.requestAnimationFrame(timer)
