"""How much the spectators of one room may send its host or its owners, between them.

A browser takes frames off the network faster than it can handle them, so a host may be swamped
without ever looking slow to the relay.
"""

from collections.abc import Container

from parlor_http.token_bucket import TokenBucket
from parlor_relay.limits.quotas import BURST_SECONDS

LEAST_RATE = 200
"""Messages a second, each KiB counting as another. A spectator sends one for each move."""

_FAIR_USE = 40


class SpectatorLimit:
    def __init__(self, per_second: float, now: float) -> None:
        self._bucket = TokenBucket(per_second, per_second * BURST_SECONDS, now)
        self._used: dict[bytes, float] = {}
        """By spectator, since the bucket was last full."""

    def may_send(self, spectator: bytes, size: int, now: float) -> bool:
        if self._bucket.is_full(now):
            self._used.clear()
        cost = 1 + size / 1024
        self._used[spectator] = self._used.get(spectator, 0) + cost
        return self._bucket.take(cost, now)

    def is_to_blame(self, spectator: bytes) -> bool:
        return self._used[spectator] > _FAIR_USE

    def keep_only(self, present: Container[bytes]) -> None:
        self._used = {member: used for member, used in self._used.items() if member in present}
