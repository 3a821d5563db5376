"""What an earlier release's page stored opens in the new one, after the site is upgraded."""

import asyncio
import re

import httpx
import pytest
from playwright.async_api import expect

from parlor_client.games import GAMES
from tests.support import release
from tests.support.pages import pair, player, take_turns
from tests.support.servers import running

pytestmark = pytest.mark.slow

SETTINGS = r'(?<=id="parlor-site">).*?(?=</script>)'
FIRST = pytest.param(release.FIRST, id="first release")
BOTH = pytest.mark.parametrize("commit", [pytest.param(release.LAST, id="last release"), FIRST])


@pytest.fixture
def commit():
    return release.LAST


@pytest.fixture
async def site(commit):
    async with running(release.Service("serve", commit=commit)) as service:
        yield service


async def comes_back(person):
    """In a new tab, since an open one keeps the release that it has."""
    await person.page.close()
    person = await person.another_tab()
    await person.visit()
    served = re.search(SETTINGS, httpx.get(person.site, trust_env=False).text)[0]
    assert await person.page.locator("#parlor-site").text_content() == served
    return person


async def resume(person, words):
    row = person.page.locator("#lobby li").filter(has_text=words)
    await row.get_by_role("button", name="Continue").click()


@BOTH
async def test_games_of_a_host_a_guest_and_against_the_computer_go_on(chromium, site):
    async with pair(chromium, [site], "Kept") as (host, guest):
        await take_turns(host, guest, "121212")
        await host.type_move("1")
        await guest.click("Red")
        await take_turns(guest, host, "45")
        await guest.click("Leave", "Keep it for later")
        await guest.radio("Linkage").check()
        await guest.radio("Easy").check()
        await guest.click("Play the computer", "More")
        await guest.type_move("Ra1b1")
        await expect(guest.moves).to_have_count(2)
        plates = await guest.moves.all_inner_texts()

        await site.upgrade()
        host, guest = await asyncio.gather(comes_back(host), comes_back(guest))

        await resume(guest, "computer")
        await expect(guest.moves).to_have_text(plates)
        await guest.type_move(linkage_after(plates).moves()[0])
        await expect(guest.moves).to_have_count(4)
        await guest.click("Leave", "Keep it for later")

        for person, outcome in ((host, "Won"), (guest, "Lost")):
            await expect(person.page.locator("#recent li")).to_contain_text([outcome])
            await person.click("Review")
            await expect(person.moves).to_have_text(list("1212121"))
            await person.page.go_back()
            # Before the other is back, so that it can only be from this player's own save.
            await resume(person, "Kept")
            await expect(person.moves).to_have_text(list("45"))
            if person is host:
                await host.click("Leave", "Keep it for later")
        await resume(host, "Kept")
        await take_turns(guest, host, "67")
        await guest.sees("You are Red")
        await expect(host.page.locator("#score")).to_have_text("1 – 0")


@pytest.mark.parametrize("first_back", [0, 1], ids=["host", "guest"])
@BOTH
async def test_open_tabs_play_on_until_one_is_new_and_the_other_is_told_to_reload(
    chromium, site, first_back
):
    async with pair(chromium, [site], "Open") as people:
        people = list(people)
        await take_turns(*people, "12")
        await site.upgrade()
        await take_turns(*people, "34")
        people[first_back] = await comes_back(people[first_back])
        await resume(people[first_back], "Open")
        old = people[1 - first_back]
        await expect(old.banner).to_contain_text("Reload it")
        await old.click("Reload")
        await take_turns(*people, "56")
        await expect(old.moves).to_have_text(list("123456"))


async def test_an_old_tab_whose_save_has_been_moved_reloads_into_its_game(chromium, site):
    async with pair(chromium, [site], "Moved") as (host, guest):
        await take_turns(host, guest, "12")
        await site.upgrade()
        lobby = await host.another_tab()
        await lobby.visit()
        await expect(lobby.button("Continue")).to_be_visible()
        await take_turns(host, guest, "34")
        await lobby.page.reload()
        await expect(lobby.button("Continue")).to_be_visible()
        await host.page.reload()
        await guest.click("Reload")
        await take_turns(host, guest, "56")
        await expect(host.moves).to_have_text(list("123456"))


async def test_dice_a_clock_and_a_hand_over_link_come_over(chromium, site):
    async with (
        player(chromium, site) as host,
        player(chromium, site) as guest,
        player(chromium, site) as phone,
    ):
        await asyncio.gather(host.visit(), guest.visit())
        await host.radio("Liar's Dice").check()
        await host.page.get_by_label("Players", exact=True).select_option("2")
        await host.page.get_by_label("Clock").select_option("3 + 5")
        await host.create("Tavern", "Liar's Dice")
        await guest.join("Tavern")
        await bid(host, guest, "1x2", "2x2")
        await host.sees("Your turn")
        seen = [await person.moves.all_inner_texts() for person in (host, guest)]
        await guest.click("More actions", "Move to another device")
        link = await guest.box("Hand-over link").input_value()
        await guest.page.close()

        await site.upgrade()
        host = await comes_back(host)
        await resume(host, "Tavern")
        await phone.page.goto(link)
        await phone.click("Play here")
        for person, moves in zip((host, phone), seen, strict=True):
            await expect(person.moves).to_have_text(moves, use_inner_text=True)
            await expect(person.page.get_by_role("timer").first).to_contain_text(
                re.compile("[23]:")
            )
        await bid(host, phone, "10x6", "liar")
        await host.sees("Your turn")  # It has lost that round, so both hands were opened.


async def bid(first, second, *moves):
    for person, move in zip((first, second), moves, strict=True):
        await person.sees("Your turn")
        await person.box("Move").fill(move)
        await person.box("Move").press("Enter")
        await expect(person.status).not_to_contain_text("Your turn")


def linkage_after(moves):
    position = GAMES["linkage"].start()
    for move in moves:
        position = position.play(move)
    return position
