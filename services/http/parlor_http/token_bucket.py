"""Rate limits: a bucket fills at a steady rate, and each action takes tokens out of it."""

import math
from collections import OrderedDict
from collections.abc import Callable
from typing import Generic, TypeVar

Key = TypeVar("Key")
Counter = TypeVar("Counter")


class TokenBucket:
    """Refills at a steady rate, up to a burst. It can go into debt."""

    __slots__ = ("_burst", "_left", "_per_second", "_updated")

    def __init__(self, per_second: float, burst: float, now: float) -> None:
        self._per_second = per_second
        self._burst = self._left = burst
        self._updated = now

    def spend(self, cost: float, now: float) -> float:
        """Returns what is left."""
        left = self._left + (now - self._updated) * self._per_second
        self._left = left = (left if left < self._burst else self._burst) - cost
        self._updated = now
        return left

    def has(self, cost: float, now: float) -> bool:
        return self.spend(0, now) >= cost

    def take(self, cost: float, now: float) -> bool:
        """Spends only if there is enough."""
        enough = self.has(cost, now)
        if enough:
            self.spend(cost, now)
        return enough

    def book(self, cost: float, now: float) -> float:
        """Spends, and returns the seconds until that is covered."""
        return max(0, -self.spend(cost, now) / self._per_second)

    def is_full(self, now: float) -> bool:
        return self.has(self._burst, now)


class TokenBuckets(Generic[Key]):
    """One for each key that has lately spent something."""

    def __init__(self, per_second: float, burst: float) -> None:
        self._per_second, self._burst = per_second, burst
        self._buckets: OrderedDict[Key, TokenBucket] = OrderedDict()

    def of(self, key: Key, now: float) -> TokenBucket:
        if key not in self._buckets:
            self._buckets[key] = TokenBucket(self._per_second, self._burst, now)
        return self._buckets[key]

    def forget_idle(self, now: float) -> None:
        forget_idle(self._buckets, lambda bucket: bucket.is_full(now))


def forget_idle(counters: OrderedDict[Key, Counter], is_idle: Callable[[Counter], bool]) -> None:
    """Looks at a hundredth of the counters on each call, in rotation, so no call takes long."""
    for _ in range(math.ceil(len(counters) / 100)):
        key, counter = counters.popitem(last=False)
        if not is_idle(counter):
            counters[key] = counter
