"""Runs long work a slice at a time, so that frames and messages come in between."""

from collections.abc import Callable, Iterator
from math import inf

from parlor_client.platforms.interface import Alarm, Platform


class Slices:
    def __init__(self, platform: Platform, seconds: float, on_done: Callable[[], None]) -> None:
        self._platform, self._seconds, self._on_done = platform, seconds, on_done
        self._alarm = Alarm(platform, self._run_slice)
        self._work: Iterator[None] | None = None
        self.is_hidden = False
        """A hidden tab has no frames to keep up, and may wait a minute for each timer."""

    def run(self, work: Iterator[None] | None) -> None:
        """Drops any other work."""
        if work is not self._work:
            self._work = work
            self._alarm.set(self._platform.now() if work else inf)

    def _run_slice(self) -> None:
        until = inf if self.is_hidden else self._platform.now() + self._seconds
        for _ in self._work or ():
            if self._platform.now() >= until:
                return self._alarm.set(self._platform.now())
        self._work = None
        return self._on_done()
