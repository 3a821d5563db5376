"""Friends who are never online together, on servers that are restarted between their visits."""

from contextlib import asynccontextmanager

import pytest
from playwright.async_api import expect

from tests.support.letters import follow_letters, kept_letter
from tests.support.pages import player
from tests.support.servers import Service, running

pytestmark = pytest.mark.slow


@asynccontextmanager
async def dropping_in(person, link=None):
    """In a new tab, which is closed once the mailbox has what was done in it."""
    tab = await person.another_tab()
    if link:
        await tab.open_invite(link)
    else:
        await tab.visit()
        await tab.click("Continue")
    yield tab
    await kept_letter(tab)
    await tab.page.close()


async def play_apart(chromium, sites, restart, moves):
    """Yellow wins with the last of the moves."""
    async with player(chromium, sites[0]) as ann, player(chromium, sites[-1]) as bea:
        for person in (ann, bea):
            await follow_letters(person)
        await ann.visit()
        await ann.create("By post", side="Yellow")
        await ann.type_move(moves[0])
        link = await ann.invite()
        await kept_letter(ann)
        await ann.page.close()

        for count, move in enumerate(moves[1:], start=1):
            if count in (1, 4):
                await restart()
            async with dropping_in(bea if count % 2 else ann, link if count == 1 else None) as tab:
                await expect(tab.moves).to_have_text(list(moves[:count]))
                await tab.type_move(move)

        await restart()
        async with dropping_in(bea) as tab:
            await tab.was_told("You lose")
            await expect(tab.moves).to_have_text(list(moves))
            await tab.click("Red")
            await tab.type_move("7")
        async with dropping_in(ann) as tab:
            await expect(tab.moves).to_have_text(["7"])
            await expect(tab.page.locator("#score")).to_have_text("1 – 0")
            await tab.type_move("6")


async def restarted(*servers):
    for server in servers:
        server.kill()
    for server in servers:
        server.start()
        await server.ready()


async def test_on_one_process_with_its_file(chromium):
    async with running(Service("serve")) as site:
        await play_apart(chromium, [site], lambda: restarted(site), "1212121")


async def test_across_two_relays(chromium, cluster):
    await play_apart(chromium, cluster.sites, lambda: restarted(*cluster.relays), "1212121")
