"""The lobby with six games, on small phones."""

import pytest
from playwright.async_api import expect

from tests.languages.tour import move, press
from tests.support.pages import player

pytestmark = pytest.mark.slow

NAMES_CUT_OFF = """() => {
  const box = document.getElementById("room-name");
  const names = Array.from({ length: 20000 }, parlorLobby.suggestName);
  const longest = names.sort((one, other) => other.length - one.length).slice(0, 100);
  return longest.filter((name) => ((box.value = name), box.scrollWidth > box.clientWidth));
}"""


@pytest.mark.parametrize("locale", ["en", "de", "es", "ja", "ar"])
async def test_every_game_and_the_way_in_are_on_the_first_screen(chromium, site, locale):
    async with player(chromium, site, locale=locale, has_touch=True, is_mobile=True) as person:
        page = person.page
        await person.visit()
        await expect(page.locator("#room-name")).not_to_be_empty()
        await expect(page.locator(".game")).to_have_count(6)
        await page.set_viewport_size({"width": 320, "height": 568})
        for game in await page.locator("[name=game]").all():
            await game.check()  # In its middle, where Rules must not be.
        await page.check("[name=game][value=four-in-a-row]")
        for width, height in (320, 568), (390, 664), (1280, 800):
            await page.set_viewport_size({"width": width, "height": height})
            await page.evaluate("scrollTo(0, 0)")
            for each in (*await page.locator(".game").all(), page.locator("#create")):
                await expect(each).to_be_in_viewport(ratio=0.99, timeout=2000)
            assert await page.evaluate(NAMES_CUT_OFF) == []


async def test_a_score_in_your_games_stays_on_one_line(chromium, site):
    async with player(chromium, site, locale="de", viewport={"width": 320, "height": 568}) as ann:
        await ann.visit()
        await ann.page.check("[name=game][value=four-in-a-row]")
        await press(ann, "PLAY_COMPUTER", "CHOOSE:0")
        await move(ann, "4")
        await press(ann, "ASK_TO_RESIGN", "RESIGN")
        await expect(ann.page.locator("#resign")).to_be_disabled()
        await expect(
            ann.page.locator("#turn.mine")
        ).to_be_visible()  # The computer has begun the next game.
        await press(ann, "LEAVE", "LOBBY")
        score = ann.page.locator("#unfinished").get_by_text("0 – 1")
        for width in range(195, 400, 15):
            await ann.page.set_viewport_size({"width": width, "height": 568})
            assert (await score.bounding_box())["height"] < 24
