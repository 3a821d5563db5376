"""The coach on a small phone, with no network."""

import pytest
from playwright.async_api import expect

from parlor_client.games import GAMES
from parlor_client.games.lessons import lesson_of
from tests.languages.tour import SMALL_PHONE
from tests.support.axe import assert_accessible
from tests.support.boards import FourInARowBoard
from tests.support.pages import player
from tests.support.processes import until

KEPT = "caches.open(`parlor pages ${location.href}`).then((c) => c.keys()).then((k) => k.length)"


async def offline(person):
    await person.visit()
    await person.ready()
    await until(lambda: person.page.evaluate(KEPT), "the site to be kept")
    await person.page.context.set_offline(True)
    await person.page.reload()


async def enter(person, move):
    await person.box("Move").fill(move)
    await person.box("Move").press("Enter")


async def fits(person):
    await assert_accessible(person)
    await expect(person.banner).to_be_in_viewport(ratio=1)


@pytest.mark.slow
async def test_a_lesson_a_hint_and_a_review_need_no_network(chromium, site):
    async with player(chromium, site, viewport=SMALL_PHONE["viewport"]) as person:
        page, board = person.page, FourInARowBoard(person.page)
        await offline(person)
        await person.button("Rules").first.click()
        await person.click("Learn by playing")
        for step in lesson_of(GAMES["four-in-a-row"])[:-1]:
            await expect(person.banner).to_contain_text(step.text)
            if step.moves:  # This one goes on from the learner's own last move.
                await page.reload()
                await expect(person.moves).to_have_text(list("335546"))
            await enter(person, step.play[0])
        await expect(person.button("Play the computer")).to_be_visible()
        await fits(person)

        await person.click("Back to the lobby", "Play on this device", "Yellow")
        for move in "121212":
            await enter(person, move)
        await person.click("Hint")
        await person.was_told("Try this: Player 1 plays column 1.")
        await enter(person, "7")
        await enter(person, "2")

        await person.click("Review")
        await expect(person.moves.nth(6)).to_have_attribute("data-after", "mistake")
        graph = page.get_by_role("img", name="Graph of who stood better")
        plot = graph.locator("svg").first
        box = await plot.bounding_box()
        for side in ("Yellow", "Red"):
            label = await graph.get_by_text(side).bounding_box()
            assert label["x"] + label["width"] <= box["x"] + 0.5, "the curve can run through it"
        await plot.click(position={"x": box["width"] * 6 / 8, "y": 10})
        await expect(person.banner).to_contain_text("column 7. That throws away a win.")
        await fits(person)
        await page.locator("#canvas").press("6")
        await person.sees("Trying move 7")
        await board.shows_disc(6, 1, "Yellow")
        await person.click("Play from here", "Easy")
        await person.type_move("2")
        await person.was_told("You win")
