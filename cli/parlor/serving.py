"""Runs a site, a relay or both under uvicorn, with metrics on a port of their own."""

import asyncio
import gc
import logging
import signal
import socket
import sys
import time
from importlib.metadata import version
from types import FrameType
from typing import TYPE_CHECKING

import click
import prometheus_client
from starlette.applications import Starlette
from starlette.routing import Route
from starlette.types import ASGIApp

from parlor.metrics_page import MetricsPage
from parlor.open_files import allow_open_files, open_files_allowed
from parlor.ports import Ports, cannot_listen, urls
from parlor_http.bounded_http import Upgrade
from parlor_http.connections import ConnectionCounter
from parlor_http.server import Server
from parlor_http.settings import HttpSettings

if TYPE_CHECKING:
    from parlor_relay.service import Service

log = logging.getLogger("parlor")

_METRICS_CONNECTIONS = 64
_SPARE_FILES = 2 * _METRICS_CONNECTIONS
"""For those, Redis and the process itself."""
_PLAIN_CONNECTIONS = 10_000
"""What a port takes beyond its WebSockets."""

_CONNECTIONS = prometheus_client.Gauge(
    "parlor_http_connections", "Connections on the public port, WebSockets included."
)
_BUILD = prometheus_client.Info("parlor_build", "The release that this process runs.")
_LOOP_LAG = prometheus_client.Histogram(
    "parlor_event_loop_lag_seconds",
    "How late a timer fires, sampled ten times a second.",
    buckets=(0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5),
)


def serve(
    ports: Ports,
    site: ASGIApp | None = None,
    relay: "Service | None" = None,
    settings: HttpSettings | None = None,
) -> None:
    """Serves until SIGTERM or Ctrl+C.

    A relay answers /ws, /healthz and /readyz, and the site gets every other request. The site
    gets no lifespan events. Metrics are those in prometheus_client's default registry. The
    limits on connections follow `settings`, or else the relay's.
    """
    prometheus_client.disable_created_metrics()  # type: ignore[no-untyped-call]
    _BUILD.info({"version": version("parlor")})
    allow_open_files()
    if sys.platform == "win32":
        log.warning("Parlor's limits are untried on Windows' own sockets. Run it under WSL")
    # Sockets are many objects that live long and leave few cycles. At the default of 700, a rush
    # of joins would have the collector walk all of them again and again.
    gc.set_threshold(50_000)
    port = _public_port(settings or (relay.settings if relay else HttpSettings()))
    _CONNECTIONS.set_function(lambda: len(port))
    if relay:
        relay.export_metrics()
        public = _listen(relay.app(site), ports.public, port, relay.websocket)
    else:
        assert site, "there is nothing to serve"
        public = _listen(site, ports.public, port)
    servers = [public]
    if ports.metrics:
        app = Starlette(routes=[Route("/metrics", MetricsPage().answer)])
        port_of_metrics = ConnectionCounter(
            _METRICS_CONNECTIONS, _METRICS_CONNECTIONS // 4, proxies=()
        )
        servers.append(_listen(app, ports.metrics, port_of_metrics))
    with asyncio.Runner(loop_factory=public.config.get_loop_factory()) as runner:
        runner.run(_run(servers, relay))


def _public_port(settings: HttpSettings) -> ConnectionCounter:
    most = min(settings.max_sockets + _PLAIN_CONNECTIONS, open_files_allowed() - _SPARE_FILES)
    # A browser loads the page over several connections. Where files are few, an address gets half.
    sockets = settings.max_sockets_per_address
    return ConnectionCounter(
        most, min(3 * sockets, max(sockets + 1, most // 2)), settings.trusted_proxies
    )


def _listen(
    app: ASGIApp, bound: socket.socket, port: ConnectionCounter, upgrade: Upgrade | None = None
) -> Server:
    try:
        return Server(app, bound, port, upgrade)
    except OSError as error:
        host, number = bound.getsockname()[:2]
        raise cannot_listen(host, number, error, "--port") from None


async def _run(servers: list[Server], relay: "Service | None") -> None:
    loop = asyncio.get_running_loop()
    stop, hurry = asyncio.Event(), asyncio.Event()

    def on_signal(number: int, frame: FrameType | None) -> None:
        if number == signal.SIGINT or stop.is_set():
            loop.call_soon_threadsafe(hurry.set)
        loop.call_soon_threadsafe(stop.set)

    signal.signal(signal.SIGINT, on_signal)
    signal.signal(signal.SIGTERM, on_signal)
    async with asyncio.TaskGroup() as group:
        chores = [group.create_task(_measure_lag())]
        if relay:
            chores.append(group.create_task(relay.run()))
        for server in servers:
            group.create_task(server.serve([server.socket]))
        own, *others = urls(servers[0].socket)
        click.echo(f"Parlor is listening on {own}")
        for url in others:
            click.echo(f"Others on your network can open {url}")
        await stop.wait()
        log.info("stopping")
        if relay:
            await relay.drain(hurry)
        for server in servers:
            server.should_exit = True
        for chore in chores:
            chore.cancel()


async def _measure_lag() -> None:
    while True:
        due = time.monotonic() + 0.1
        await asyncio.sleep(0.1)
        _LOOP_LAG.observe(max(0, time.monotonic() - due))
