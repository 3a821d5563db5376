"""A relay as a server process runs it: its back end, its HTTP routes and its drain."""

import asyncio
import contextlib
import logging
import time

from prometheus_client import REGISTRY
from starlette import routing
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from parlor_http.connections import Slot
from parlor_http.handshake import PATH, ClientInfo
from parlor_protocol.closes import Close
from parlor_relay import faults, metrics
from parlor_relay.admission.hellos import Hellos
from parlor_relay.admission.sockets import SWEEPS_A_SECOND, Sockets
from parlor_relay.backends.interface import Backend
from parlor_relay.backends.memory import MemoryBackend
from parlor_relay.backends.redis.backend import RedisBackend
from parlor_relay.client_socket import ClientSocket, Relay
from parlor_relay.mailboxes.service import Mailboxes
from parlor_relay.mailboxes.stores.interface import Store
from parlor_relay.mailboxes.stores.redis import RedisStore
from parlor_relay.mailboxes.stores.sqlite import SqliteStore
from parlor_relay.router import Router
from parlor_relay.settings import Settings

log = logging.getLogger("parlor.relay")

_NOTICE_SHARE = 0.2
"""The start of a drain, in which load balancers notice and nobody is moved yet."""
_LAST_CLOSES = 1
"""Seconds that the last sockets get to answer their close."""


class Service:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._backend: Backend
        store: Store
        if settings.redis_url:
            self._backend = RedisBackend(
                settings.redis_url, settings.redis_prefix, settings.empty_room_seconds
            )
            store = RedisStore(settings.redis_url, self._backend.dialer, settings.max_mailbox_bytes)
        else:
            self._backend = MemoryBackend(settings.empty_room_seconds)
            store = SqliteStore(settings.data_dir, settings.max_mailbox_bytes)
        self._mailboxes = Mailboxes(settings, store)
        self._router = Router(self._backend, spectator_rate=2 * settings.max_messages_per_second)
        self._sockets = Sockets(settings, time.monotonic())
        self._hellos = Hellos(settings, self._backend, self._router)
        self._relay = Relay(
            settings, self._backend, self._sockets, self._hellos, self._router, self._mailboxes
        )

    def export_metrics(self) -> None:
        """Makes this the relay that the process's gauges describe."""
        if self.settings.redis_url:
            metrics.REDIS_UP.set_function(lambda: self._backend.available)
            REGISTRY.register(metrics.REDIS_UP)
        metrics.SOCKETS.set_function(self._sockets.count_open)
        metrics.MAX_SOCKETS.set(self.settings.max_sockets)
        metrics.ROOMS.set_function(self._router.count_rooms)
        metrics.MATCH_WAITING.set_function(self._router.count_waiting)
        metrics.DRAINING.set_function(lambda: self._sockets.draining)
        metrics.MAILBOX_BYTES.set_function(lambda: self._mailboxes.store.used_bytes)
        metrics.MAILBOX_FULLNESS.set_function(lambda: self._mailboxes.store.fullness)

    def websocket(self, client: ClientInfo, slot: Slot) -> asyncio.Protocol:
        """Takes over a connection after its handshake. It is `drain` that closes these."""
        return ClientSocket(self._relay, client, slot)

    def app(self, site: ASGIApp | None = None) -> ASGIApp:
        routes = [
            Route("/healthz", PlainTextResponse("ok\n")),
            Route("/readyz", self._readiness),
            Route(PATH, PlainTextResponse("This is for WebSockets.\n", 426)),
        ]
        if not site:
            # Some load balancers, such as GKE's, check this path unless they are told another.
            routes.append(Route("/", self._readiness))
        return routing.Router(routes, redirect_slashes=False, default=site)

    async def run(self) -> None:
        """Works until it is cancelled."""
        asyncio.get_running_loop().set_exception_handler(faults.report_from_loop)
        async with asyncio.TaskGroup() as group:
            group.create_task(self._backend.run(self._router))
            group.create_task(self._mailboxes.run())
            group.create_task(self._sweep())

    async def _sweep(self) -> None:
        """The one timer, in place of several for each socket, room and address."""
        steps = self._sockets.sweep, self._hellos.sweep, self._mailboxes.sweep, self._refresh_rooms
        while True:
            await asyncio.sleep(1 / SWEEPS_A_SECOND)
            now = time.monotonic()
            for step in steps:
                with faults.contained():
                    step(now)

    def _refresh_rooms(self, now: float) -> None:
        if self._backend.available:
            self._router.refresh_older_than(self.settings.empty_room_seconds / 6, now)

    async def drain(self, hurry: asyncio.Event) -> None:
        """Fails readiness and sends the clients elsewhere, evenly over the time allowed."""
        sockets = self._sockets.start_draining()
        log.info("draining", extra={"sockets": len(sockets)})
        seconds, start = self.settings.drain_seconds, time.monotonic()
        for index, socket in enumerate(sockets):
            due = start + seconds * (_NOTICE_SHARE + (1 - _NOTICE_SHARE) * index / len(sockets))
            if socket.is_open and due > time.monotonic():
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(hurry.wait(), due - time.monotonic())
            socket.close(Close.DRAINING)
        for _ in range(_LAST_CLOSES * 50):
            if not self._sockets.connected:
                break
            await asyncio.sleep(1 / 50)
        await self._mailboxes.finish()
        log.info("drained")

    async def _readiness(self, request: Request) -> Response:
        if self._sockets.draining:
            return PlainTextResponse("draining\n", 503)
        # A later outage leaves it ready: every relay would fail at once, and empty the service.
        if not self._backend.ever_available:
            return PlainTextResponse("waiting for Redis\n", 503)
        return PlainTextResponse("ready\n")
