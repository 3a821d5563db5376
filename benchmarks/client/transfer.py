"""What goes over the wire, counted by a proxy between the browser and the server."""

import asyncio
import re
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from tests.support.pages import player

_PLAYER = Path(__file__).with_name("impatient_player.js").read_text()
_AFTERMATH = 5
"""Seconds left for the service worker to fetch whatever it wants after the start."""


@dataclass
class Traffic:
    received: int = 0
    """Bytes that reached the browser, headers included."""
    before_move: int = 0
    """Those that had by the time the player could move."""
    requests: list[str] = field(default_factory=list)


class _Meter:
    def __init__(self, server_port):
        self.server_port, self.port, self.traffic = server_port, 0, Traffic()

    def may_move(self):
        self.traffic.before_move = self.traffic.received

    def take(self):
        traffic, self.traffic = self.traffic, Traffic()
        return traffic

    async def connect(self, from_browser, to_browser):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self.server_port)
        await asyncio.gather(
            _pump(from_browser, to_server, self._note_requests),
            _pump(from_server, to_browser, self._count),
        )

    def _note_requests(self, data):
        self.traffic.requests += re.findall(
            r"^GET (?!/ws )(\S+)", data.decode("latin-1"), re.MULTILINE
        )

    def _count(self, data):
        self.traffic.received += len(data)


async def _pump(reader, writer, watch):
    with suppress(ConnectionError):
        while data := await reader.read(1 << 16):
            watch(data)
            writer.write(data)
            await writer.drain()
    writer.close()


@asynccontextmanager
async def _metered(browser, server, host):
    meter = _Meter(server.port)
    async with await asyncio.start_server(meter.connect, "127.0.0.1") as proxy:
        port = proxy.sockets[0].getsockname()[1]
        async with player(browser, f"http://{host}:{port}", snapshot=True) as visitor:
            yield visitor, meter


async def two_visits(browser, server, host):
    """A first visit and a return, each up to a board on which the player may move."""
    visits = []
    async with _metered(browser, server, host) as (first_tab, meter):
        for _ in range(2):
            visitor = await first_tab.another_tab()
            await visitor.page.add_init_script(_PLAYER)
            await visitor.page.expose_function("report", lambda _: meter.may_move())
            await visitor.visit()
            await visitor.sees("Your turn")
            await asyncio.sleep(_AFTERMATH)
            visits.append(meter.take())
    return visits
