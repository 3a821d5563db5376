"""Answers a `Collect`. A small hello can ask for megabytes, so its address pays for each."""

import asyncio
import time

from parlor_protocol import from_relay
from parlor_protocol.closes import Close
from parlor_protocol.from_client import Collect
from parlor_relay import metrics
from parlor_relay.connection import Connection
from parlor_relay.mailboxes import formats
from parlor_relay.mailboxes.places import mailboxes_of
from parlor_relay.mailboxes.push.pushes import Pushes
from parlor_relay.mailboxes.stores.interface import LOOKUP_BYTES, RefusedError, Store, StoreError
from parlor_relay.mailboxes.tasks import Tasks
from parlor_relay.transport.websocket import framed_message

_MOST_UNDER_WAY = 32
"""So no more than these are ahead of a write, or are read before their address has paid."""


class Reads:
    def __init__(self, store: Store, pushes: Pushes) -> None:
        self._store, self._pushes = store, pushes
        self._turns = asyncio.Semaphore(_MOST_UNDER_WAY)
        self.tasks = Tasks()

    def take(self, connection: Connection, request: Collect) -> None:
        task = self.tasks.start(self._collect(connection, request))
        # This finds the socket still open only after a fault.
        task.add_done_callback(lambda _: connection.close(Close.UNAVAILABLE))

    async def _collect(self, connection: Connection, request: Collect) -> None:
        try:
            if not connection.quota.hellos.take(1, time.monotonic()):
                raise RefusedError("too_fast")
            # One room at a time, so that a slow reader makes the relay hold no more than one.
            overflows = request.overflows or [None] * len(request.rooms)
            for room, overflow in dict(zip(request.rooms, overflows, strict=True)).items():
                await self._send_letters(connection, room, overflow)
                await connection.caught_up()
                if not connection.is_open:
                    return
            collected = from_relay.Collected(await self._pushes.public_key())
        except RefusedError:
            outcome, code = "too_fast", Close.TOO_FAST
        except StoreError:
            outcome, code = "unavailable", Close.UNAVAILABLE
        else:
            outcome, code = "done", Close.LEFT
            connection.write(framed_message(collected))
        metrics.MAILBOX_REQUESTS.labels("collect", outcome).inc()
        connection.close(code)

    async def _send_letters(self, connection: Connection, room: str, overflow: str | None) -> None:
        bucket, values = connection.quota.reads, dict[str, bytes]()
        async with self._turns:
            for mailbox in mailboxes_of(room, overflow):
                if not bucket.take(LOOKUP_BYTES, time.monotonic()):
                    raise RefusedError("too_fast")
                values = await self._store.letters(mailbox) | values
            letters = formats.unpack_letters(room, values, time.time())
            frames = b"".join(framed_message(letter) for letter in letters)
            bucket.spend(len(frames), time.monotonic())
        if frames:
            connection.write(frames)
