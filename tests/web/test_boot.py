"""The page's boot/: downloads, progress, and what a player is told when they fail."""

import pytest
from playwright.async_api import expect

from parlor_web.runtime.pins import WHEEL
from tests.support.boards import FourInARowBoard
from tests.support.pages import player
from tests.support.processes import until
from tests.web.sites import body, settings_of, static_host, status

WASM = "pyodide.asm.wasm"

RECORD_PROGRESS = """
    window.reported = [];
    document.addEventListener("parlor:progress", ({ detail }) => reported.push(detail));
"""


@pytest.fixture
def host(site):
    with static_host(site) as host:
        yield host


@pytest.fixture
async def visitor(chromium, host):
    async with player(chromium, host, service_workers="block") as visitor:
        yield visitor


async def test_each_file_is_fetched_once_the_interpreter_first(visitor, host, site):
    await visitor.page.add_init_script(RECORD_PROGRESS)
    await visitor.visit()
    await visitor.ready()
    files = settings_of(site)["files"]
    paths = [
        f"/{files[name]['url']}" for name in files.keys() - {"snapshot_worker.js", "sodium.js"}
    ]
    await until(lambda: set(paths) <= set(host.requests), "the rest to be fetched")
    assert [host.requests.count(path) for path in paths] == [1] * len(paths)
    order = [path.rpartition("/")[2] for path in host.requests]
    assert order.index(WASM) < order.index(WHEEL) < order.index("library.zip")

    reported = await visitor.page.evaluate("reported")
    assert reported == sorted(reported)
    assert 0 < reported[0] < 0.5
    assert reported[-1] == 1


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("pyodide.asm.js", status(404)),
        ("python_stdlib.zip", status(503)),
        (WASM, body(b"\0asm\1\0\0\0", claimed_length=1000)),
        ("parlor.apk", body(b"<!doctype html>the host's front page")),
    ],
    ids=["missing", "server error", "cut short", "another file"],
)
async def test_a_failed_download_is_explained_and_can_be_tried_again(visitor, host, name, fault):
    host.faults[name] = [fault] * 10
    await visitor.visit()
    await expect(visitor.page.get_by_text("The game could not be downloaded")).to_be_visible()
    if name == "parlor.apk":  # Once is enough, since it takes a whole start.
        host.faults = {"parlor.apk": [status(404)] * 2}  # As in a rolling update.
        await visitor.click("Try again")
        await visitor.ready()


async def test_a_game_begins_while_pygame_is_on_its_way(visitor):
    held = []
    await visitor.page.route(f"**/{WHEEL}", lambda route: held.append(route))
    await visitor.visit()
    await visitor.click("Play the computer", "Yellow")
    await visitor.type_move("4")
    await held[0].continue_()
    await FourInARowBoard(visitor.page).shows_disc(4, 1, "Yellow")


async def test_the_first_board_says_that_pygame_did_not_come(visitor, host):
    host.faults[WHEEL] = [body(b"<!doctype html>the host's front page")] * 10
    await visitor.visit()
    await visitor.click("Play the computer")
    await expect(visitor.page.get_by_text("The game could not be downloaded")).to_be_visible()


@pytest.mark.parametrize(
    "browser_without",
    [
        "delete globalThis.WebAssembly",
        "WebAssembly.compileStreaming = async () => { throw new WebAssembly.CompileError() }",
    ],
    ids=["WebAssembly", "a feature of it"],
)
async def test_an_old_browser_is_told_so(visitor, browser_without):
    await visitor.page.add_init_script(browser_without)
    await visitor.visit()
    await expect(visitor.page.get_by_text("This browser cannot run the game")).to_be_visible()


async def test_a_client_that_cannot_start_shows_no_traceback(visitor, host, site):
    host.faults["parlor.apk"] = [body(bytes(settings_of(site)["files"]["parlor.apk"]["size"]))]
    await visitor.visit()
    await expect(visitor.page.get_by_text("The game could not start.", exact=True)).to_be_visible()
