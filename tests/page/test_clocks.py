import pytest
from playwright.async_api import expect

from tests.languages.tour import SMALL_PHONE
from tests.support.axe import assert_accessible
from tests.support.pages import player, take_turns

# Only the steady clock, so that the page takes it for a long sleep.
SKIP = (
    "(ms) => { const now = performance.now.bind(performance); performance.now = () => now() + ms }"
)


@pytest.mark.slow
async def test_a_clock_survives_a_reload_and_a_new_date_and_runs_out(chromium, site):
    async with (
        player(chromium, site, viewport=SMALL_PHONE["viewport"]) as host,
        player(chromium, site) as guest,
    ):
        await host.visit()
        await host.page.get_by_label("Clock").select_option("1 + 2")
        await host.create("Clocked", side="Yellow")
        await guest.follow_invite("Clocked")
        ours, theirs = (host.page.get_by_role("timer").nth(seat) for seat in (0, 1))
        await expect(guest.page.get_by_role("timer")).to_have_text(["1:00", "1:00"])
        await take_turns(host, guest, "44")
        await expect(ours).to_contain_text("0:5")
        await assert_accessible(host)

        await host.page.evaluate("Date.now = ((now) => () => now() + 36e5)(Date.now)")
        before = await ours.text_content()
        await host.page.reload()
        await host.sees("Your turn")
        await expect(ours).not_to_have_text(before)
        await expect(ours).to_contain_text("0:")
        await expect(theirs).to_have_text("1:00")

        await host.page.evaluate(SKIP, 60_000)
        await host.was_told("You lose on time")
        await guest.was_told("You win on time")
        await guest.click("Review")
        await guest.sees("Yellow lost on time")


@pytest.mark.slow
async def test_another_language_waits_for_the_end_of_a_game_on_the_clock(chromium, site):
    async with player(chromium, site) as ann:
        page = ann.page
        await ann.visit()
        await page.get_by_label("Clock").select_option("10 + 10")
        await ann.click("Play the computer", "Yellow")
        await ann.type_move("4")
        await ann.type_move("4")
        await ann.click("More actions")
        await page.get_by_label("Language").select_option("de")
        await expect(
            page.get_by_text("The language changes when this game is over.")
        ).to_be_visible()
        await ann.click("Close")
        await ann.type_move("1")
        await ann.click("Resign", "Yes, resign")
        await expect(page.locator("html")).to_have_attribute("lang", "de")
        await expect(page.locator("#score")).to_have_text("0 – 1")
