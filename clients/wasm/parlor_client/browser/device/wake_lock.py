"""Keeps the screen on. A phone that falls asleep takes its player out of a live game."""

from typing import Any

import js

from parlor_client.browser.dom import listen


class WakeLock:
    def __init__(self) -> None:
        self._wanted = False
        self._request: Any = None
        # A browser lets go of the lock when the tab is hidden.
        listen(js.document, "visibilitychange", lambda _: self._renew())

    def draw(self, wanted: bool) -> None:
        if wanted != self._wanted:
            self._wanted = wanted
            self._renew()

    def _renew(self) -> None:
        if self._request:
            self._request.then(lambda lock: lock and lock.release())
            self._request = None
        # There is none over plain http, and a phone that saves power may refuse.
        if self._wanted and not js.document.hidden and hasattr(js.navigator, "wakeLock"):
            self._request = js.navigator.wakeLock.request("screen").catch(lambda _: None)
