"""Two examples, played to the end by a laptop and a phone."""

import asyncio
import sys
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import expect

from parlor_client.board.view import Bounds
from tests.support.boards import Board
from tests.support.pages import player
from tests.support.processes import ROOT, Process, free_port
from tests.support.servers import BUILD_PATIENCE, Service, running
from tests.table.kit_games import FLEET, SHIP_CELLS

pytestmark = pytest.mark.slow
PHONE = {"viewport": {"width": 360, "height": 680}, "has_touch": True, "is_mobile": True}
PHONE["permissions"] = ["clipboard-read", "clipboard-write"]
UPRIGHT_SEAS = Bounds(-0.7, -0.7, 10.8, 15.4)


@pytest.fixture(scope="module")
async def site():
    games = [f"--game={ROOT / 'examples' / name}" for name in ("battleship", "secret_word")]
    async with (
        running(Service("relay", "--allowed-origins", "*")) as relay,
        running(Service("web", "--relay-url", relay.ws_url, *games)) as web,
    ):
        yield web


@asynccontextmanager
async def table(chromium, site, game):
    async with player(chromium, site) as laptop, player(chromium, site, **PHONE) as phone:
        await asyncio.gather(laptop.visit(), phone.visit())
        await laptop.create(game, game)
        await laptop.sees("Your turn")
        await phone.join(game)
        await phone.sees("Your turn")
        yield laptop, phone


async def write(person, text):
    await person.sees("Your turn")
    await person.box("Move").fill(text)
    await person.box("Move").press("Enter")


async def act(person, name):
    await person.click("More actions", name)


async def test_battleship(chromium, site):
    async with table(chromium, site, "Battleship") as (laptop, phone):
        sea = Board(phone.page, UPRIGHT_SEAS)
        await sea.click((0.5, 9.5))
        await phone.click("Take back", "Stand it up")
        for column in range(5):
            await sea.click((column + 5.5, 0.5))
        await phone.sees("Opponent's turn")
        for ship in FLEET:
            await write(laptop, ship)
        for number, cell in enumerate(SHIP_CELLS, 1):
            await write(laptop, f"{'fghij'[number % 5]}{6 + number // 5}")
            await expect(phone.moves).to_have_count(8 + 4 * number)
            await phone.sees("Your turn")
            await sea.click(("abcde".index(cell[0]) + 0.5, int(cell[1]) - 0.5))
            await expect(laptop.moves).to_have_count(10 + 4 * number)
        await asyncio.gather(phone.sees("You win"), laptop.sees("You lose"))
        await laptop.click("Review")
        await expect(laptop.moves.nth(5)).to_have_text("f1v")


async def test_secret_word(chromium, site):
    async with table(chromium, site, "Secret Word") as (laptop, phone):
        await expect(phone.box("Move")).to_have_css("opacity", "1")
        await write(phone, "Donaudampfschifffahrt")
        await expect(phone.notice).to_have_text("That is too long. The limit is 20 characters.")
        await expect(phone.box("Move")).to_have_value("Donaudampfschifffahrt")
        await write(phone, "紅茶")
        await write(laptop, "Straßenbahnhaltestel")
        await phone.page.reload()
        for guess, reply in ("<b>-&amp;", "سلام"), ("नमस्ते", "Bahnhof"):
            await write(laptop, guess)
            await write(phone, reply)
        await act(phone, "Offer a draw")
        await expect(laptop.banner).to_contain_text("offers a draw")
        await laptop.click("Decline")
        await phone.was_told("Your offer of a draw was declined.")
        await write(laptop, "紅茶")
        await asyncio.gather(laptop.sees("You win"), phone.sees("You lose"))
        await expect(phone.page.locator("#score")).to_have_text("0 – 10")
        await phone.click("Review", "Copy link")
        link = await phone.page.evaluate("navigator.clipboard.readText()")
        await phone.page.goto("about:blank")
        await phone.page.goto(link)
        await expect(phone.moves.nth(2)).to_have_text("<b>-&amp;")
        await expect(phone.moves.nth(1)).to_have_text("紅茶")
        await phone.sees("Owl wins")


async def test_secret_word_in_parlor_dev(chromium):
    package, port = ROOT / "examples/secret_word", free_port()
    with Process(sys.executable, "-m", "parlor", "dev", package, "--port", port) as server:
        await server.listening(port, BUILD_PATIENCE)
        async with player(chromium, f"http://127.0.0.1:{port}") as author:
            await author.visit()
            await expect(author.page.locator(".pane")).to_have_count(3)
            for text in "Чай", "a@b%20", "A@B%20":
                await author.box("Move").fill(text)
                await author.box("Move").press("Enter")
            await author.page.reload()
            await expect(author.moves).to_have_text(["Чай", "a@b%20", "A@B%20", "right"])
            verdicts = author.page.locator(".turn")
            await expect(verdicts).to_have_text(["Owl wins. Points: 12, 0"] * 3)
