"""Notices what a game's code asks of the world: files, chance, the time, or time without end."""

import _thread
import os
import random
import signal
import sys
import sysconfig
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import FrameType
from typing import Any

import pygame

from parlor.check.findings import FaultError
from parlor_client.outside.libraries import Libraries
from parlor_client.outside.package import GameError, shipped_files, where

HUNG_SECONDS = 10

_LIBRARIES = (sysconfig.get_path("stdlib"), str(Path(pygame.__file__).parent))
_NOT_IN_A_PAGE = {
    "socket.__new__": "opens a socket",
    "subprocess.Popen": "starts a program",
    "os.system": "starts a program",
    "_thread.start_new_thread": "starts a thread",
    "_thread.start_joinable_thread": "starts a thread",
}
_CLOCKS = {"time", "monotonic", "perf_counter", "process_time", "localtime", "gmtime", "strftime"}
_CALENDARS = {"datetime.now", "datetime.utcnow", "datetime.today", "date.today"}
_SHARED_DICE = random.random.__self__  # type: ignore[attr-defined]


class Monitor:
    def __init__(self, package: Path) -> None:
        self._package = package
        self._shipped = {str(package / path) for path in shipped_files(package)}
        with suppress(GameError):  # That is a finding already.
            self._shipped |= set(map(str, Libraries(package).places.values()))
        self._seen: str | None = None
        self._alive_at = time.process_time()
        self._on = False
        self.hung = False

    @contextmanager
    def watching(self) -> Iterator[None]:
        """For the main thread. A call that does not return there gets a `KeyboardInterrupt`."""
        done, load = threading.Event(), pygame.image.load

        def load_in_sight(file: Any, *others: Any) -> pygame.Surface:
            self._audit("open", (file,))  # pygame opens it in C, out of Python's sight.
            return load(file, *others)

        threading.Thread(target=self._interrupt_if_hung, args=[done], daemon=True).start()
        # A shell starts a background job with interrupts ignored, and ours would be too.
        on_interrupt = signal.signal(signal.SIGINT, signal.default_int_handler)
        sys.addaudithook(self._audit)
        self._on, pygame.image.load = True, load_in_sight  # type: ignore[assignment]
        try:
            yield
        finally:
            self._on, pygame.image.load = False, load
            done.set()
            signal.signal(signal.SIGINT, on_interrupt)

    @contextmanager
    def for_chance_and_time(self) -> Iterator[None]:
        """Slow, and only for rules: a view or a bot may use both."""
        sys.setprofile(self._profile)
        try:
            yield
        finally:
            sys.setprofile(None)

    def alive(self) -> None:
        self._alive_at = time.process_time()

    def take(self) -> str | None:
        seen, self._seen = self._seen, None
        return seen

    def raise_what_it_saw(self) -> None:
        if seen := self.take():
            raise FaultError(seen)

    def _interrupt_if_hung(self, done: threading.Event) -> None:
        while not done.wait(0.2):
            if time.process_time() > self._alive_at + HUNG_SECONDS:
                self.hung = True
                self.alive()
                _thread.interrupt_main()

    def _audit(self, event: str, details: tuple[Any, ...]) -> None:
        if not self._on:
            return
        if event in _NOT_IN_A_PAGE:
            self._blame(f"this {_NOT_IN_A_PAGE[event]}, which a browser cannot")
        elif event == "open" and isinstance(details[0], str | os.PathLike):
            file = os.path.normpath(details[0])
            own = file.startswith(str(self._package))
            if file not in self._shipped and (own or not file.startswith(_LIBRARIES)):
                self._blame(
                    f"a browser will lack the file {file}. Keep it in the game's package, "
                    f"and open Path(__file__).parent / {Path(file).name!r}"
                )

    def _profile(self, frame: FrameType, event: str, called: Any) -> None:
        what = None
        if event == "c_call":
            name = called.__name__.removesuffix("_ns")
            if getattr(called, "__self__", None) is _SHARED_DICE or name == "urandom":
                what = "randomness"
            elif (called.__module__ == "time" and name in _CLOCKS) or (
                called.__qualname__ in _CALENDARS
            ):
                what = "the time"
        elif event == "call" and frame.f_code is random.Random.seed.__code__:
            what = "randomness" if frame.f_locals["a"] is None else None
        if what:
            self._blame(f"the rules depend on {what}, so two browsers would not agree on the game")

    def _blame(self, what: str) -> None:
        """Notes it against the author's nearest line, unless it is Python importing a module."""
        frame: FrameType | None = sys._getframe()
        while frame and not frame.f_code.co_filename.startswith("<frozen importlib"):
            if at := where(frame.f_code.co_filename, frame.f_lineno, self._package):
                self._seen = self._seen or f"{at}: {what}"
                return
            frame = frame.f_back
