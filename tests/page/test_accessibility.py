"""Every screen under axe-core, light and dark; and a game by keyboard and screen reader alone."""

import json

import pytest
from playwright.async_api import expect

from tests.languages.tour import tour
from tests.support.axe import violations
from tests.support.boards import Board
from tests.support.pages import pair, player
from tests.support.processes import ROOT


@pytest.mark.slow
async def test_axe_finds_nothing_on_any_screen(chromium, site):
    found = {}

    async def look(person, name):
        found.update(dict.fromkeys(await violations(person.page), name))
        assert await person.page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    await tour(chromium, site, "en", look)
    assert not found, "\n".join(map(str, found.items()))


@pytest.mark.slow
async def test_moves_passes_and_results_are_announced(chromium, site):
    games = json.loads((ROOT / "tests/games/linkage_games.json").read_text())
    game = next(game for game in games if game["pass_after_move"])
    moves = game["moves"].split()
    async with pair(chromium, [site], "Spoken", "Linkage", "More") as (more, fewer):
        await more.box("Move").fill("Rd4d5")
        await more.box("Move").press("Enter")
        await more.was_told("A plate cannot cover the hole.")
        await expect(more.box("Move")).to_have_value("Rd4d5")
        await expect(more.moves).to_have_count(0)

        mover, other = more, fewer
        for number, move in enumerate(moves, start=1):
            await mover.type_move(f" {move.swapcase()} ")
            await other.was_told(f" on {move[1:3]} and {move[3:]}")
            if number == 1:
                position = other.page.get_by_role("region", name="Position")
                await expect(position).to_contain_text(f"5 left, covers {move[1:3]}, {move[3:]}.")
                await expect(more.page.locator("#tally")).to_have_class("bad")
                await expect(fewer.page.locator("#tally")).to_have_class("good")
            if number in game["pass_after_move"]:
                await other.was_told("You have no move, and pass.")
                await mover.was_told("Opponent has no move, and passes.")
            else:
                mover, other = other, mover

        winner, loser = (more, fewer) if game["winner"] == "more" else (fewer, more)
        await winner.was_told("You win")
        await loser.was_told("You lose")


async def test_the_keyboard_alone_gets_from_the_lobby_into_a_game(chromium, site):
    async with player(chromium, site) as person:
        keyboard = person.page.keyboard

        async def tab_to(locator):
            for _ in range(20):
                await keyboard.press("Tab")
                if await locator.evaluate("(element) => element === document.activeElement"):
                    return
            raise AssertionError(f"Tab never reached {locator}")

        await person.visit()
        await tab_to(person.button("Play the computer"))
        await keyboard.press("Enter")
        await person.sees("Choose your side")
        await tab_to(person.button("Red"))
        await keyboard.press("Enter")
        await person.sees("Your turn")
        await Board(person.page).settled()
        await keyboard.press("3")
        await expect(person.moves.first).to_have_text("3")

        await tab_to(person.button("Mute"))
        await keyboard.press("Space")
        await person.page.reload()
        await expect(person.button("Mute")).to_have_attribute("aria-pressed", "true")
