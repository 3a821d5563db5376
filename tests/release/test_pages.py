"""A page or program of an earlier release meets a new one. Each is on its own version's relay."""

import asyncio
import re
import subprocess

import pytest
from playwright.async_api import expect

from parlor_client import remote
from tests.support import release
from tests.support.pages import pair, player, take_turns
from tests.support.servers import running
from tests.support.wire import token

pytestmark = pytest.mark.slow


async def test_the_lobby_and_the_choice_keep_their_accessible_names(chromium, servers):
    async def controls(person):
        tree = await person.page.locator("body").aria_snapshot()
        return set(re.findall(r'- (button|radio|textbox) "(.+?)"', tree))

    async def screens(site):
        async with player(chromium, site) as person:
            await person.visit()
            await person.ready()
            lobby = await controls(person)
            await person.create(token())
            await expect(person.button("Red")).to_be_visible()
            card = await person.page.get_by_role("group", name="Choose your side").aria_snapshot()
            return lobby | {c for c in await controls(person) if c[1] in card or c[1] == "Move"}

    old, new = await asyncio.gather(*map(screens, servers))
    assert {("button", "Create room"), ("radio", "I start"), ("textbox", "Move")} < old
    assert old - new == set()


async def is_told_to_reload(chromium, old_site, new_site):
    async with remote.create(new_site.url, "four-in-a-row", room := token()) as seat:
        async with player(chromium, old_site) as guest:
            await guest.follow_invite(room)
            await expect(guest.page.get_by_text("Reload it").first).to_be_visible()
        async with remote.join(f"{new_site.url}/#{room}") as friend:  # The seat is still free.
            assert friend.game is seat.game


async def test_an_old_page_that_joins_by_name_is_told_to_reload(chromium, servers):
    await is_told_to_reload(chromium, *servers)


async def test_so_is_a_page_of_the_first_release(chromium, servers):
    options = "--relay-url", servers.new.ws_url
    async with running(release.Service("web", *options, commit=release.FIRST)) as first:
        await is_told_to_reload(chromium, first, servers.new)


async def test_an_old_bot_that_joins_by_name_stops_and_names_the_release(servers):
    async with remote.create(servers.new.url, "four-in-a-row", room := token()):
        command = release.python(), "-m", "parlor", "bot", f"{servers.new.url}/#{room}"
        done = await asyncio.to_thread(
            subprocess.run, command, capture_output=True, text=True, timeout=60, cwd="/"
        )
    assert done.returncode == 1
    assert "'four-in-a-row--needs-parlor-2'. Install it" in done.stderr
    assert "Traceback" not in done.stderr


async def test_a_new_program_says_that_a_relay_is_too_old(servers, monkeypatch):
    monkeypatch.setattr("parlor_client.remote.seat.ARRIVAL_SECONDS", 1.0)
    with pytest.raises(remote.UnreachableError, match="older than this program"):
        async with remote.create(servers.old.url, "four-in-a-row", token()):
            pass


async def test_a_new_page_or_program_leaves_an_old_room_alone(chromium, servers):
    async with player(chromium, servers.old) as host, player(chromium, servers.new) as guest:
        await host.visit()
        await host.create(room := token(), side="Yellow")
        await guest.follow_invite(room)
        await expect(guest.page.get_by_text("different releases").first).to_be_visible()
        with pytest.raises(remote.RemoteError, match="another release"):
            async with remote.join(f"{servers.new.url}/#{room}"):
                pass
        await expect(host.page.locator("#far")).to_contain_text("Empty seat")


async def test_two_old_pages_play_through_a_new_relay(chromium, servers):
    site = release.Service("web", "--relay-url", servers.new.ws_url)
    async with running(site), pair(chromium, [site], token()) as (host, guest):
        await take_turns(host, guest, "121212")
        await host.type_move("1")
        await asyncio.gather(host.was_told("You win"), guest.was_told("You lose"))
