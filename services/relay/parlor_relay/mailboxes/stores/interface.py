"""What a store of mailboxes does. One test suite runs over SQLite and Redis."""

from typing import Literal, NamedTuple, Protocol

KEEP_SECONDS = 30 * 24 * 3600
"""From a mailbox's last `put`."""
NEW_MAILBOXES_UNTIL = 0.9
"""Of the store's limit. The rest is for running games, whose letters grow with each move."""
OVERHEAD_BYTES = 256
"""What a value counts beyond its length, so that tiny ones are not free."""
LOOKUP_BYTES = 1024
"""What asking the store counts against an address's reads, even if it has nothing."""

Kind = Literal["letter", "subscription"]
"""A member has at most one value of each kind in a mailbox."""


class StoreError(Exception):
    """The store is down. The text is for the operator."""


class RefusedError(Exception):
    """A bound was met. The text is an outcome among the metrics."""


class Kept(NamedTuple):
    cost: float
    """The storage that this took, in bytes for `KEEP_SECONDS`. Renewing takes some too."""
    subscribers: frozenset[str]


def cost(size_before: int, seconds_left: float, size: int) -> float:
    return max(0, size - size_before * seconds_left / KEEP_SECONDS)


class Store(Protocol):
    """Every method but `run` may raise `StoreError`."""

    used_bytes: int
    fullness: float
    """The share of its limit that is used. Both are as last measured."""

    async def run(self) -> None:
        """Works until it is cancelled."""

    async def put(self, room: str, member: str, kind: Kind, value: bytes) -> Kept:
        """Replaces one value and renews the mailbox, or raises `RefusedError`."""

    async def delete(self, room: str, member: str, kind: Kind, only: bytes = b"") -> None:
        """With `only`, any other value stays. A mailbox goes with its last value."""

    async def subscription(self, room: str, member: str) -> bytes | None: ...

    async def letters(self, room: str) -> dict[str, bytes]:
        """By member."""

    async def push_key(self, candidate: str) -> str:
        """The private key that all relays share. If there is none yet, the candidate becomes it."""
