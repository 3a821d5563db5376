"""One socket's own state: what it may still send, what waits for it, and whether it lives."""

import asyncio
import time
from abc import abstractmethod

from parlor_http.token_bucket import TokenBucket
from parlor_protocol import from_relay
from parlor_protocol.closes import Close
from parlor_protocol.limits import MAX_FRAME_BYTES, PING_AFTER, SILENT_AFTER
from parlor_relay.limits.backlog import Backlog
from parlor_relay.limits.quotas import BURST_SECONDS, Quota
from parlor_relay.settings import Settings
from parlor_relay.transport.websocket import WebSocket, framed_message

_HOST_DISCOUNT = 1 / 8
"""A host answers everybody, so a guest within its rate must not push the host past its own."""
_BYTES_A_MESSAGE = 128
"""What a message counts against its address beyond its size, for the work that it takes."""
_BACKLOG_SECONDS = 15
"""A backlog is for a burst. One that lasts counts as too large, or it could be kept for ever."""

_PING = framed_message(from_relay.Ping())


class Connection(WebSocket):
    __slots__ = (
        "_backlog",
        "_blocked_at",
        "_bucket",
        "_heard_at",
        "_is_host",
        "_max_queued",
        "_own_bytes",
        "_own_bytes_at",
        "_pinged_at",
        "has_spoken",
        "quota",
        "serial",
        "was_spoken_to",
    )

    def __init__(self, settings: Settings, serial: int, quota: Quota, now: float) -> None:
        super().__init__(settings.max_frame_bytes)
        self.serial, self.quota = serial, quota
        rate = settings.max_messages_per_second
        burst = max(rate * BURST_SECONDS, 2 + settings.max_frame_bytes / 1024)
        self._bucket = TokenBucket(rate, burst, now)
        self._own_bytes, self._own_bytes_at = 0.0, now - 1
        self._is_host = self.has_spoken = self.was_spoken_to = False
        self._heard_at = self._pinged_at = now
        self._max_queued = settings.max_queued_bytes
        self._backlog: Backlog | None = None
        self._blocked_at: float | None = None

    @abstractmethod
    def on_flood(self, senders: set[bytes]) -> None:
        """These members send this one more than it reads."""

    def make_host(self) -> None:
        self._is_host = True

    # What it may send.

    def may_receive(self, size: int) -> bool:
        self._heard_at = now = time.monotonic()
        cost = 1 + size / 1024
        if self._bucket.spend(cost * _HOST_DISCOUNT if self._is_host else cost, now) < 0:
            return False
        self._own_bytes -= size + _BYTES_A_MESSAGE
        return self._own_bytes >= 0 or self._find_bytes(now)

    def may_copy(self, size: int, copies: int) -> bool:
        """Charges the address for a frame that goes to several members."""
        self._own_bytes -= copies * (size + _BYTES_A_MESSAGE)
        return self._own_bytes >= 0 or self._find_bytes(self._heard_at)

    def can_spare(self, size: int, copies: int) -> bool:
        """As `may_copy`, but only out of plenty, so that no later message finds too little."""
        cost, now = copies * (size + _BYTES_A_MESSAGE), self._heard_at
        rate = self.quota.own_bytes_per_second
        own = min(self._own_bytes + (now - self._own_bytes_at) * rate, BURST_SECONDS * rate)
        if own - cost < rate:
            return self.quota.lend_spare_bytes(cost, now)
        self._own_bytes, self._own_bytes_at = own - cost, now
        return True

    def charge(self, messages: int) -> None:
        """For a message that causes the work of many. The next one finds the debt."""
        self._bucket.spend(messages, self._heard_at)
        self._own_bytes -= messages * _BYTES_A_MESSAGE

    def _find_bytes(self, now: float) -> bool:
        """First the socket's own share since it last ran out, and then a loan from its address."""
        seconds = min(now - self._own_bytes_at, BURST_SECONDS)
        own = self._own_bytes + seconds * self.quota.own_bytes_per_second
        self._own_bytes, self._own_bytes_at = max(0, own), now
        return own >= 0 or self.quota.lend_bytes(-own, now)

    # What waits for it.

    def pass_on(self, sender: bytes, frame: bytes) -> None:
        self.was_spoken_to = True
        if self._backlog is None:
            if self.is_open and not self._transport.is_closing():
                self._transport.write(frame)
        elif self.is_open:
            self._backlog.add(sender, frame)
            if self._backlog.size > self._max_queued:
                self._relieve(self._backlog)

    def notify(self, kind: str, frame: bytes) -> None:
        """Others decide how often these come, so only the latest of a kind may wait."""
        if self._backlog is None:
            self.write(frame)
        else:
            self._backlog.add_notice(kind, frame)

    async def caught_up(self) -> None:
        """Returns when little waits to be sent, or the socket has closed."""
        # An event would cost every socket memory, for the few that ever wait.
        while self.is_open and self._blocked_at is not None:  # noqa: ASYNC110
            await asyncio.sleep(0.05)

    def pause_writing(self) -> None:
        self._blocked_at = time.monotonic()
        if self._backlog is None:
            self._backlog = Backlog(self._blocked_at)

    def resume_writing(self) -> None:
        self._blocked_at = None
        asyncio.get_running_loop().call_soon(self.guarded, self._catch_up)

    def close(self, code: Close, detail: str = "") -> None:
        # A host's last words come before the close of its room.
        while self._backlog and code is Close.ROOM_CLOSED:
            self.write(self._backlog.pop())
        self._backlog = None
        super().close(code, detail)

    def _catch_up(self) -> None:
        while self._backlog and self._blocked_at is None:
            self.write(self._backlog.pop())
        if self._blocked_at is None:
            self._backlog = None

    def _relieve(self, backlog: Backlog) -> None:
        # Not at once: this may be inside a loop over the room, which closing would change.
        asyncio.get_running_loop().call_soon(self.guarded, self.on_flood, backlog.drop_heaviest())

    # Whether it lives.

    def check_time(self, now: float) -> None:
        """Stands in for every timer that a socket would have."""
        backlog = self._backlog
        if backlog and backlog.size > MAX_FRAME_BYTES and now - backlog.since > _BACKLOG_SECONDS:
            self._relieve(backlog)
        if self._blocked_at is not None and now - self._blocked_at > SILENT_AFTER:
            self.close(Close.SLOW_READER)
        elif self._pinged_at > self._heard_at:
            # Counted from the ping, so a relay that was itself held up still asks before it closes.
            if now - self._pinged_at > SILENT_AFTER - PING_AFTER:
                self.close(Close.SILENT)
        elif now - self._heard_at > PING_AFTER:
            self._pinged_at = now
            self.write(_PING)
