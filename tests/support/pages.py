"""Players in a real browser, driven through the names that a person sees."""

import asyncio
import re
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from urllib.parse import quote

from playwright.async_api import expect

from tests.support.processes import PATIENCE, until
from tests.support.servers import Redis, Service, running

INVITE = re.compile(r"/#room/[a-z2-7]{52}/")
PHONE = {
    "viewport": {"width": 390, "height": 740},
    "device_scale_factor": 3,
    "has_touch": True,
    "is_mobile": True,
}

# Results and notices go by in seconds, which a busy machine could sleep through.
RECORD_WORDS = """
window.said = new Set();
new MutationObserver(() => {
  for (const region of document.querySelectorAll("#status, #notice, #announcer, #banner p")) {
    said.add(region.textContent);
  }
}).observe(document, { subtree: true, childList: true, characterData: true });
"""

# A real subscription would contact the browser's own push service.
NO_PUSH_SERVICE = """
if (window.PushManager) PushManager.prototype.subscribe = () => Promise.reject(new Error("none"));
"""

# Making a snapshot takes a second of CPU, and most pages of a test are never opened again.
NO_SNAPSHOT = "delete window.Worker;"


@dataclass
class Cluster:
    """One Redis, two relays, and for each relay a site that points at it."""

    redis: Redis
    relays: list[Service]
    sites: list[Service]


@asynccontextmanager
async def cluster(*relay_options):
    async with AsyncExitStack() as stack:
        redis = await stack.enter_async_context(running(Redis()))
        options = ("--redis-url", redis.url, "--allowed-origins", "*", *relay_options)
        relays = [stack.enter_context(Service("relay", *options)) for _ in range(2)]
        sites = [stack.enter_context(Service("web", "--relay-url", r.ws_url)) for r in relays]
        for service in relays + sites:
            await service.ready()
        yield Cluster(redis, relays, sites)


class Player:
    def __init__(self, page, site):
        self.page, self.site = page, site
        self.status = page.locator("#status")
        self.moves = page.locator("#moves li")
        self.labels = page.locator("#players bdi")
        self.banner = page.locator("#banner")
        self.notice = page.locator("#notice")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def radio(self, name):
        return self.page.get_by_role("radio", name=name, exact=True)

    def box(self, name):
        return self.page.get_by_role("textbox", name=name, exact=True)

    async def click(self, *names):
        for name in names:
            await self.button(name).click()

    async def visit(self, fragment=""):
        await self.page.goto(f"{self.site}/{'#' if fragment else ''}{fragment}")

    async def ready(self):
        await expect(self.page.locator("html")).to_have_attribute("data-ready", "true")

    async def create(self, room, game="Four in a Row", side=None):
        """From the lobby."""
        await self.radio(game).check()
        await self.box("Room name").fill(room)
        await self.click("Create room", *([side] if side else []))

    async def join(self, room):
        """From the lobby."""
        await self.box("Room name").fill(room)
        await self.click("Join room")

    async def follow_invite(self, room):
        await self.visit(quote(room, safe=""))

    async def invite(self):
        """The link with the room's key, which the address bar shows at a table."""
        await expect(self.page).to_have_url(INVITE)
        return self.page.url

    async def open_invite(self, link):
        """On this player's own site, which need not be the one that the link names."""
        await self.visit(link.partition("#")[2])

    async def sees(self, words):
        await expect(self.status).to_contain_text(words)

    async def said(self):
        """All that the live regions have held since the page loaded."""
        return "\n".join(await self.page.evaluate("[...said]"))

    async def was_told(self, words):
        async def told():
            return words in await self.said()

        await until(told, repr(words))

    async def type_move(self, move):
        await self.sees("Your turn")
        count = await self.moves.count()
        await self.box("Move").fill(move)
        await self.box("Move").press("Enter")
        await expect(self.moves.nth(count)).to_be_attached()

    async def another_tab(self):
        return Player(await self.page.context.new_page(), self.site)


@asynccontextmanager
async def player(browser, site, snapshot=False, **context_options):
    """Somebody with a browser of their own. An uncaught error in its pages fails the test."""
    context = await browser.new_context(**context_options)
    context.set_default_timeout(PATIENCE * 1000)
    await context.add_init_script(RECORD_WORDS + NO_PUSH_SERVICE + NO_SNAPSHOT * (not snapshot))
    errors = []
    context.on("weberror", lambda error: errors.append(str(error.error)))
    try:
        yield Player(await context.new_page(), getattr(site, "url", site))
    finally:
        await context.close()
        assert not errors, "\n".join(errors)


async def take_turns(first, second, moves):
    """Types the moves, for a game without passes."""
    for index, move in enumerate(moves):
        mover, other = (second, first) if index % 2 else (first, second)
        await mover.type_move(move)
        await expect(other.moves).to_have_count(await mover.moves.count())


@asynccontextmanager
async def pair(browser, sites, room, game="Four in a Row", side="Yellow"):
    """A host who starts and a guest, seated, each with a browser and a site of their own."""
    async with player(browser, sites[0]) as host, player(browser, sites[-1]) as guest:
        await asyncio.gather(host.visit(), guest.visit())
        await host.create(room, game, side)
        await guest.join(room)
        await guest.sees("You are")
        yield host, guest
