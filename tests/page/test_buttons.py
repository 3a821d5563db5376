"""A view's buttons in a real page."""

import pytest
from playwright.async_api import expect

from tests.authors.test_buttons_and_words import ROW, pig
from tests.page.test_layout import Inspector
from tests.support.pages import PHONE, player
from tests.support.servers import Service, running

pytestmark = pytest.mark.slow

ASKS_FIRST = f"""{ROW} if hasattr(self, "ready") else [
            Button("Ready", lambda: setattr(self, "ready", True))
        ] * self.scene.my_turn"""


async def test_they_work_at_a_table_and_in_a_review_and_leave_the_board_alone(chromium, tmp_path):
    game = pig(tmp_path, ("view.py", ROW, ASKS_FIRST))
    async with (
        running(Service("serve", "--game", game)) as site,
        player(chromium, site, **PHONE, bypass_csp=True) as ann,
    ):
        page, inspector = ann.page, Inspector("pig")
        await ann.visit()
        await ann.radio("Pig").check()
        await ann.click("Play on this device")
        await expect(ann.button("Ready")).to_be_visible()
        box = await page.locator("#canvas").bounding_box()
        await ann.button("Ready").tap()
        await ann.was_told("Roll, Hold")
        await ann.button("Hold").press("Enter")
        await ann.was_told("Player 1 holds, and has 0")
        await expect(ann.button("Hold")).to_be_focused()
        await ann.button("Roll").tap()
        await expect(ann.moves).to_have_count(3)
        assert await page.locator("#canvas").bounding_box() == box
        await inspector.stop(ann, "buttons", "#button-row button")
        assert not inspector.faults

        await ann.visit("review/pig/roll-4")
        await ann.click("Ready", "Hold")
        await ann.was_told("Trying move 3")
        await ann.visit("review/four-in-a-row/4")
        await expect(page.locator("#button-row")).to_be_hidden()
