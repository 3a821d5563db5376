"""What a lone relay has in place of Redis's keys that expire."""

import math
from collections import OrderedDict
from collections.abc import Callable, Hashable


class ExpiringSet:
    """Forgets each key after `seconds`, and the oldest ones when it has more than `most`."""

    def __init__(self, clock: Callable[[], float], seconds: float, most: float = math.inf) -> None:
        self._clock, self._seconds, self._most = clock, seconds, most
        self._added_at: OrderedDict[Hashable, float] = OrderedDict()

    def __contains__(self, key: Hashable) -> bool:
        return key in self._added_at and self._added_at[key] > self._clock() - self._seconds

    def add(self, key: Hashable) -> None:
        self.discard(key)
        self._added_at[key] = self._clock()
        while len(self._added_at) > self._most or next(iter(self._added_at)) not in self:
            self._added_at.popitem(last=False)

    def discard(self, key: Hashable) -> None:
        self._added_at.pop(key, None)
