"""A game's code is fetched when it is chosen, and is there offline all the same."""

import re
import shutil

import pytest
from playwright.async_api import expect

from parlor_client.board.view import Bounds
from parlor_client.games import GAMES
from parlor_web.archives import unzipped
from parlor_web.builder.on_demand import split
from tests.support.boards import Board
from tests.support.pages import player
from tests.support.processes import ROOT, until
from tests.web.sites import (
    SNAPSHOT_IS_KEPT,
    build,
    forget_http_cache,
    kept,
    settings_of,
    static_host,
    status,
)

pytestmark = pytest.mark.slow

GAMES_FETCHED_AT_FIRST_PAINT = """
const { putImageData } = CanvasRenderingContext2D.prototype;
CanvasRenderingContext2D.prototype.putImageData = function (...args) {
  window.fetched ??= performance.getEntriesByType("resource").map(({ name }) => name).join();
  return putImageData.apply(this, args);
};
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """With an outside game that needs more of the library than Parlor does."""
    folder = tmp_path_factory.mktemp("site")
    game = shutil.copytree(ROOT / "examples/tic_tac_toe", folder / "tic_tac_toe")
    with (game / "view.py").open("a") as view:
        view.write("\nfrom colorsys import rgb_to_hsv\n")
    return build(folder / "site", "--game", game)


def games_in(addresses):
    return set(re.findall(r"/game-([\w-]+)\.apk", addresses))


def test_each_game_is_in_an_archive_of_its_own(site):
    files = settings_of(site)["files"]

    def folders(name):
        paths = " ".join(unzipped((site / files[name]["url"]).read_bytes()))
        return set(re.findall(r"parlor_client/games/(\w+)/", paths))

    assert folders("parlor.apk") == set()
    assert settings_of(site)["modules"]["colorsys"] == "library.zip"
    for slug in [*GAMES, "tic-tac-toe"]:
        assert folders(f"game-{slug}.apk") == {slug.replace("-", "_")}


def test_a_first_visit_downloads_no_cards(site):
    files = settings_of(site)["files"]

    def cards_in(name):
        paths = " ".join(unzipped((site / files[name]["url"]).read_bytes()))
        return set(re.findall(r"parlor_client/(board|games)/cards", paths))

    assert (cards_in("parlor.apk"), cards_in("cards.apk")) == (set(), {"board", "games"})


def test_a_module_goes_with_the_nearest_package_that_is_listed():
    packed = dict.fromkeys(["assets/a/__init__.pyc", "assets/a/b.pyc", "assets/ab.py"], b"")
    archives = split(packed | {"assets/a/art/x.png": b""}, {"a": "a.apk", "a.b": "b.apk"})
    assert {name: list(files) for name, files in archives.items()} == {
        "a.apk": ["assets/a/__init__.pyc", "assets/a/art/x.png"],
        "b.apk": ["assets/a/b.pyc"],
        "parlor.apk": ["assets/ab.py"],
    }


async def test_only_the_chosen_game_is_fetched_and_all_play_offline(chromium, site):
    with static_host(site) as host:
        async with player(chromium, host) as visitor:
            held = []
            await visitor.page.route("**/parlor.apk", lambda route: held.append(route))
            await visitor.visit()
            await visitor.radio("Linkage").check()
            await until(lambda: held and "linkage" in games_in(str(host.requests)), "Linkage")
            assert games_in(str(host.requests)) == {"tic-tac-toe", "linkage"}  # The first, and it.
            await held[0].continue_()
            await visitor.page.unroute_all()
            await kept(visitor, site)
            assert "sodium.js" not in str(host.requests)

            await forget_http_cache(visitor)
            host.faults = {name: [status(503)] * 9 for name in ["", *settings_of(site)["files"]]}
            # As in a browser whose service worker does not see the requests that an import makes.
            await visitor.page.add_init_script("delete window.XMLHttpRequest")
            await visitor.page.reload()
            for slug, move in (("four-in-a-row", "4"), ("tic-tac-toe", "5")):
                await visitor.visit(f"review/{slug}/{move}")
                await expect(visitor.moves).to_have_text([move])


async def test_a_link_fetches_its_own_game_alone_and_a_failure_is_explained(chromium, site):
    with static_host(site) as host:
        async with player(chromium, host, service_workers="block") as visitor:
            await visitor.page.add_init_script(GAMES_FETCHED_AT_FIRST_PAINT)
            host.faults["game-four-in-a-row.apk"] = [status(503)] * 4
            await visitor.visit("review/four-in-a-row/4-5")
            await expect(
                visitor.page.get_by_text("The game could not be downloaded")
            ).to_be_visible()
            await visitor.click("Try again")
            await expect(visitor.moves).to_have_count(2)
            fetched = await until(lambda: visitor.page.evaluate("window.fetched"), "the board")
            assert games_in(fetched) == {"four-in-a-row"}


async def test_an_outside_game_plays_on_a_page_that_starts_from_the_snapshot(chromium, site):
    with static_host(site) as host:
        async with player(chromium, host, snapshot=True) as visitor:
            await visitor.visit()
            await until(lambda: visitor.page.evaluate(SNAPSHOT_IS_KEPT), "a snapshot")
            await visitor.page.reload()
            await visitor.click("Play the computer", "Crosses")
            await visitor.sees("Your turn")
            assert await visitor.page.evaluate("parlorBoot.isRestored")
            await Board(visitor.page, Bounds(0, 0, 3, 3)).click((1.5, 1.5))
            await expect(visitor.moves).to_have_count(2)
