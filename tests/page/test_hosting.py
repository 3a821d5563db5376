"""The room belongs to its players, so it goes on without the page that made it."""

import asyncio
from contextlib import AsyncExitStack

import pytest
from playwright.async_api import expect

from parlor_client.games import GAMES
from tests.support.pages import player

# A headless tab is never hidden. This is worse than the real thing: no frame, no timer.
HIDE = """() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
    window.requestAnimationFrame = window.setTimeout = () => 0;
}"""


async def close(page):
    await page.close()


async def hide(page):
    await page.evaluate(HIDE)


async def draw_a_line(person):
    """The first that is free and completes no box."""
    await person.sees("Your turn")
    position = GAMES["dots-and-boxes"].start(4, "5")
    for move in await person.moves.all_text_contents():
        position = position.play(move)
    await person.type_move(
        next(move for move in position.moves() if position.play(move).turn != position.turn)
    )


@pytest.mark.parametrize("goes", [close, pytest.param(hide, marks=pytest.mark.slow)])
async def test_friends_and_the_computer_play_on_without_the_host(chromium, cluster, goes):
    async with AsyncExitStack() as stack:
        host, bea, cem = people = [
            await stack.enter_async_context(player(chromium, cluster.sites[number % 2]))
            for number in range(3)
        ]
        await host.visit()
        await host.radio("Dots and Boxes").check()
        await host.page.get_by_label("Players", exact=True).select_option("4")
        await host.page.get_by_label("Board size").select_option("5")
        await host.create(f"Goes on, {goes.__name__}", "Dots and Boxes")
        link = await host.invite()
        for guest in (bea, cem):
            await guest.open_invite(link)
            await guest.sees("You are")
        await host.click("Let the computer play", "Easy")
        await draw_a_line(host)
        await expect(bea.moves).to_have_count(1)

        await goes(host.page)
        await draw_a_line(bea)
        await draw_a_line(cem)
        await asyncio.gather(*(expect(each.moves).to_have_count(4) for each in (bea, cem)))

        await host.page.close()
        people[0] = back = await host.another_tab()
        await back.visit()
        await back.click("Continue")
        for person in people:
            await draw_a_line(person)
        await expect(back.moves.nth(7)).to_be_attached()
        await back.sees("Your turn")  # The computer may have closed a box, and moved again.
        for guest in (bea, cem):
            await expect(guest.moves).to_have_text(await back.moves.all_text_contents())
