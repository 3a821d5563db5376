"""No crash or reload loses a game, in a real browser. tests/resilience has the other cases."""

import asyncio
import json

import pytest
from playwright.async_api import expect
from redis.asyncio import Redis

from tests.support.pages import pair, player, take_turns


async def plays_on(host, guest, before, moves):
    """Both have the whole game, and it goes on."""
    for somebody in (host, guest):
        await expect(somebody.moves).to_have_text(list(before))
    await take_turns(host, guest, moves)
    await host.sees("You are Yellow")
    await guest.sees("You are Red")


@pytest.mark.slow
async def test_reloads_closed_tabs_and_a_duplicate(chromium, cluster):
    async with pair(chromium, cluster.sites, "Reload") as (host, guest):
        await take_turns(host, guest, "12")
        await asyncio.gather(host.page.reload(), guest.page.reload())
        await plays_on(host, guest, "12", "34")

        await asyncio.gather(host.page.close(), guest.page.close())
        host, guest = await host.another_tab(), await guest.another_tab()
        await asyncio.gather(host.visit(), guest.follow_invite("reload"))
        await host.click("Continue")
        await guest.click("Continue")
        await plays_on(host, guest, "1234", "56")

        # Duplicating a tab copies its address and its own storage.
        twin = await host.another_tab()
        copied = await host.page.evaluate("({...sessionStorage})")
        await twin.page.add_init_script(f"Object.assign(sessionStorage, {json.dumps(copied)})")
        await twin.page.goto(host.page.url)
        await expect(host.banner).to_contain_text("open in another tab")
        await plays_on(twin, guest, "123456", "77")
        await expect(host.moves).to_have_count(6)

        await host.click("Play here")
        await expect(twin.banner).to_contain_text("open in another tab")
        await plays_on(host, guest, "12345677", "1")


@pytest.mark.slow
async def test_killed_relays_an_emptied_redis_and_a_damaged_save(chromium, cluster):
    async with pair(chromium, cluster.sites, "Outage") as (host, guest):
        await take_turns(host, guest, "12")
        for relay in cluster.relays:
            relay.kill()
        await host.type_move("3")
        for relay in cluster.relays:
            relay.start()
        await guest.type_move("4")
        await plays_on(host, guest, "1234", "")

        async with Redis.from_url(cluster.redis.url) as redis:
            await redis.flushall()
        await plays_on(host, guest, "1234", "56")

        await host.page.evaluate("""() => {
            const key = `parlor.log.${sessionStorage["parlor.seat"]}`;
            localStorage[key] = localStorage[key].slice(0, 99);
        }""")
        await host.page.reload()
        await host.was_told("It is back from your opponent's copy")
        await plays_on(host, guest, "123456", "77")


@pytest.mark.slow
async def test_a_guest_waits_for_a_frozen_host(chromium, cluster):
    async with (
        player(chromium, cluster.sites[0]) as host,
        player(chromium, cluster.sites[1]) as guest,
    ):
        await asyncio.gather(host.visit(), guest.visit())
        await host.create("Frozen", side="Yellow")
        await host.type_move("4")
        debugger = await host.page.context.new_cdp_session(host.page)
        paused = asyncio.Event()
        debugger.on("Debugger.paused", lambda _: paused.set())
        await debugger.send("Debugger.enable")
        await debugger.send("Runtime.evaluate", {"expression": "setTimeout(() => { debugger })"})
        await paused.wait()

        await guest.join("Frozen")
        await expect(guest.page.locator("#door")).to_contain_text("Nobody at this table is here")
        second_tab = await host.another_tab()
        await second_tab.follow_invite("Frozen")
        await expect(second_tab.page.locator("#door")).to_contain_text("“Frozen”")
        await expect(second_tab.page.locator("#door button")).to_have_count(3)
        await second_tab.page.close()
        await debugger.send("Debugger.disable")

        await guest.type_move("5")
        await expect(host.moves).to_have_text(["4", "5"])
        await expect(guest.banner).to_be_hidden()


@pytest.mark.slow
async def test_storage_that_is_full_or_blocked_stops_no_game(chromium, site):
    async with player(chromium, site) as host, player(chromium, site) as guest:
        await host.page.add_init_script("""
            for (let size = 2 ** 22, n = 0; size; ) {
                try { localStorage[n++] = "x".repeat(size) } catch { size >>= 1 }
            }""")
        await guest.page.add_init_script("""
            for (const name of ["localStorage", "sessionStorage"]) {
                const get = () => { throw new DOMException("Access is denied", "SecurityError") };
                Object.defineProperty(window, name, { get });
            }""")
        await asyncio.gather(host.visit(), guest.visit())
        await host.create("No room", side="Yellow")
        await guest.join("No room")

        await take_turns(host, guest, "121212")
        for somebody in (host, guest):
            await expect(somebody.banner).to_contain_text("cannot save the game")
        await host.type_move("1")
        await guest.was_told("You lose")
