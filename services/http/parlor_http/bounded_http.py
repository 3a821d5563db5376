"""uvicorn's HTTP, with a bound on all that a client can make it hold.

Left alone, uvicorn keeps headers of any size, parses pipelined requests as fast as they come, and
waits for ever on a client that neither sends nor reads. Here it is fed the head of one request at
a time. No route takes a body, so it never sees one.
"""

import asyncio
import logging
import time
from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from prometheus_client import Counter
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from parlor_http.connections import ConnectionCounter, Slot
from parlor_http.handshake import ClientInfo, Handshake
from parlor_http.warnings import ThrottledWarnings

Upgrade = Callable[[ClientInfo, Slot], asyncio.Protocol]

MOST_HEAD_BYTES = 64 * 1024
MOST_URL_BYTES = 8 * 1024
MOST_HEADERS = 200
REQUEST_SECONDS = 10
STALL_SECONDS = 30
"""How long a response may make no progress at all."""

_CHECK_SECONDS = 2
_END_OF_HEAD = b"\r\n\r\n"
_MOST_IGNORED = 1024 * 1024

_warnings = ThrottledWarnings(logging.getLogger("parlor.http"))
_DROPS = Counter("parlor_http_drops", "Connections that a limit on HTTP ended.", ["reason"])
for _reason in ("malformed", "too_large", "no_request", "stalled", "too_many_connections"):
    _DROPS.labels(_reason)


class BoundedHttp(HttpToolsProtocol):
    _slot: Slot | None = None
    _timer: asyncio.TimerHandle | None = None

    def __init__(
        self, counter: ConnectionCounter, upgrade: Upgrade | None, **uvicorn_state: Any
    ) -> None:
        super().__init__(**uvicorn_state)
        self._counter, self._upgrade = counter, upgrade
        self._unfed = bytearray()
        self._head_size = 0
        self._head_end = b""
        """The last bytes of the head so far, since its end may come in pieces."""
        self._refusal = HTTPStatus.BAD_REQUEST
        self._answering = self._resting = False
        self._ignored: int | None = None
        """Counts what still comes when no further request will be read."""
        self._unsent = 0
        self._deadline = time.monotonic() + REQUEST_SECONDS

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._peer = self.client[0] if self.client else "unknown"
        self._slot = self._counter.admit(self._peer, time.monotonic())
        if self._slot:
            self._slot.idle(self._crowded_out)
            self._timer = self.loop.call_later(_CHECK_SECONDS, self._check_deadline)
        else:
            self._crowded_out()

    def connection_lost(self, exc: Exception | None) -> None:
        if slot := self._let_go():
            slot.release()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self._ignored is None:
            self._unfed += data
            self._feed()
        else:
            self._ignored += len(data)
            if self._ignored > _MOST_IGNORED:
                self.transport.pause_reading()

    def resume_writing(self) -> None:
        super().resume_writing()
        self._deadline = time.monotonic() + STALL_SECONDS
        self.loop.call_soon(self._feed)

    def _feed(self) -> None:
        if self.transport.is_closing() or self._ignored is not None:
            return
        ready = not (self._answering or self._resting or self.flow.write_paused)
        if ready and self._slot and (piece := self._rest_of_head()):
            super().data_received(piece)
        if not self._slot or self._ignored is not None:
            return
        if self._head_size > MOST_HEAD_BYTES:
            self._refuse(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE)
        elif not self._slot.hold(self._head_size + len(self._unfed)):
            self._drop("too_large")
        elif self._unfed:
            self.transport.pause_reading()
        else:
            self.transport.resume_reading()

    def _rest_of_head(self) -> bytes:
        """Takes bytes up to the end of a head, or one past the most that a head may have."""
        if not self._head_end:
            blank = len(self._unfed) - len(self._unfed.lstrip(b"\r\n"))
            self._head_size += blank
            del self._unfed[:blank]
        room = max(0, MOST_HEAD_BYTES - self._head_size)
        end = (self._head_end + self._unfed[:room]).find(_END_OF_HEAD)
        if end < 0 and len(self._unfed) > room:
            # What fits is still parsed, which tells a long URL from long headers.
            self._head_size += 1
        size = room if end < 0 else end + len(_END_OF_HEAD) - len(self._head_end)
        piece = bytes(self._unfed[:size])
        del self._unfed[:size]
        self._head_size += len(piece)
        self._head_end = (self._head_end + piece)[-3:] if end < 0 else b""
        return piece

    # What the parser calls. It turns an exception into a call of `send_400_response`.

    def on_url(self, url: bytes) -> None:
        super().on_url(url)
        if len(self.url) > MOST_URL_BYTES:
            self._refusal = HTTPStatus.REQUEST_URI_TOO_LONG
            raise ValueError

    def on_header(self, name: bytes, value: bytes) -> None:
        super().on_header(name, value)
        if len(self.headers) > MOST_HEADERS:
            self._refusal = HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE
            raise ValueError

    def on_headers_complete(self) -> None:
        super().on_headers_complete()
        assert self._slot
        self._slot.busy()
        self._answering, self._head_size = True, 0
        self._deadline = time.monotonic() + STALL_SECONDS
        if not (self.parser.should_upgrade() and self._should_upgrade()):
            has_body = any(
                name == b"transfer-encoding" or (name == b"content-length" and value != b"0")
                for name, value in self.headers
            )
            if has_body or self.parser.should_upgrade():
                self.cycle.keep_alive = False
                self._ignore_the_rest()

    # What uvicorn calls.

    def on_response_complete(self) -> None:
        super().on_response_complete()
        self._answering = False
        if not self._slot:
            return
        now = time.monotonic()
        if not self.transport.get_write_buffer_size():
            self._deadline = now + REQUEST_SECONDS
            self._slot.idle(self._crowded_out)
        self._resting = True
        self.loop.call_later(self._slot.pause_after_request(now), self._rested)

    def send_400_response(self, msg: str) -> None:
        if self.cycle:
            # The parser finds some faults only after uvicorn has started on an answer.
            self.cycle.disconnected, self.cycle.waiting_for_100_continue = True, False
        self._refuse(self._refusal)

    def _should_upgrade_to_ws(self) -> bool:
        return self._upgrade is not None

    def handle_websocket_upgrade(self) -> None:
        handshake = Handshake(self.scope["method"], self.url, self.headers)
        if not handshake.accepted:
            self._say_last(handshake.response)
            return
        slot, early_frames = self._let_go(), bytes(self._unfed)
        assert slot
        assert self._upgrade
        slot.hold(0)
        self.connections.discard(self)
        websocket = self._upgrade(handshake.client_info(self._peer), slot)
        # First this, so that it is the WebSocket that hears if the answer fills the buffer.
        self.transport.set_protocol(websocket)
        self.transport.write(handshake.response)
        self.transport.resume_reading()
        websocket.connection_made(self.transport)
        if early_frames:
            websocket.data_received(early_frames)
        # Parser and protocol refer to each other; this frees them without the collector.
        self.parser = None  # type: ignore[assignment]

    def _rested(self) -> None:
        self._resting = False
        self._feed()

    def _refuse(self, status: HTTPStatus) -> None:
        _DROPS.labels("malformed" if status == HTTPStatus.BAD_REQUEST else "too_large").inc()
        head = f"HTTP/1.1 {status.value} {status.phrase}\r\ncontent-length: 0\r\nconnection: close"
        self._say_last(head.encode() + _END_OF_HEAD)

    def _say_last(self, response: bytes) -> None:
        """Closing on a client that still sends would reset the connection, and lose the answer."""
        self._ignore_the_rest()
        self.transport.write(response)
        self.transport.write_eof()
        if self._timer:
            self._timer.cancel()
            self._timer = self.loop.call_later(_CHECK_SECONDS, self.transport.abort)

    def _ignore_the_rest(self) -> None:
        self._ignored = 0
        self._unfed.clear()
        self.transport.resume_reading()

    def _check_deadline(self) -> None:
        now, unsent = time.monotonic(), self.transport.get_write_buffer_size()
        if unsent and unsent != self._unsent:
            self._deadline = now + STALL_SECONDS
        self._unsent = unsent
        if now < self._deadline:
            self._timer = self.loop.call_later(_CHECK_SECONDS, self._check_deadline)
        else:
            self._drop("stalled" if unsent else "no_request")

    def _crowded_out(self) -> None:
        fields = {"address": self._peer, "setting": "--max-sockets-per-address, --max-sockets"}
        _warnings.warn("crowded", "dropped one of too many connections", **fields)
        self._drop("too_many_connections")

    def _drop(self, reason: str) -> None:
        _DROPS.labels(reason).inc()
        self.transport.abort()

    def _let_go(self) -> Slot | None:
        if self._timer:
            self._timer.cancel()
        slot, self._slot, self._timer = self._slot, None, None
        return slot
