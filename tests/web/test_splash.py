"""What the page shows before Python is there."""

import io
import re

import pytest
from PIL import Image
from playwright.async_api import expect

from parlor_client.links.invites import Invite
from tests.support.pages import PHONE, player
from tests.support.processes import until
from tests.web.sites import play_the_computer, static_host

OPEN_HAND = re.compile(r" has \d(?! hidden)")


@pytest.mark.slow
async def test_a_reload_shows_the_board_as_it_was_and_an_invite_its_room(chromium, site):
    with static_host(site) as host:
        async with player(chromium, host, service_workers="block", **PHONE) as visitor:
            await visitor.visit()
            await play_the_computer(visitor)
            held, picture = [], visitor.page.locator("#kept-board")
            await visitor.page.context.route("**/parlor.apk", lambda route: held.append(route))
            await visitor.page.reload()
            shot = Image.open(io.BytesIO(await picture.screenshot())).convert("RGB")
            colours = [colour for _, colour in shot.getcolors(1 << 24)]
            assert any(blue > red + 60 for red, _, blue in colours), "no frame"
            assert any(green > blue + 60 for _, green, blue in colours), "no yellow disc"

            guest = await visitor.another_tab()
            await guest.follow_invite("<b>Füchse</b>")
            await expect(guest.page.get_by_role("heading", name="<b>Füchse</b>")).to_be_visible()
            await expect(guest.box("Your name")).to_be_visible()
            await expect(guest.page.locator("#kept-board")).to_have_count(0)

            invited = await visitor.another_tab()
            await invited.visit(Invite("Zoë’s 1/2", "ab" * 16, "cd" * 16).fragment)
            await expect(invited.page.get_by_role("heading", name="Zoë’s 1/2")).to_be_visible()
            await expect(invited.page.locator("html")).not_to_have_attribute("data-ready", "true")

            await held[0].continue_()
            await expect(visitor.moves).to_have_count(2)
            await expect(picture).to_have_count(0)
            await visitor.page.context.unroute_all(behavior="ignoreErrors")


async def test_no_picture_is_kept_of_a_hand_on_a_shared_device(chromium, site):
    with static_host(site) as host:
        async with player(chromium, host, service_workers="block", **PHONE) as all_of_us:
            page = all_of_us.page
            await all_of_us.visit()
            await all_of_us.radio("Liar's Dice").check()
            await all_of_us.click("Play on this device")
            await page.get_by_role("button", name="I am ").click()
            await expect(page.get_by_role("region", name="Position")).to_contain_text(OPEN_HAND)

            await page.route("**/parlor.apk", lambda route: None)  # Python never comes.
            await page.reload()
            await expect(page.locator("#door")).to_be_visible()
            assert await page.evaluate("Object.keys(sessionStorage).includes('parlor.seat')")
            assert "data:image" not in await page.evaluate("JSON.stringify({ ...localStorage })")
            await expect(page.locator("#kept-board")).to_have_count(0)


async def test_your_games_and_a_board_from_there_show_and_go_with_their_save(chromium, site):
    with static_host(site) as host:
        async with player(chromium, host, service_workers="block", **PHONE) as first:
            await first.visit()
            await play_the_computer(first)
            await first.page.goto(f"{host.url}/elsewhere")
            pictured = "JSON.stringify({ ...localStorage }).includes('data:image')"
            await until(lambda: first.page.evaluate(pictured), "the preview")

            visitor, held = await first.another_tab(), []
            page = visitor.page
            await page.route("**/parlor.apk", lambda route: held.append(route))
            await visitor.visit()
            await expect(page.locator("#unfinished li")).to_contain_text("Four in a Row")
            await visitor.click("Continue")
            await expect(page.locator("#kept-board")).to_be_visible()
            await (await until(lambda: held, "the client to be asked for"))[0].continue_()
            await expect(visitor.moves).to_have_count(2)

            await page.go_back()
            await visitor.click("Forget", "Yes, forget it")
            gone = "!Object.keys(localStorage).join().includes('preview')"
            await until(lambda: page.evaluate(gone), "the preview to go")
