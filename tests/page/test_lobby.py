"""Getting to a table, and the words for everything that can stand in the way."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.support.pages import pair, player, take_turns
from tests.support.servers import Service, running

NAME = "<b>Zoë’s</b> 象棋 🦊 #1/2 100%"


async def test_a_click_is_held_while_the_runtime_loads(chromium, site):
    async with player(chromium, site) as host:
        clicked = asyncio.Event()

        async def late(route):
            await clicked.wait()
            await route.continue_()

        await host.page.route("**/*.wasm", late)
        await host.visit()
        await expect(host.page.get_by_role("progressbar")).to_be_visible()
        suggested = await host.box("Room name").input_value()
        await host.click("Create room")
        await expect(host.button("Create room")).to_have_attribute("aria-busy", "true")
        clicked.set()

        await expect(host.page.locator("#invite-name")).to_have_text(suggested)
        assert len(suggested.split()) == 3
        await expect(host.page.get_by_role("progressbar")).to_be_hidden()


@pytest.mark.slow
async def test_names_and_what_can_be_wrong_with_them(chromium, site):
    clipboard = {"permissions": ["clipboard-read", "clipboard-write"]}
    async with player(chromium, site, **clipboard) as host, player(chromium, site) as guest:
        await asyncio.gather(host.visit(), guest.visit())
        await host.box("Your name").fill("<i>Åsa</i>")
        await host.create(NAME, side="Yellow")
        await expect(host.page.locator("#invite-name")).to_have_text(NAME)
        await host.click("Copy link")
        await host.was_told("Link copied")
        link = await host.page.evaluate("navigator.clipboard.readText()")

        problem = guest.page.get_by_role("alert")
        await guest.join("   ")
        await expect(problem).to_contain_text("Type a room name")
        await guest.join("x" * 65)
        await expect(problem).to_contain_text("up to 64 characters")
        await guest.box("Room name").fill("Nowhere")
        await guest.box("Room name").press("Enter")
        await expect(problem).to_contain_text("There is no room called “Nowhere”")
        await expect(guest.button("Create it")).to_be_visible()
        await guest.create(" <B>ZOE\u0308'S</B>  象棋 🦊 #1/2 100% ")
        await expect(problem).to_contain_text("is taken")
        await expect(guest.button("Join it")).to_be_visible()

        await guest.box("Room name").fill(f"Come and play: {link}")
        await guest.box("Room name").press("Enter")
        await guest.sees("You are Red")
        await expect(guest.page.locator("#far")).to_contain_text("<i>Åsa</i>")

        await guest.page.go_back()
        await expect(guest.page.locator("#unfinished")).to_contain_text(NAME)
        await guest.click("Continue", "Leave", "Leave for good")
        await host.was_told("Your opponent has left")
        await expect(guest.page.locator("#unfinished")).to_be_hidden()
        await host.click("Leave", "Leave for good")
        await guest.create(NAME)
        await guest.click("Red")

        await guest.type_move("4")
        await host.join(NAME)
        await host.sees("You are Yellow")
        await guest.click("Leave", "Keep it for later", "Forget", "Yes, forget it")
        await expect(host.banner).to_contain_text("Your opponent has left")
        await host.was_told("You win")


@pytest.mark.slow
async def test_the_players_rebuild_their_room_after_a_restart_with_no_redis(chromium):
    async with running(Service("serve")) as site, pair(chromium, [site], "Small") as (host, guest):
        site.kill()
        await expect(host.banner).to_contain_text("Reconnecting")
        site.start()
        await take_turns(host, guest, "45")


async def test_a_runtime_that_fails_to_load(chromium, site):
    async with player(chromium, site) as visitor:
        await visitor.page.route("**/*.wasm", lambda route: route.abort())
        await visitor.visit()
        await expect(visitor.page.locator("#door")).to_contain_text("could not be downloaded")

        await visitor.page.unroute("**/*.wasm")
        await visitor.click("Try again")
        await visitor.ready()
        await expect(visitor.button("Create room")).to_be_visible()


@pytest.mark.slow
async def test_a_page_under_a_path_still_finds_a_relay_at_the_root(chromium, site):
    async with player(chromium, site, service_workers="block") as host:
        dialled = []
        host.page.on("websocket", lambda socket: dialled.append(socket.url))
        # While the client starts, and works out where its relay is, the page is under a path.
        await host.page.add_init_script("""let boot;
            Object.defineProperty(window, "parlorBoot", { get: () => boot, set(value) {
                boot = value;
                history.replaceState(null, "", "/games/");
                queueMicrotask(() => history.replaceState(null, "", "/"));
            } })""")
        await host.visit()
        await host.create("Root", side="Red")
        first, *later = (url.partition(str(site.port))[2] for url in dialled)
        assert (first, set(later)) == ("/games/ws", {"/ws"})  # The mailbox has its own socket.
