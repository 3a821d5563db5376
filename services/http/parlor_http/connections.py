"""Counts the connections on one port, from their first moment to their last, by address."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from parlor_http import peers
from parlor_http.token_bucket import TokenBucket

_REQUESTS_PER_SECOND = 2000
_REQUESTS_AT_ONCE = 20_000
_LONGEST_PAUSE = 1.0
_USUAL_HEAD = 4 * 1024
_MOST_HELD = 8 * 1024 * 1024
"""Bytes of unfinished or unanswered requests, for an address. A port holds eight times that."""


@dataclass(eq=False, slots=True)
class _Usage:
    """That of one address, or of the whole port."""

    most: int
    most_held: int
    requests: TokenBucket | None = None
    count: int = 0
    held: int = 0
    idle: dict["Slot", Callable[[], None]] = field(default_factory=dict)
    """Those that wait for a request, longest first, each with what drops it."""


class Slot:
    """One connection's place in the counts."""

    __slots__ = ("_address", "_counter", "_held", "_usages")

    def __init__(
        self, counter: "ConnectionCounter", address: str, usages: tuple[_Usage, ...]
    ) -> None:
        self._counter, self._address, self._usages = counter, address, usages
        self._held = 0
        for usage in usages:
            usage.count += 1

    def idle(self, drop: Callable[[], None]) -> None:
        """Until `busy`, a newcomer who finds no place gets this one."""
        for usage in self._usages:
            usage.idle[self] = drop

    def busy(self) -> None:
        for usage in self._usages:
            usage.idle.pop(self, None)

    def hold(self, size: int) -> bool:
        """Whether the connection may keep this much of what it has read."""
        for usage in self._usages:
            usage.held += size - self._held
        self._held = size
        return size <= _USUAL_HEAD or all(usage.held <= usage.most_held for usage in self._usages)

    def pause_after_request(self, now: float) -> float:
        """Seconds before the connection's next request. Zero unless its address floods."""
        requests = self._usages[0].requests if self._usages else None
        if requests is None:
            return 0
        if not requests.has(-_LONGEST_PAUSE * _REQUESTS_PER_SECOND, now):
            return _LONGEST_PAUSE
        return max(0, -requests.spend(1, now) / _REQUESTS_PER_SECOND)

    def release(self) -> None:
        self.busy()
        self.hold(0)
        usages, self._usages = self._usages, ()
        for usage in usages:
            usage.count -= 1
        if usages:
            self._counter.forget_if_unused(self._address)


class ConnectionCounter:
    def __init__(self, most: int, most_per_address: int, proxies: Iterable[peers.Network]) -> None:
        self._all = _Usage(most, 8 * _MOST_HELD)
        self._most_per_address = most_per_address
        self._proxies = tuple(proxies)
        self._addresses: dict[str, _Usage] = {}

    def __len__(self) -> int:
        return self._all.count

    def admit(self, peer: str, now: float) -> Slot | None:
        """A trusted proxy speaks for many, so only the limits of the whole port apply to it."""
        address = peers.client_address(peer, (), ())
        usages: tuple[_Usage, ...] = (self._all,)
        if not peers.is_proxy(peer, self._proxies):
            if address not in self._addresses:
                requests = TokenBucket(_REQUESTS_PER_SECOND, _REQUESTS_AT_ONCE, now)
                self._addresses[address] = _Usage(self._most_per_address, _MOST_HELD, requests)
            usages = (self._addresses[address], self._all)
        slot = Slot(self, address, usages)
        for usage in usages:
            if usage.count > usage.most:
                if not usage.idle:
                    slot.release()
                    return None
                oldest, drop = next(iter(usage.idle.items()))
                oldest.release()
                drop()
        return slot

    def forget_if_unused(self, address: str) -> None:
        if address in self._addresses and not self._addresses[address].count:
            del self._addresses[address]
