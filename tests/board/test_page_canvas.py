"""The canvas in Chromium: sizes, sharpness, keys, rest and motion. The computer is the opponent."""

import base64
import io
from contextlib import asynccontextmanager

import pytest
from PIL import Image, ImageChops
from playwright.async_api import expect

from parlor_client.games import GAMES
from parlor_client.games.linkage import art
from parlor_client.games.linkage.layout import Place
from tests.support.boards import DISCS, Board, FourInARowBoard, LinkageBoard, nearest
from tests.support.pages import PHONE, player
from tests.support.processes import until
from tests.support.servers import Service, running

SIZES = {
    1: [(2560, 1440), (320, 568), (568, 320)],
    1.25: [(1366, 768), (769, 1023), (1023, 769)],
    3: [(320, 568), (568, 320), (390, 844)],
}
WATCH = """
window.seen = {asked: 0, drawn: 0, tones: 0};
window.pending = new Set();
const count = (owner, name, what) => {
  const real = owner[name];
  owner[name] = function (...args) { seen[what]++; return real.apply(this, args); };
};
const [ask, cancel] = [requestAnimationFrame, cancelAnimationFrame];
window.requestAnimationFrame = (draw) => {
  const id = ask((time) => { pending.delete(id); draw(time); });
  seen.asked++;
  pending.add(id);
  return id;
};
window.cancelAnimationFrame = (id) => { pending.delete(id); cancel(id); };
count(CanvasRenderingContext2D.prototype, "putImageData", "drawn");
count(AudioContext.prototype, "createOscillator", "tones");
window.frames_pass = async (number) => { while (number--) await new Promise(ask); };
"""


@pytest.fixture(scope="module")
async def site():
    async with running(Service("web")) as service:
        yield service


@asynccontextmanager
async def visitor(chromium, site, **options):
    async with player(chromium, site, **options) as person:
        await person.page.add_init_script(WATCH)
        await person.visit()
        await person.radio("Easy").check()
        yield person


async def sit_down(person, game, side):
    await person.radio(game).check()
    await person.click("Play the computer", side)
    await person.sees("Your turn")
    await Board(person.page).settled()


async def seen(page):
    return await page.evaluate("seen")


async def at_rest(page):
    await page.evaluate("frames_pass(2)")
    await until(lambda: page.evaluate("pending.size === 0"), "the board to rest")


async def answered(person, count):
    """Waits for the computer's reply, and returns the moves."""
    await expect(person.moves).to_have_count(count)
    await person.sees("Your turn")
    return await person.moves.all_inner_texts()


async def resize(page, width, height, ratio):
    """Checks that all of the canvas is in view, and that the screen shows it pixel for pixel."""
    await page.set_viewport_size({"width": width, "height": height})
    await at_rest(page)
    box, room = [await page.locator(name).bounding_box() for name in ("#canvas", "#board")]
    assert 0.9 < max(box["width"] / room["width"], box["height"] / room["height"]) <= 1
    assert 0 <= box["x"] <= width - box["width"]
    assert 0 <= box["y"] <= height - box["height"]

    address = await page.evaluate("canvas.toDataURL()")
    drawn = Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2]))).convert("RGB")
    left, top = round(box["x"] * ratio), round(box["y"] * ratio)
    shown = (await screen(page)).crop((left, top, left + drawn.width, top + drawn.height))
    assert ImageChops.difference(drawn, shown).getbbox() is None, (width, height)


async def screen(page):
    picture = await page.screenshot(style="#notice { display: none }")
    return Image.open(io.BytesIO(picture)).convert("RGB")


async def colour_on_screen(board, at, ratio, colours):
    await at_rest(board.page)
    x, y = await board.on_page(at)
    return nearest((await screen(board.page)).getpixel((x * ratio, y * ratio)), colours)


@pytest.mark.parametrize(
    "ratio", [1.25, *(pytest.param(ratio, marks=pytest.mark.slow) for ratio in (1, 3))]
)
async def test_sharp_whole_and_hit_where_it_looks(chromium, site, ratio):
    touch = ratio == 3
    options = PHONE if touch else {"device_scale_factor": ratio}
    async with visitor(chromium, site, **options, bypass_csp=True) as person:
        page = person.page
        await sit_down(person, "Four in a Row", "Red")
        board, moves = FourInARowBoard(page), []
        # Close to the edges of the columns, and on the disc that will come to rest there.
        for size, (column, edge) in zip(SIZES[ratio], [(1, 0.8), (7, 0.2), (4, 0.8)], strict=True):
            await resize(page, *size, ratio)
            at = (column - 1 + edge, 5.5 - moves.count(str(column)))
            await board.click(at, touch)
            moves = await answered(person, len(moves) + 2)
            assert moves[-2] == str(column)
            assert await colour_on_screen(board, at, ratio, DISCS) == "Red"

        await page.go_back()
        await sit_down(person, "Linkage", "More")
        board, moves = LinkageBoard(page), []
        for size, index in zip(SIZES[ratio], (0, -1, 40), strict=True):
            await resize(page, *size, ratio)
            position = GAMES["linkage"].start()
            for move in moves:
                position = position.play(move)
            move = position.moves()[index]
            await board.play(move, touch)
            moves = await answered(person, len(moves) + 2)
            assert moves[-2] == move
            x, y = Place.of(move).centre
            assert await colour_on_screen(board, (x + 0.2, y + 0.2), ratio, art.FACES) == move[0]


async def test_keys_rest_motion_and_sound(chromium, site):
    async with visitor(chromium, site) as person:
        page, board = person.page, FourInARowBoard(person.page)
        await sit_down(person, "Four in a Row", "Yellow")
        await expect(board.canvas).to_be_focused()
        await page.mouse.move(0, 0)  # The arrows would start from the column under it.
        await at_rest(page)
        for key in ("ArrowLeft", "ArrowLeft", "Enter"):
            await page.keyboard.press(key)
        assert (await answered(person, 2))[0] == "2"
        await board.shows_disc(2, 1, "Yellow")
        assert "Parlor" in await page.title()

        await at_rest(page)
        resting = await seen(page)
        assert resting["drawn"] > 4
        await page.evaluate("frames_pass(30)")
        assert await seen(page) == resting

        await page.keyboard.press("Tab")
        await expect(board.canvas).not_to_be_focused()
        await person.box("Move").press("5")
        await expect(person.box("Move")).to_have_value("5")
        await person.button("Mute").focus()
        await page.keyboard.press("7")
        assert (await answered(person, 4))[2] == "7"
        await at_rest(page)
        before = await seen(page)
        assert before["tones"] > resting["tones"]

        await page.keyboard.press("Enter")  # On the mute button.
        await page.emulate_media(reduced_motion="reduce")
        await page.keyboard.press("1")
        await answered(person, 6)
        await at_rest(page)
        after = await seen(page)
        assert after["tones"] == before["tones"]
        assert 0 < after["asked"] - before["asked"] <= 3

        await page.emulate_media(color_scheme="dark")
        await board.shows((0, -1), {"page": "#17191d"}, "page")
        await expect(page.locator("body")).to_have_css("background-color", "rgb(23, 25, 29)")

        # A hidden tab gets no frames, so the board has to do without.
        await page.emulate_media(reduced_motion="no-preference")
        await page.evaluate("Object.defineProperty(document, 'hidden', {value: true})")
        row = (await person.moves.all_inner_texts()).count("6") + 1
        await page.keyboard.press("6")
        await board.shows_disc(6, row, "Yellow")
        assert (await seen(page))["asked"] == after["asked"]


async def test_the_record_follows_the_current_move(chromium, site):
    async with player(chromium, site, **PHONE) as person:
        await person.visit(f"review/four-in-a-row/{'-'.join('12345672345671')}")
        for steps, shown, gone in ((["Previous"], 12, 0), (["First", "Next"], 0, 12)):
            await person.click(*steps)
            await expect(person.moves.nth(shown)).to_be_in_viewport(ratio=0.9)
            await expect(person.moves.nth(gone)).not_to_be_in_viewport()
