"""What relays send to each other, and what the scripts publish to their inboxes."""

import asyncio
import json
import random
import time
from typing import Protocol

from parlor_protocol.closes import Close
from parlor_relay import metrics
from parlor_relay.backends.interface import Listener
from parlor_relay.backends.redis import formats
from parlor_relay.backends.redis.names import Names
from parlor_relay.metrics import TRAFFIC
from parlor_relay.transport.redis_pipeline import Pipeline

_SHARE_OF_BATCHES_TIMED = 0.1
_LAST_WORDS_SECONDS = 0.5
"""How long the end of a room waits for frames that it may have overtaken."""


class Carrier(Protocol):
    """The way from this relay to the others: `Inboxes`, or in a cluster `Lanes`."""

    is_ordered_with_news: bool
    """Whether a frame and the news of a room arrive in the order in which they were sent."""

    def pipeline_to(self, relay: str) -> Pipeline | None: ...

    def publish(self, relay: str, message: bytes, frames: int) -> None: ...

    def relays_alive(self, relays: set[str]) -> None: ...


class Inboxes:
    """With a single Redis, frames take the same connection and channel as the news."""

    is_ordered_with_news = True

    def __init__(self, names: Names) -> None:
        self._inbox = names.key("inbox", "")
        self._pipeline: Pipeline | None = None
        (self.figures,) = metrics.SHARDS.resize(1)
        self.figures.holds_rooms = True

    def use(self, pipeline: Pipeline | None) -> None:
        self._pipeline, self.figures.up = pipeline, pipeline is not None

    def pipeline_to(self, relay: str) -> Pipeline | None:
        return self._pipeline

    def publish(self, relay: str, message: bytes, frames: int) -> None:
        if self._pipeline:
            self.figures.messages += frames
            self._pipeline.call("PUBLISH", self._inbox + relay, message)

    def relays_alive(self, relays: set[str]) -> None:
        """There is only one way to them."""


class PubSub:
    def __init__(self, carrier: Carrier, listener: Listener) -> None:
        self.carrier, self._listener = carrier, listener
        self._outbox: dict[str, list[bytes]] = {}
        self._ending: dict[str, tuple[Close, asyncio.TimerHandle]] = {}

    def send(self, relay: str, room_id: bytes, receiver: bytes, frame: bytes) -> None:
        batch = self._outbox.get(relay)
        if batch is None:
            pipeline = self.carrier.pipeline_to(relay)
            if pipeline is None:
                TRAFFIC.redis_down += 1
                return
            if pipeline.congested:
                # Members repeat what matters. Losing the link would cost every room a resync.
                TRAFFIC.redis_behind += 1
                return
            if not self._outbox:
                asyncio.get_running_loop().call_soon(self.flush)
            batch = self._outbox[relay] = [formats.batch_header.pack(formats.BATCH, time.time())]
        batch += formats.frame_header.pack(room_id, receiver, len(frame)), frame

    def flush(self) -> None:
        """What one turn of the event loop has for a relay goes as one message."""
        outbox, self._outbox = self._outbox, {}
        for relay, batch in outbox.items():
            self.carrier.publish(relay, b"".join(batch), len(batch) // 2)

    def report_flood(self, relay: str, room_id: bytes, sender: bytes) -> None:
        report = formats.dump({"flooded": room_id.hex(), "by": sender.hex()})
        self.carrier.publish(relay, report.encode(), 0)

    def receive(self, message: bytes) -> None:
        if message.startswith(formats.BATCH):
            deliver = self._listener.deliver
            for room_id, receiver, frame in formats.unpack_batch(message):
                deliver(room_id, receiver, frame)
            if random.random() < _SHARE_OF_BATCHES_TIMED:
                _, read_at = formats.batch_header.unpack_from(message)
                metrics.FORWARD.observe(max(0, time.time() - read_at))
            return
        news = json.loads(message)
        if "room" in news:
            self._end_now(news["room"]["id"])  # Its host has made it anew.
            self._listener.room_changed(formats.read_room(news["room"]), news["resync"])
        elif "ended" in news:
            self._end(news["ended"], Close[news["reason"].upper()])
        elif "flooded" in news:
            self._listener.flooded(bytes.fromhex(news["flooded"]), bytes.fromhex(news["by"]))

    def finish_endings(self) -> None:
        for room_id in list(self._ending):
            self._end_now(room_id)

    def _end(self, room_id: str, reason: Close) -> None:
        if self.carrier.is_ordered_with_news:
            self._listener.room_ended(room_id, reason)
        elif room_id not in self._ending:
            later = asyncio.get_running_loop().call_later
            self._ending[room_id] = reason, later(_LAST_WORDS_SECONDS, self._end_now, room_id)

    def _end_now(self, room_id: str) -> None:
        if room_id in self._ending:
            reason, timer = self._ending.pop(room_id)
            timer.cancel()
            self._listener.room_ended(room_id, reason)
