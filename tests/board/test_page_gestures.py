"""A move comes from a whole gesture on a board that was already there, and from nothing else.

To show that a gesture made no move, each test then makes one, which has to be the game's first.
"""

from contextlib import asynccontextmanager

import pytest
from playwright.async_api import expect

from parlor_client.games.linkage.layout import POOL_TOP
from tests.support.boards import SETTLED, FourInARowBoard, LinkageBoard, cell_centre, fingers
from tests.support.pages import PHONE, pair, player
from tests.support.processes import until
from tests.support.servers import Service, running

pytestmark = pytest.mark.slow

LONG_PAGE = "#table { position: absolute; height: 100vh } body { height: 300vh }"


@pytest.fixture(scope="module")
async def site():
    async with running(Service("serve")) as service:
        yield service


@asynccontextmanager
async def on_a_phone(chromium, site, game, side):
    async with player(chromium, site, **PHONE, bypass_csp=True) as person:
        await person.visit()
        await person.radio(game).check()
        await person.radio("Easy").check()
        await person.click("Play the computer", side)
        await person.sees("Your turn")
        yield person


async def pinch_zooms(board, one, other):
    """The second finger lands after the first has begun to move. Then one finger pans."""
    page = board.page
    await board.settled()
    (x0, y0), (x1, y1) = await board.on_page(one), await board.on_page(other)
    async with fingers(page) as hand:
        await hand.slide([(x0, y0 + 30)], [(x0, y0)])
        await hand.slide([(x0, y0), (x1, y1)], [(x0 - 25, y0 - 25), (x1 + 25, y1 + 25)], 4)
        await hand.send("touchEnd")
        await until(lambda: page.evaluate("visualViewport.scale > 1.05"), "the page to zoom")
        before = await page.evaluate("visualViewport.pageTop")
        await hand.slide([(100, 200)], [(100, 260)])
        await hand.send("touchEnd")
        await until(lambda: page.evaluate(f"visualViewport.pageTop < {before}"), "it to pan")
        await hand.session.send("Emulation.setPageScaleFactor", {"pageScaleFactor": 1})
        await until(lambda: page.evaluate("visualViewport.scale < 1.01"), "it to zoom out")


async def swipe_scrolls(board):
    await board.drag((3.5, 5.5), (3.5, 3.5), touch=True, steps=10)
    await until(lambda: board.page.evaluate("scrollY"), "a swipe on the board to scroll")


async def test_in_linkage_a_slip_or_a_pinch_lays_no_plate(chromium, site):
    async with on_a_phone(chromium, site, "Linkage", "More") as person:
        page, board = person.page, LinkageBoard(person.page)
        for plate in ("Ra1b1", "Ra1a2"):
            x, y = await board.home(plate)
            await board.drag((x, y), (x - 1, POOL_TOP + 0.1), touch=True)
        x, y = await board.home("Ba1a2")
        await pinch_zooms(board, (x, y - 0.6), (x + 1, y + 0.4))
        await board.click(await board.home("Ya1b1"), touch=True)
        await pinch_zooms(board, cell_centre("c5"), cell_centre("e3"))

        await page.add_style_tag(content=LONG_PAGE)
        await board.play("Wa7b7", touch=True)
        await expect(person.moves.first).to_have_text("Wa7b7")
        assert await page.evaluate("scrollY") == 0
        await swipe_scrolls(board)


async def test_a_finger_that_does_something_else_drops_no_disc(chromium, site):
    async with on_a_phone(chromium, site, "Four in a Row", "Red") as person:
        page, board = person.page, FourInARowBoard(person.page)
        await pinch_zooms(board, (2.5, 2), (4.5, 3))
        await board.drag((0.5, 3), (0.5, 3), touch=True, cancel=True)
        async with fingers(page) as hand:
            on_board = await board.on_page((0.5, 3))
            for first, second in ((on_board, (200, 20)), ((200, 20), on_board)):
                await hand.send("touchStart", first)
                await hand.send("touchStart", first, second)
                await hand.send("touchEnd")

        await board.drag((0.5, 3), (5.5, 3), touch=True)  # There is nothing to scroll.
        await board.drag((2.5, 5), (2.5, 1), touch=True)
        await board.drag((5.4, 3), (5.6, 3.1), touch=True)  # A tap may slip a little.
        await expect(person.moves.first).to_have_text("6")
        await expect(person.moves).to_have_count(2)
        await page.add_style_tag(content=LONG_PAGE)
        await swipe_scrolls(board)
        await page.keyboard.press("7")
        await expect(person.moves.nth(2)).to_have_text("7")


async def test_a_press_ends_with_the_board_that_it_began_on(chromium, site):
    async with pair(chromium, [site], "Whole") as (host, guest):
        page, board = guest.page, FourInARowBoard(guest.page)
        async with board.dragging((0.5, 3), (0.5, 3)):
            await host.type_move("4")
            await guest.sees("Your turn")
        async with board.dragging((1.5, 3), (1.5, 3)):
            width = await page.evaluate("canvas.width")
            await page.set_viewport_size({"width": 1280, "height": 660})
            await until(lambda: page.evaluate(f"canvas.width != {width}"), "a smaller canvas")
        async with board.dragging((2.5, 3), (2.5, 3)):
            await page.evaluate("board.style.translate = '0 9px'")
        async with board.dragging((3.5, 3), (3.5, 3)):
            await page.mouse.down(button="right")
            await page.mouse.up(button="right")
        await page.mouse.click(*await board.on_page((4.5, 3)), button="right")
        await board.drag((5.5, 3), (5.5, -3))

        await board.play(7)
        await expect(host.moves).to_have_text(["4", "7"])


# In the page, and in the first frame that shows the turn: a driver could be half a second late.
CLICK_AT_ONCE = f"""() => new Promise(function look(done) {{
  if (!canvas.dataset.settledAt || !turn.textContent.includes("Your turn")) {{
    return requestAnimationFrame(() => look(done));
  }}
  const {{ x, y, height }} = canvas.getBoundingClientRect();
  const at = {{ clientX: x + 30, clientY: y + height / 2, isPrimary: true, bubbles: true }};
  const mouse = (kind, buttons) =>
    new PointerEvent(kind, {{ ...at, pointerType: "mouse", buttons }});
  const enter = new KeyboardEvent("keydown", {{ key: "Enter", code: "Enter", bubbles: true }});
  const [settled, events] = [{SETTLED}, [mouse("pointerdown", 1), mouse("pointerup", 0), enter]];
  for (const event of events) canvas.dispatchEvent(event);
  done(settled);
}})"""


async def test_a_board_that_has_just_appeared_takes_no_press(chromium, site):
    async with player(chromium, site) as person:
        page, board = person.page, FourInARowBoard(person.page)
        await person.visit()
        await person.click("Play the computer", "Red")
        await person.sees("Your turn")
        await page.reload(wait_until="commit")
        await board.canvas.wait_for(state="attached")
        assert await page.evaluate(CLICK_AT_ONCE) is False

        await board.play(7)
        await expect(person.moves.first).to_have_text("7")
        await expect(person.moves).to_have_count(2)
        await board.settled()
        assert await page.evaluate(CLICK_AT_ONCE) is True
        await expect(person.moves.nth(2)).to_have_text("1")


async def test_r_takes_the_red_plate_on_any_layout(chromium, site):
    async with on_a_phone(chromium, site, "Linkage", "More") as person:
        session = await person.page.context.new_cdp_session(person.page)
        said = person.page.locator("#announcer span")
        await person.page.locator("#canvas").focus()
        # Russian; then on Dvorak, P where R is and Y where T is; then W on AZERTY.
        for key, code in (("к", "KeyR"), ("p", "KeyR"), ("y", "KeyT"), ("w", "KeyZ")):
            for kind in ("keyDown", "keyUp"):
                await session.send(
                    "Input.dispatchKeyEvent", {"type": kind, "key": key, "code": code}
                )
        plates = said.filter(has_text="a1")
        await expect(plates).to_contain_text(["Red on a1 b1", "Yellow on a1 b1", "White on a1 b1"])
        await expect(plates).to_have_count(3)


SAVED_AT_EACH_PAINT = """() => {
    const saved = () => localStorage[`parlor.log.${sessionStorage["parlor.seat"]}`];
    const { putImageData } = CanvasRenderingContext2D.prototype;
    addEventListener("pointerup", () => {
        const before = saved();
        window.paints = [];
        CanvasRenderingContext2D.prototype.putImageData = function (...args) {
            paints.push(saved() !== before);
            return putImageData.apply(this, args);
        };
    }, { capture: true, once: true });
}"""

LISTED_WHEN_SAVED = """() => {
    const later = setTimeout;  // So that on a slow machine the page does not tire of waiting.
    window.setTimeout = (call, ms) => (ms > 0 ? 0 : later(call));
    const { setItem } = Storage.prototype;
    const note = () => (window.listedWhenSaved ??= moves.childElementCount);
    Storage.prototype.setItem = function (key, value) {
        if (key.startsWith("parlor.log.")) queueMicrotask(note);  // At the end of this task.
        setItem.call(this, key, value);
    };
}"""


async def test_a_move_shows_before_it_is_saved_and_is_kept_if_the_page_goes(chromium, site):
    async with on_a_phone(chromium, site, "Four in a Row", "Yellow") as person:
        page, board = person.page, FourInARowBoard(person.page)
        await page.evaluate(SAVED_AT_EACH_PAINT)
        await board.play(4)
        await expect(person.moves).to_have_count(2)
        assert await page.evaluate("paints[0]") is False

        await person.sees("Your turn")
        # No frame will come, and no timer.
        await page.evaluate("() => { window.requestAnimationFrame = window.setTimeout = () => 1 }")
        await page.mouse.click(*await board.on_page((0.5, 2.5)))
        await expect(person.moves).to_have_count(2)
        await page.reload()
        await expect(person.moves.nth(2)).to_have_text("1")


async def test_a_move_is_saved_while_its_disc_falls_and_listed_when_it_rests(chromium, site):
    async with on_a_phone(chromium, site, "Four in a Row", "Yellow") as person:
        page, board = person.page, FourInARowBoard(person.page)
        await board.settled()
        await page.evaluate(LISTED_WHEN_SAVED)
        await board.play(4)
        await expect(person.moves.first).to_have_text("4")
        assert await page.evaluate("listedWhenSaved") == 0
