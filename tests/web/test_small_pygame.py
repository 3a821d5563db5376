"""pygame's two halves. Each build checks that they draw what the whole does."""

import pytest

from parlor_web.archives import unzipped
from parlor_web.builder import small_pygame
from parlor_web.builder.client import read_client
from parlor_web.builder.small_pygame import PYGAME_REST, split_pygame
from parlor_web.cache import Cache, read_tree
from parlor_web.runtime.pins import WHEEL
from tests.support.pages import player
from tests.support.processes import program, until
from tests.web.sites import play_the_computer, settings_of, static_host, status

EXTENSION = "pygame/base.cpython-313-wasm32-emscripten.so"


@pytest.mark.slow
async def test_boards_do_without_the_second_half(chromium, site, runtime):
    files = settings_of(site)["files"]
    whole = unzipped((runtime / WHEEL).read_bytes())[EXTENSION]
    assert files[WHEEL]["size"] < len(whole) / 2
    with static_host(site) as host:
        host.faults[PYGAME_REST] = [status(404)] * 99
        async with player(chromium, host, service_workers="block") as visitor:
            await visitor.visit()
            await play_the_computer(visitor)
            for slug in ("linkage", "dots-and-boxes", "liars-dice"):
                await visitor.page.evaluate("delete canvas.dataset.settledAt")
                await visitor.visit(f"review/{slug}/")
                await until(lambda: visitor.page.evaluate("canvas.dataset.settledAt"), slug)


def test_halves_that_draw_differently_are_not_used(runtime, tmp_path, monkeypatch, caplog):
    results = iter([([], "the whole"), ([], "something else")])
    monkeypatch.setattr(small_pygame, "_run_drawing", lambda node, files: next(results))
    files = read_tree(runtime)
    kept = split_pygame(Cache(tmp_path), files, read_client()[1], program("node"))
    assert PYGAME_REST not in kept
    assert unzipped(kept[WHEEL]) == unzipped(files[WHEEL])
    assert "pygame stays in one piece" in caplog.text
