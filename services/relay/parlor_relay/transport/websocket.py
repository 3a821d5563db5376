"""A WebSocket with callbacks and writes that never wait, so it needs no task and no queue.

It takes over a transport whose handshake is done. The parsing is the websockets library's, but
for one short cut: see `_lone_message`.
"""

import asyncio
import logging
import struct
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TypeVarTuple, cast

from websockets.exceptions import PayloadTooBig
from websockets.frames import BINARY, CLOSE, CONT, PING, PONG, TEXT, Frame
from websockets.frames import apply_mask as _unmask  # type: ignore[attr-defined]
from websockets.protocol import SERVER, Protocol

from parlor_protocol import from_relay
from parlor_protocol.closes import Close
from parlor_relay import faults

Arguments = TypeVarTuple("Arguments")

_CLOSING_SECONDS = 2
_SMALL = 1024
"""No limit on the size of a message is lower."""
_SLICE = 2048
"""Parsed at a time, so that a flood is cut off without being read to its end."""
_MOST_UNSENT = 16 * 1024
"""More than this in the transport, and `pause_writing` is called."""

_log = logging.getLogger("websockets.server")
_short_header = struct.Struct("!BB").pack
_medium_header = struct.Struct("!BBH").pack
_long_header = struct.Struct("!BBQ").pack


def framed(payload: bytes, opcode: int = BINARY) -> bytes:
    """A whole frame, for `WebSocket.write`. A server masks nothing, so receivers can share it."""
    size = len(payload)
    if size < 126:
        return _short_header(0x80 | opcode, size) + payload
    if size < 0x10000:
        return _medium_header(0x80 | opcode, 126, size) + payload
    return _long_header(0x80 | opcode, 127, size) + payload


def framed_message(message: from_relay.Message) -> bytes:
    return framed(from_relay.encode(message).encode(), TEXT)


def _lone_message(data: bytes) -> bytes | None:
    """The payload, if `data` is exactly one small, whole, masked binary frame, as most reads are.

    There is one right header for each size, so this compares and does not parse.
    """
    size = len(data)
    if 6 <= size < 6 + 126:
        header = _short_header(0x80 | BINARY, 0x80 | size - 6)
    elif 8 + 126 <= size <= _SMALL:
        header = _medium_header(0x80 | BINARY, 0x80 | 126, size - 8)
    else:
        return None
    if not data.startswith(header):
        return None
    end = len(header) + 4
    return _unmask(data[end:], data[end - 4 : end])


def _least_size_on_wire(frame: Frame) -> int:
    size = len(frame.data)
    return size + (6 if size < 126 else 8 if size < 0x10000 else 14)


class WebSocket(asyncio.Protocol, ABC):
    __slots__ = ("_abort", "_fragments", "_parser", "_transport", "_unparsed", "is_open")

    def __init__(self, max_message: int) -> None:
        self._parser: Protocol | None = Protocol(SERVER, max_size=max_message, logger=_log)
        self._unparsed = 0  # Never 0 while the parser is in the middle of a frame.
        self._fragments: tuple[int, bytearray] | None = None
        self._abort: asyncio.TimerHandle | None = None
        self.is_open = False

    @abstractmethod
    def on_open(self) -> None: ...

    @abstractmethod
    def may_receive(self, size: int) -> bool:
        """Asked for every frame, fragments and WebSocket's own pings included."""

    @abstractmethod
    def on_text(self, data: bytes) -> None: ...

    @abstractmethod
    def on_binary(self, data: bytes) -> None: ...

    @abstractmethod
    def on_close(self, reason: Close | None) -> None:
        """Called once, as soon as closing begins. `reason` is None if it was not our doing."""

    @abstractmethod
    def on_gone(self) -> None:
        """The connection has ended."""

    def write(self, frame: bytes) -> None:
        if self.is_open and not self._transport.is_closing():
            self._transport.write(frame)

    def close(self, code: Close, detail: str = "") -> None:
        if not self.is_open:
            return
        reason = f"{code.name.lower()}: {detail}" if detail else code.name.lower()
        self.write(framed(struct.pack("!H", code) + reason.encode("ascii", "replace")[:123], CLOSE))
        # Hanging up before the peer answers could reset the connection and lose the code.
        self._abort = asyncio.get_running_loop().call_later(_CLOSING_SECONDS, self._transport.abort)
        self._closing(code)

    def guarded(self, work: Callable[[*Arguments], object], *arguments: *Arguments) -> None:
        """Does work for this socket, which alone pays if that raises. Its client comes back."""
        try:
            work(*arguments)
        except Exception as error:
            faults.report(error)
            # Not `close`, which would run more of our code in the middle of the caller's.
            self._transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(high=_MOST_UNSENT)
        self.is_open = True
        self.guarded(self.on_open)

    def data_received(self, data: bytes) -> None:
        self.guarded(self._receive, data)

    def _receive(self, data: bytes) -> None:
        between_messages = self.is_open and not self._unparsed and not self._fragments
        if between_messages and (message := _lone_message(data)) is not None:
            if self.may_receive(len(message)):
                self.on_binary(message)
            else:
                self._cut_off()
            return
        for start in range(0, len(data), _SLICE):
            if not self._parser or self._transport.is_closing():
                return
            self._parse(self._parser, data[start : start + _SLICE])

    def eof_received(self) -> None:
        self._hang_up()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._abort:
            self._abort.cancel()
        self._stop_parsing()
        self._closing(None)
        self.on_gone()

    def _parse(self, parser: Protocol, data: bytes) -> None:
        self._unparsed += len(data)
        parser.receive_data(data)
        for event in parser.events_received():
            if isinstance(event, Frame) and self.may_receive(len(event.data)):
                self._unparsed -= _least_size_on_wire(event)
                self._handle(event)
            else:
                self._cut_off()
                return
        if parser.writes:
            # Its pongs and closes are sent by us instead, which keeps them in order with the rest.
            parser.writes.clear()
        if parser.parser_exc:
            self._fail(parser.parser_exc)

    def _handle(self, frame: Frame) -> None:
        if frame.opcode is CLOSE:
            self.write(framed(bytes(frame.data[:2]), CLOSE))
            self._hang_up()
        elif frame.opcode is PING:
            self.write(framed(bytes(frame.data), PONG))
        elif self.is_open and frame.opcode in (TEXT, BINARY, CONT):
            opcode, message = self._fragments or (frame.opcode, bytearray())
            message += frame.data
            self._fragments = None if frame.fin else (opcode, message)
            if frame.fin:
                (self.on_text if opcode == TEXT else self.on_binary)(bytes(message))

    def _cut_off(self) -> None:
        self.close(Close.TOO_FAST)
        self._stop_parsing()

    def _fail(self, error: Exception) -> None:
        if isinstance(error, PayloadTooBig):
            self.close(Close.FRAME_TOO_BIG)
        elif self.is_open:
            self.close(Close.BAD_MESSAGE, "not a WebSocket frame")
        else:
            self._hang_up()
        self._stop_parsing()

    def _stop_parsing(self) -> None:
        if self._parser:
            # Parser and generator refer to each other; this frees them without the collector.
            self._parser.parser.close()
            self._parser.parser_exc = None
            self._parser = self._fragments = None
            # The peer's answer to our close can no longer be seen, so have it hang up instead.
            if self._abort and not self._transport.is_closing():
                self._transport.write_eof()

    def _hang_up(self) -> None:
        # close() would wait for ever on a peer that does not read.
        if self._transport.get_write_buffer_size() and not self._abort:
            loop = asyncio.get_running_loop()
            self._abort = loop.call_later(_CLOSING_SECONDS, self._transport.abort)
        self._transport.close()
        self._closing(None)

    def _closing(self, reason: Close | None) -> None:
        if self.is_open:
            self.is_open = False
            self.guarded(self.on_close, reason)
