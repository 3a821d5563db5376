"""Rooms in Redis, changed by scripts, and frames between relays by pub/sub.

Whatever goes wrong has one remedy: connect again under a new relay id, register this relay's
members under it, and have their rooms resync.
"""

import asyncio
import contextlib
import itertools
import logging
import random
import secrets
import time
from collections import deque
from collections.abc import Callable, Iterable
from typing import Any

from redis.asyncio.connection import AbstractConnection

from parlor_protocol.closes import Close
from parlor_relay import faults, metrics
from parlor_relay.backends.interface import Listener, Outcome, TrialMatch
from parlor_relay.backends.redis.cluster.lanes import Lanes
from parlor_relay.backends.redis.cluster.shards import Shards
from parlor_relay.backends.redis.cluster.topology import Topology
from parlor_relay.backends.redis.connections import FAILURES, ask
from parlor_relay.backends.redis.dialer import Dialer
from parlor_relay.backends.redis.health import Health, explain
from parlor_relay.backends.redis.names import PROCESS_DIGITS, Key, keys_of, named_by, trial_key
from parlor_relay.backends.redis.pubsub import Inboxes, PubSub
from parlor_relay.backends.redis.scripts import Scripts
from parlor_relay.redis_url import RedisUrl
from parlor_relay.rooms import MemberRecord, ReserveRequest, RoomRecord, RoomRequest
from parlor_relay.transport.redis_pipeline import Handler, Pipeline

log = logging.getLogger("parlor.relay.redis")

_SETTLING_SECONDS = 3
"""After Redis has forgotten, a name that is missing may be one that its relay is putting back."""
_RESTORES_AT_ONCE = 200
_RESTORING_SECONDS = 60
"""After an outage, how long other relays may take to put their rooms back."""
_MOST_WAITING = 50_000


class RedisBackend:
    relay_id = ""
    available = ever_available = False
    _listener: Listener
    _pubsub: PubSub
    _scripts: Scripts

    def __init__(self, url: RedisUrl, prefix: str, empty_room_seconds: int) -> None:
        self._url = url
        self.dialer = Dialer(url, prefix)
        self._process, self._connections = secrets.token_hex(PROCESS_DIGITS // 2), itertools.count()
        self._inboxes = Inboxes(self.dialer.names)
        self._empty_room_seconds = empty_room_seconds
        self._pipeline: Pipeline | None = None
        self._epoch: bytes | None = None
        self._settled_at = 0.0
        self._restoring_until = 0.0
        self._health = Health()
        self._unanswered: deque[Callable[[Outcome | TrialMatch], None]] = deque()
        self._unconfirmed_closes: dict[str, MemberRecord] = {}

    def enter(self, request: RoomRequest, done: Callable[[Outcome | TrialMatch], None]) -> None:
        if self._pipeline and self._pipeline.waiting < _MOST_WAITING:
            self._change("enter", request, *named_by(request), then=self._answered)
            self._unanswered.append(done)
        else:
            asyncio.get_running_loop().call_soon(done, "unavailable")

    def _answered(self, reply: bytes) -> None:
        outcome, *details = reply.decode().split()
        if outcome == "redis_full":
            self._health.refused_a_room()
            outcome = "unavailable"
        elif outcome == "no_such_room" and time.monotonic() < self._settled_at:
            outcome = "unavailable"
        self._unanswered.popleft()(TrialMatch(*details) if outcome == "trial" else outcome)

    def require_trials(self, proposed: RoomRecord) -> None:
        self._change("require_trials", proposed, trial_key(proposed))

    def depart(self, member: MemberRecord, for_good: bool, note: bool) -> None:
        request = {"member": member, "for_good": for_good, "note": note}
        self._change("depart", request, ("member", member.id))

    def reserve(self, member: MemberRecord, wanted: ReserveRequest) -> None:
        self._change("reserve", {"member": member, "wanted": wanted}, ("member", member.id))

    def close(self, room_id: str, host: MemberRecord, note: bool = False) -> None:
        def confirmed(reply: object) -> None:
            self._unconfirmed_closes.pop(room_id, None)

        # Restoring cannot convey that a room has gone, so this is repeated until Redis has it.
        self._unconfirmed_closes[room_id] = host
        after_outage = not self.available or time.monotonic() < self._restoring_until
        request = {"room": room_id, "host": host, "note": note, "after_outage": after_outage}
        self._change("close", request, ("room", room_id), ("member", host.id), then=confirmed)
        if not self.available:
            soon = asyncio.get_running_loop().call_soon
            soon(self._listener.room_ended, room_id, Close.ROOM_CLOSED)

    def settle(self, done: Callable[[], None]) -> None:
        if self._pipeline and self.available:
            self._unanswered.append(lambda outcome: done())
            self._pipeline.call_in_turn("PING", then=self._answered)
        else:
            asyncio.get_running_loop().call_soon(done)

    def refresh(self, room_ids: Iterable[str]) -> None:
        for room_id in room_ids:
            self._change("refresh", room_id, ("room", room_id))

    def send(self, relay: str, room_id: bytes, receiver: bytes, frame: bytes) -> None:
        self._pubsub.send(relay, room_id, receiver, frame)

    def report_flood(self, relay: str, room_id: bytes, sender: bytes) -> None:
        self._pubsub.report_flood(relay, room_id, sender)

    def _change(
        self, operation: str, request: object, *keys: Key, then: Handler | None = None
    ) -> None:
        if self._pipeline:
            self._pubsub.flush()  # A member's last words must not be overtaken by its leaving.
            self._pipeline.call_in_turn(*self._scripts.change(operation, request, keys), then=then)

    async def run(self, listener: Listener) -> None:
        self._listener = listener
        self._pubsub = PubSub(self._inboxes, listener)
        async with contextlib.aclosing(self.dialer), asyncio.TaskGroup() as group:
            await self._stay_connected(group)

    async def _stay_connected(self, group: asyncio.TaskGroup) -> None:
        last_problem, last_logged = "", 0.0
        while True:
            try:
                async with self.dialer.connect() as connection:
                    if self.dialer.topology and self._pubsub.carrier is self._inboxes:
                        self._use_lanes(self.dialer.topology, group)
                    problem = await self._work(connection)
            except FAILURES as error:
                problem = str(error) or type(error).__name__
            except Exception as error:
                faults.report(error)
                problem = "an internal error"
            with faults.contained():
                self._pubsub.finish_endings()
            was_available, self.available = self.available, False
            while self._unanswered:
                with faults.contained():
                    self._unanswered.popleft()("unavailable")
            if was_available:
                with faults.contained():
                    self._announce_loss()
            if was_available or problem != last_problem or time.monotonic() > last_logged + 60:
                last_problem, last_logged = problem, time.monotonic()
                fields = {"redis": str(self._url), "cause": self._url.redact(problem)}
                log.warning(explain(problem), extra=fields)
            await asyncio.sleep(0.05 if was_available else random.uniform(0.2, 0.6))

    def _announce_loss(self) -> None:
        metrics.REDIS_LOSSES.inc()
        self._listener.backend_lost()
        for room_id in self._unconfirmed_closes:
            self._listener.room_ended(room_id, Close.ROOM_CLOSED)

    def _use_lanes(self, topology: Topology, group: asyncio.TaskGroup) -> None:
        """They have connections of their own, so frames pass while the rooms' shard is away."""
        shards = Shards(self._url, topology, self.dialer.names, self._process)
        self._pubsub.carrier = lanes = Lanes(shards, self._process, self._pubsub.receive)
        group.create_task(faults.keep_running(lanes.run))

    async def _work(self, connection: AbstractConnection) -> str:
        """Uses a connection for as long as it is good, and returns what went wrong."""
        names, relay_id = self.dialer.names, f"{self._process}{next(self._connections):04x}"
        self._scripts = await Scripts.load(connection, names, relay_id, self._empty_room_seconds)
        await ask(connection, names.subscribe, names.key("inbox", relay_id))
        epoch, _ = await ask(connection, *self._scripts.lease("take", self.relay_id))
        former_id, self.relay_id = self.relay_id, relay_id
        self._pipeline = pipeline = Pipeline(connection, self._pubsub.receive)
        self._inboxes.use(pipeline)
        renew = self._scripts.lease("renew")
        try:
            async with asyncio.TaskGroup() as group:
                tasks = [
                    group.create_task(self._health.watch(pipeline)),
                    group.create_task(self._restore(pipeline, epoch, former_id)),
                ]
                if self._url.service:
                    tasks.append(group.create_task(self._follow_sentinels(pipeline)))
                problem = await pipeline.beat_until_broken(renew, self._lease_renewed)
                for task in tasks:
                    task.cancel()
            return problem
        finally:
            # On the way out, this spares the other relays the wait for the lease to lapse.
            pipeline.call("ZREM", names.relays, relay_id)
            self._pipeline = None
            self._inboxes.use(None)

    async def _restore(self, pipeline: Pipeline, epoch: bytes, former_id: str) -> None:
        def restored(reply: bytes) -> None:
            metrics.ROOMS_RESTORED.inc(reply == b"created")

        for room_id, host in list(self._unconfirmed_closes.items()):
            self.close(room_id, host)
        # In the same epoch, a room that is missing was closed meanwhile, and must stay so.
        forgotten = self._epoch not in (None, epoch)
        for count, room in enumerate(self._listener.own_rooms(), start=1):
            request = {"room": room, "may_create": forgotten}
            self._change("restore", request, *keys_of(room), then=restored)
            if count % _RESTORES_AT_ONCE == 0:
                await pipeline.settled()
        # Whoever is still listed under the former id has gone since.
        pipeline.call_in_turn("ZREM", self.dialer.names.relays, former_id)
        await pipeline.settled()
        if forgotten:
            self._settled_at = time.monotonic() + _SETTLING_SECONDS
        if self.ever_available:
            self._restoring_until = time.monotonic() + _RESTORING_SECONDS
        self._epoch = epoch
        self.available = self.ever_available = True
        self._listener.backend_back()
        facts = {"redis": str(self._url), "relay": self.relay_id, "had_forgotten": forgotten}
        log.info("Redis is available", extra=facts)

    def _lease_renewed(self, reply: Any, seconds: float) -> None:
        metrics.REDIS_ROUND_TRIP.observe(seconds)
        self._inboxes.figures.note_ping(seconds)
        alive = {relay.decode() for relay in reply[1]}
        self._pubsub.carrier.relays_alive(alive)
        if self.available:
            self._listener.relays_alive(alive)

    async def _follow_sentinels(self, pipeline: Pipeline) -> None:
        await self.dialer.primary_moved()
        pipeline.fail("the sentinels have chosen another primary")
