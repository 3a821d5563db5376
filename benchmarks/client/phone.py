"""Somebody on a slow phone opens an invite, reloads, opens another, and comes back to the lobby."""

import asyncio
import re
import secrets
from contextlib import asynccontextmanager
from pathlib import Path
from typing import NamedTuple

from playwright.async_api import expect

from benchmarks.client.throttle import throttled
from tests.support import release
from tests.support.pages import PHONE, Player
from tests.support.processes import PATIENCE, Process, until
from tests.web.sites import SNAPSHOT_IS_KEPT

NETWORK = {
    "offline": False,
    "latency": 60,
    "downloadThroughput": 9e6 / 8,
    "uploadThroughput": 9e6 / 8,
}
_GUEST = Path(__file__).with_name("waiting_guest.js").read_text()
_RETURNING = Path(__file__).with_name("returning_player.js").read_text()
_HOST = Path(__file__).with_name("host.py")
_KEPT = (
    "caches.open(`parlor pages ${location.origin}/`).then((c) => c.keys()).then((k) => k.length)"
)


class Visits(NamedTuple):
    """Seconds from navigation."""

    first: float
    reload: float
    again: float
    """Another invite, in a new tab."""
    your_games: float
    known_board: float


async def visits(browser, server):
    async with await browser.new_context(**PHONE) as context:
        reports = asyncio.Queue()
        await context.expose_function("report", lambda *ms: reports.put_nowait(ms))

        async def new_tab(script):
            page = await context.new_page()
            await page.add_init_script(script)
            session = await context.new_cdp_session(page)
            await session.send("Network.enable")
            await session.send("Network.emulateNetworkConditions", NETWORK)
            await asyncio.sleep(1)  # For its process to settle.
            return page

        async def timed(navigate, *address):
            async with throttled(browser):
                await navigate(*address, wait_until="commit")
                return [ms / 1000 for ms in await asyncio.wait_for(reports.get(), PATIENCE)]

        async with _invite(server) as link:
            page = await new_tab(_GUEST)
            first = await timed(page.goto, link)
            await _take_turn(Player(page, server.url))
            await has_kept_the_site(page, server)
            reload = await timed(page.reload)
            await _take_turn(Player(page, server.url))
            await page.close()
        async with _invite(server) as link:
            page = await new_tab(_GUEST)
            again = await timed(page.goto, link)
            await _take_turn(Player(page, server.url))
            await page.close()
            page = await new_tab(_RETURNING)
            return Visits(*first, *reload, *again, *await timed(page.goto, server.url))


async def has_kept_the_site(page, server):
    """Waits for what a page does in the background after a first visit."""
    last_step = _KEPT if isinstance(server, release.Service) else SNAPSHOT_IS_KEPT
    await until(lambda: page.evaluate(last_step), "the site to be kept")


async def _take_turn(guest):
    """The board did take a move, and the host answered it."""
    count = await guest.moves.count()
    await guest.page.locator("#canvas").press("4")
    await expect(guest.moves).to_have_count(count + 2)


@asynccontextmanager
async def _invite(server):
    """The host is a program, which leaves the machine to the browser."""
    with Process(server.python, _HOST, server.url, f"bench {secrets.token_hex(4)}") as host:
        yield (await until(lambda: re.search(r"^(http\S+)\n", host.output, re.M), "an invite"))[1]
