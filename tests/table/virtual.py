"""Browsers on virtual time: nothing here waits, and a seed decides everything."""

import heapq
import itertools
from math import inf
from random import Random

from parlor_client.platforms.asyncio import MemoryStorage
from parlor_client.platforms.sodium import Sodium
from parlor_client.play.link import Link

_MOST_AT_ONCE = 20_000


class Clock:
    """It stands still during an event, and its timers are exact."""

    def __init__(self):
        self.now = 0.0
        self.calls = 0
        self._due = []
        self._order = itertools.count()

    def read(self):
        return self.now

    def timer(self, delay, callback):
        """A page's own."""
        return self.later(delay, callback)

    def at(self, moment, callback):
        """Returns a function that cancels it."""
        timer = [max(moment, self.now), next(self._order), callback]
        heapq.heappush(self._due, timer)
        return lambda: timer.__setitem__(2, None)

    def later(self, delay, callback):
        return self.at(self.now + delay, callback)

    def soon(self, callback, *arguments):
        self.later(0, lambda: callback(*arguments))

    def run(self, seconds):
        end, at_once = self.now + seconds, 0
        while self._due and self._due[0][0] <= end:
            moment, _, callback = heapq.heappop(self._due)
            at_once = at_once + 1 if moment - self.now < 1e-6 else 0
            self.now = max(self.now, moment)
            assert at_once < _MOST_AT_ONCE, "a timer spins"
            if callback:
                self.calls += 1
                callback()
        self.now = max(self.now, end)


class RestlessClock(Clock):
    """As in a browser, a timer may ring a little early, and time passes while a page computes.

    So a deadline often falls between two readings in one event.
    """

    _STEP = 1e-5

    def __init__(self, seed):
        super().__init__()
        self._random = Random(seed)

    def read(self):
        self.now += self._STEP
        return self.now

    def timer(self, delay, callback):
        return self.later(delay - self._random.uniform(0, 20 * self._STEP), callback)


class FickleStorage(MemoryStorage):
    """As in browsers, a write that does not grow is allowed even past the quota."""

    def __init__(self):
        super().__init__()
        self.quota = inf
        self.blocked = False
        self.date_shift = 0
        """Seconds by which the date is wrong on the device that has this storage."""

    @property
    def size(self):
        return sum(map(len, self.items.values()))

    def named(self, kind):
        """The keys of every "table" or "log"."""
        return [key for key in self.items if key.startswith(f"parlor.{kind}.")]

    def lose_logs(self):
        for key in self.named("log"):
            del self.items[key]

    def get(self, key):
        self._require_access()
        return super().get(key)

    def set(self, key, value):
        growth = len(value) - len(self.get(key) or "")
        if growth > 0 and self.size + growth > self.quota:
            raise OSError("QuotaExceededError")
        super().set(key, value)

    def remove(self, key):
        self._require_access()
        super().remove(key)

    def keys(self):
        self._require_access()
        return super().keys()

    def _require_access(self):
        if self.blocked:
            raise OSError("SecurityError")


class Tab:
    """The `Platform` of one page load. It can be frozen, or killed with no chance to tidy up."""

    def __init__(self, clock, relay, random, storage):
        self.clock, self.relay, self.random, self.storage = clock, relay, random, storage
        self.crypto = Sodium()
        self.wire, self._wires = None, []
        """The latest socket into a room, and all sockets, those that collect letters too."""
        self.alive = True
        self.lag = lambda: 0
        """Of each frame to or from the relay."""
        self._held = None

    @property
    def frozen(self):
        return self._held is not None

    def now(self):
        return self.clock.read()

    def epoch_ms(self):
        return 1_800_000_000_000 + int(
            (self.clock.now + getattr(self.storage, "date_shift", 0)) * 1000
        )

    def call_later(self, delay, callback):
        wanted = [callback]
        cancel = self.clock.timer(delay, lambda: self.run(lambda: wanted and callback()))
        return lambda: (wanted.clear(), cancel())

    def connect(self, listener):
        wire = self.relay.connect(self, listener)
        self._wires = [*(each for each in self._wires if each.open), wire]
        if isinstance(listener, Link):
            self.wire = wire
        return wire

    def run(self, callback):
        if self.frozen:
            self._held.append(callback)
        elif self.alive:
            callback()

    def freeze(self):
        self._held = self._held or []

    def thaw(self):
        held, self._held = self._held or [], None
        for callback in held:
            self.run(callback)

    def kill(self):
        self.alive = False
        for wire in self._wires:
            wire.close()
