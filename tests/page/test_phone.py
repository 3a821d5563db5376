"""What only a browser shows: Back, the wake lock, and a board that changes its size."""

from playwright.async_api import expect

from tests.support.boards import Board
from tests.support.pages import PHONE, player

COUNT_LOCKS = """
window.locks = [];
navigator.wakeLock.request = async () => {
  const lock = { released: false, release: async () => (lock.released = true) };
  locks.push(lock);
  return lock;
};
"""


async def holds_locks(page, *released):
    await page.wait_for_function(
        f"() => locks.map((lock) => +lock.released).join('') === '{''.join(map(str, released))}'"
    )


async def uncovered(page):
    """The board hears that a dialog has closed only with the next frame."""
    await page.evaluate("new Promise(requestAnimationFrame)")
    await Board(page).settled()


async def test_back_closes_a_menu_and_only_then_leaves_the_table(chromium, site):
    async with player(chromium, site, **PHONE) as person:
        page = person.page
        await person.visit()
        await person.click("Play on this device", "Yellow")
        for opener in (["More actions"], ["Rules"], ["More actions", "Switch game"]):
            await person.click(*opener)
            await page.go_back()
            await expect(page.locator("dialog[open]")).to_have_count(0)
            await expect(page.locator("#table")).to_be_visible()
        await person.click("More actions", "Close")
        await page.go_back()
        await expect(page.locator("#lobby")).to_be_visible()


async def test_the_screen_is_kept_on_during_a_game_and_again_when_the_tab_returns(chromium, site):
    async with player(chromium, site, **PHONE) as person:
        page = person.page
        await page.add_init_script(COUNT_LOCKS)
        await person.visit()
        await person.click("Play on this device", "Yellow")
        await holds_locks(page, 0)
        await page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        await holds_locks(page, 1, 0)
        await person.click("Leave")
        await holds_locks(page, 1, 1)


async def test_the_board_is_fitted_anew_when_its_terms_change(chromium, site):
    async with player(chromium, site, **PHONE) as person:
        page = person.page
        await person.visit()
        await person.radio("Dots and Boxes").check()
        await page.select_option("[name=size]", "3")
        await person.click("Play on this device", "More actions", "Switch game")
        await page.click("[data-do=ASK_FOR_OPTIONS][data-detail=dots-and-boxes]")
        await person.click("Board size: 5 × 5", "Switch")
        await expect(page.locator("#question")).to_be_hidden()
        await uncovered(page)
        box = await page.locator("#canvas").bounding_box()
        await page.touchscreen.tap(
            box["x"] + 0.824 * box["width"], box["y"] + 0.095 * box["height"]
        )
        await expect(person.moves).to_have_text(["e6f6"])


async def test_uncovering_a_hand_is_never_where_confirm_was(chromium, site):
    async with player(chromium, site, **PHONE) as person:
        page = person.page
        await person.visit()
        await person.radio("Liar's Dice").check()
        await person.click("Play on this device", "I am Player 1", "More actions")
        await page.get_by_label("Confirm moves").check()
        await person.click("Close")
        await uncovered(page)
        await expect(page.locator("#table")).not_to_have_class("guarded")
        await page.locator("#canvas").press("Enter")
        confirm = await person.button("Confirm").bounding_box()
        await person.click("Confirm")
        uncover = await person.button("I am Player 2").bounding_box()
        assert uncover["x"] > confirm["x"] + confirm["width"]
