"""Sends no faster than a relay allows, whatever the others ask of us.

Nothing queues here. A page that has to wait says its latest status when it may, and no earlier one.
"""

from collections.abc import Callable

from parlor_client.table.log import signatures
from parlor_client.table.log.log import Log
from parlor_client.table.log.marks import Mark
from parlor_client.table.wire.messages import Excerpt, Status, encode

_RATE, _BURST = 50.0, 100.0
"""In messages, each KiB counting as another: half of what a relay allows by default."""
_KEPT_FOR_PLAY = 40.0
_COPIES_A_MESSAGE = 4
_EXCERPT_ENTRIES, _EXCERPT_BYTES = 200, 16 * 1024


class Outbox:
    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._empty_at = now() - _BURST / _RATE
        self.frames: list[tuple[str, bytes]] = []
        """Each receiver and payload. Save first, and then send them."""

    def free_at(self, for_play: bool = True) -> float:
        """Spectators and requests for excerpts get only what play does not need."""
        return self._empty_at + (0 if for_play else _KEPT_FOR_PLAY / _RATE)

    def send(self, receiver: str, payload: bytes, copies: int = 1) -> None:
        cost = 1 + len(payload) / 1024 * max(copies / _COPIES_A_MESSAGE, 1)
        self._empty_at = max(self._empty_at, self._now() - _BURST / _RATE) + cost / _RATE
        self.frames.append((receiver, payload))


def with_excerpt(status: Status, log: Log, after: Mark) -> Status:
    """Adds what follows that mark, or else the log's beginning: as much as suits one frame."""
    start = after if log.has(after) else log.base
    steps = log.steps(after.length if log.has(after) else 0, _EXCERPT_ENTRIES)
    while True:
        status = status._replace(excerpt=Excerpt(start, tuple(signatures.thinned(steps))))
        if len(steps) < 3 or len(encode(status)) <= _EXCERPT_BYTES:
            return status
        steps = steps[: len(steps) // 2]
