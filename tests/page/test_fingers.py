"""Nothing shifts under a finger, nothing new takes a click, and all of it fits a small screen."""

import json
import time

import pytest
from playwright.async_api import expect

from tests.support.boards import FourInARowBoard
from tests.support.pages import PHONE, pair, player, take_turns
from tests.support.processes import ROOT, until

pytestmark = pytest.mark.slow

SCREENS = [(390, 740), (320, 454), (195, 370), (740, 360), (1280, 720)]

PLACES = """() => [...document.querySelectorAll("#canvas, #move, #tools button, header button")]
    .map((element) => element.getBoundingClientRect())
    .map((box) => [box.left + scrollX, box.top + scrollY, box.width, box.height].map(Math.round))"""

# What cannot be brought into view and pressed, or is cut off.
OUT_OF_REACH = """() => {
    const root = ["dialog[open]", "main:not([hidden])"]
        .map((selector) => document.querySelector(selector)).find(Boolean);
    const faults = [...root.querySelectorAll("button, input[type=text], #turn, #role, .prompt p")]
        .filter((element) => element.checkVisibility())
        .filter((element) => {
            element.scrollIntoView({ block: "center" });
            const { left, right, top, bottom } = element.getBoundingClientRect();
            const met = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
            const cut = !element.matches("input") && element.scrollWidth > element.clientWidth + 1;
            return cut || left < 0 || right > innerWidth || !element.contains(met);
        });
    scrollTo(0, 0);
    return faults.map((element) => element.outerHTML);
}"""

# The moment that the button is there, says what a finger on its middle would meet.
WHAT_A_QUICK_TAP_MEETS = """(name) => new Promise((resolve) => {
    new MutationObserver(() => {
        const button = [...document.querySelectorAll("button")].find((b) => b.textContent === name);
        if (!button) return;
        const { x, y, width, height } = button.getBoundingClientRect();
        resolve(document.elementFromPoint(x + width / 2, y + height / 2).className);
    }).observe(document.body, { subtree: true, childList: true });
})"""


async def resize(page, width, height):
    await page.set_viewport_size({"width": width, "height": height})
    await page.evaluate(
        "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
    )


async def all_is_in_reach(page):
    guarded = "document.getAnimations().length || document.querySelector('.guarded')"
    await until(lambda: page.evaluate(f"!({guarded})"), "the guards to end")
    assert await page.evaluate(OUT_OF_REACH) == []


async def test_a_take_back_moves_nothing_and_its_answers_take_no_early_click(chromium, site):
    async with pair(chromium, [site], "Steady") as (host, guest):
        await take_turns(host, guest, "12")
        page, before = host.page, {}
        for screen in SCREENS:
            await resize(page, *screen)
            before[screen] = await page.evaluate(PLACES)
        await page.evaluate(f"() => {{ window.met = ({WHAT_A_QUICK_TAP_MEETS})('Allow') }}")

        await guest.click("Take back")
        assert await page.evaluate("met") == "buttons"  # Their row, and no button.
        for screen in SCREENS:
            await resize(page, *screen)
            assert await page.evaluate(PLACES) == before[screen], screen
            await all_is_in_reach(page)
        await host.click("Allow")
        await expect(guest.moves).to_have_text(["1"])


async def test_a_double_tap_on_a_side_only_chooses_it(chromium, site):
    async with player(chromium, site, **PHONE) as person:
        await person.visit()
        await person.click("Play the computer")
        await person.button("Red").click(trial=True)
        box = await person.button("Red").bounding_box()
        touch = await person.page.context.new_cdp_session(person.page)
        at = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        now = time.time()  # With their times given, the taps are close however busy the machine is.
        for step, points in enumerate([[at], [], [at], []]):
            event = {"type": "touchStart" if points else "touchEnd", "touchPoints": points}
            await touch.send("Input.dispatchTouchEvent", event | {"timestamp": now + step / 20})
        await person.sees("You are Red")
        await FourInARowBoard(person.page).play(1, touch=True)
        await expect(person.moves.first).to_have_text("1")

        await person.click("Rules")
        await person.page.go_back()
        await expect(person.page.get_by_role("dialog")).to_be_hidden()


async def test_a_quick_tap_far_from_the_side_that_was_chosen_is_a_move(chromium, site):
    async with player(chromium, site, **PHONE) as person:
        await person.visit()
        await person.click("Play the computer")
        board = FourInARowBoard(person.page)
        await board.settled()
        await person.button("Red").click(trial=True)
        box = await person.button("Red").bounding_box()
        places = (box["x"] + 20, box["y"] + 20), await board.on_page((0.5, 5.5))
        touch, now = await person.page.context.new_cdp_session(person.page), time.time()
        # With their times given, both are as good as just made, however busy the machine is.
        for (x, y), moment in zip(places, (now + 30, now), strict=True):
            for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
                event = {"type": kind, "touchPoints": points, "timestamp": moment}
                await touch.send("Input.dispatchTouchEvent", event)
            await person.sees("You are Red")
        await expect(person.moves.first).to_have_text("1")


async def test_small_screens_and_a_pass(chromium, site):
    games = json.loads((ROOT / "tests/games/linkage_games.json").read_text())
    game = next(game for game in games if game["pass_after_move"])
    passed_after, moves = game["pass_after_move"][0], game["moves"].split()
    async with player(chromium, site, viewport={"width": 195, "height": 370}) as person:
        page = person.page
        await person.visit()
        await person.ready()
        await all_is_in_reach(page)
        await person.create("Small", "Linkage")
        await person.sees("Choose your side")
        await all_is_in_reach(page)
        await person.click("More", "More actions")
        await all_is_in_reach(page)
        await person.click("Close")
        await person.box("Move").fill("Rd4d5")
        await person.box("Move").press("Enter")
        await expect(person.notice).to_contain_text("hole")
        notice, board = (
            await person.notice.bounding_box(),
            await page.locator("#board").bounding_box(),
        )
        assert board["y"] + board["height"] <= notice["y"]

        await resize(page, 320, 454)
        await expect(person.button("Copy link")).to_be_in_viewport(ratio=1)
        canvas, invite = (
            await page.locator("#canvas").bounding_box(),
            await page.locator("#invite").bounding_box(),
        )
        assert canvas["y"] + canvas["height"] <= invite["y"]
        assert min(canvas["width"], canvas["height"]) > 220

        await person.visit(f"review/linkage/{'-'.join(moves[:passed_after])}")
        await person.sees("passes")
        await expect(person.moves).to_have_text(moves[:passed_after])
        shown = "(item) => getComputedStyle(item, '::after').content"
        assert "pass" in await person.moves.last.evaluate(shown)
        assert "pass" not in await person.moves.first.evaluate(shown)


async def test_the_enter_that_confirms_composed_text_does_nothing_else(chromium, site):
    async def confirm_as_safari(box):
        await box.focus()
        await box.dispatch_event("keydown", {"key": "Enter", "keyCode": 229})
        await expect(box).to_be_focused()

    async with player(chromium, site) as person:
        await person.visit()
        await person.ready()
        for name in ("Room name", "Your name"):
            await confirm_as_safari(person.box(name))
        await person.create("東京", side="Red")
        await person.click("More actions", "Change name")
        await confirm_as_safari(person.box("Your name"))
        await person.box("Move").fill("4")
        await confirm_as_safari(person.box("Move"))
        await expect(person.box("Move")).to_have_value("4")
        await expect(person.moves).to_have_count(0)
