"""Four slow phones switch to Hearts, audit the hand after a resignation, and deal again."""

import asyncio
import secrets
import time
from contextlib import AsyncExitStack
from pathlib import Path
from typing import NamedTuple

from playwright.async_api import expect

from benchmarks.client.phone import NETWORK, has_kept_the_site
from benchmarks.client.throttle import throttled
from tests.support.pages import PHONE, player

_WATCH = Path(__file__).with_name("card_player.js").read_text()


class Wait(NamedTuple):
    seconds: float
    """From the last player's consent until all four can pick cards."""
    longest_task: float
    """On any of the phones, in milliseconds. Chromium reports none below 50."""


class Evening(NamedTuple):
    first: Wait
    """The pages load the game and the deck's code for it."""
    audit: Wait
    later: Wait


async def evening(launch, server):
    """Each phone has a browser. Under one throttle, all four would share the same quarter."""
    async with AsyncExitStack() as stack:
        browsers = [await stack.enter_async_context(await launch()) for _ in range(4)]
        people = (player(browser, server, snapshot=True, **PHONE) for browser in browsers)
        phones = [await stack.enter_async_context(each) for each in people]
        await _sit_down(phones, server)
        for browser in browsers:
            await stack.enter_async_context(throttled(browser))
        first = await _timed(phones, "Your turn", _switch_to_hearts)
        audit = await _timed(phones, "You lose|Draw", _resign)
        await asyncio.gather(*(phone.sees("Your turn") for phone in phones))
        return Evening(first, audit, await _timed(phones, "Your turn", _switch_to_hearts))


async def _sit_down(phones, server):
    host = phones[0]
    for phone in phones:
        await phone.page.add_init_script(_WATCH)
    await host.visit()
    await host.radio("Dots and Boxes").check()
    await host.page.get_by_label("Players", exact=True).select_option("4")
    await host.create(f"cards {secrets.token_hex(4)}", "Dots and Boxes")
    for guest in phones[1:]:
        await guest.open_invite(await host.invite())
        await guest.sees("You are")
    for phone in phones:
        await has_kept_the_site(phone.page, server)
        session = await phone.page.context.new_cdp_session(phone.page)
        await session.send("Network.enable")
        await session.send("Network.emulateNetworkConditions", NETWORK)


async def _switch_to_hearts(phones):
    """Returns the button that is left to press."""
    await phones[0].click("More actions", "Switch game", "Hearts")
    for phone in phones[1:-1]:
        await phone.click("Allow")
    return phones[-1].button("Allow")


async def _resign(phones):
    await phones[0].click("Resign")
    return phones[0].button("Yes, resign")


async def _timed(phones, words, prepare):
    button = await prepare(phones)
    await expect(button).to_be_visible()
    await asyncio.sleep(2)  # For what came before to settle.
    for phone in phones:
        await phone.page.evaluate(
            f"() => {{ longTasks.length = 0; window.done = when(/{words}/) }}"
        )
    began = time.time()
    await button.evaluate("(button) => button.click()")
    ends = [await phone.page.evaluate("done") for phone in phones]
    tasks = [await phone.page.evaluate("Math.max(0, ...longTasks)") for phone in phones]
    return Wait(max(ends) / 1000 - began, max(tasks))
