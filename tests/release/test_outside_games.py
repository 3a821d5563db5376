"""An author's game from the last release keeps its revision, its saves and its links."""

import subprocess

import pytest
from playwright.async_api import expect

from parlor_client.outside import load
from tests.authors.conftest import no_game_stays_behind  # noqa: F401
from tests.release.test_saves import comes_back, resume
from tests.support import release
from tests.support.pages import pair, take_turns
from tests.support.servers import running

REVISIONS = """
import sys
from parlor_client.outside import load
print(*(load(folder).revision for folder in sys.argv[1:]))
"""


@pytest.mark.slow
def test_its_examples_and_a_project_of_its_making_have_the_same_revisions(tmp_path):
    old = release.python()
    subprocess.run([old, "-m", "parlor", "new", "joust"], cwd=tmp_path, check=True)
    examples = [view.parent for view in release.source().glob("examples/*/view.py")]
    folders = [tmp_path / "joust", *examples]
    revisions = subprocess.check_output([old, "-c", REVISIONS, *folders], text=True).split()
    assert len(revisions) == 5
    assert [load(folder).revision for folder in folders] == revisions


@pytest.mark.slow
async def test_a_saved_game_and_a_review_link_open_after_an_upgrade(chromium):
    games = [release.source() / f"examples/{name}" for name in ("tic_tac_toe", "pig")]
    service = release.Service("serve", *(each for game in games for each in ("--game", game)))
    async with (
        running(service) as site,
        pair(chromium, [site], "Kept", "Tic-tac-toe", "Crosses") as people,
    ):
        await take_turns(*people, "15")
        await people[1].visit("review/pig/roll-4-hold/50")
        await expect(people[1].moves).to_have_count(3)

        await site.upgrade()
        host, guest = [await comes_back(person) for person in people]
        for person in (host, guest):
            await resume(person, "Kept")
            await expect(person.moves).to_have_count(2)
        await take_turns(host, guest, "29")
        await guest.visit("review/pig/roll-4-hold/50")
        await expect(guest.moves).to_have_count(3)
