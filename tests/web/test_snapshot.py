"""A return visit starts from a snapshot of Python's memory, which the first visit leaves behind."""

import base64
import json
import re

import pytest
from playwright.async_api import expect

from tests.support.boards import FourInARowBoard
from tests.support.pages import PHONE, player, take_turns
from tests.support.processes import until
from tests.support.servers import Service, running
from tests.web.sites import EXPOSE_PYODIDE, SNAPSHOT_IS_KEPT, play_the_computer, run

OPEN = "const kept = await caches.open(`parlor snapshot ${location.origin}/`);"
OPEN += "const [key] = await kept.keys(), old = await kept.match(key);"
AS_BASE64 = f"async () => {{ {OPEN} return new Uint8Array(await old.arrayBuffer()).toBase64(); }}"
DRAWS = "import os, random; f'{os.urandom(8).hex()} {random.random()}'"
MISHAPS = {
    "one bit is wrong": """
        const bytes = new Uint8Array(await old.arrayBuffer());
        bytes[bytes.length >> 1] ^= 1;
        await kept.put(key, new Response(bytes, old));""",
    "it is of another release": """
        await kept.delete(key);
        await kept.put(key.url.replace("release=", "release=0"), old);""",
}


@pytest.fixture(scope="module")
async def regular(chromium, site):
    """Somebody who was in a game while the snapshot was made, and their first tab."""
    async with (
        running(Service("serve", "--site", site)) as server,
        player(chromium, server, snapshot=True, **PHONE) as visitor,
    ):
        await visitor.page.context.add_init_script(EXPOSE_PYODIDE)
        await visitor.visit()
        await visitor.box("Your name").fill("Wilhelmina")
        await visitor.create("Blue Fox", side="Yellow")
        await has_snapshot(visitor)
        yield visitor


async def has_snapshot(visitor):
    await until(lambda: visitor.page.evaluate(SNAPSHOT_IS_KEPT), "a snapshot")


async def is_restored(visitor):
    await visitor.ready()
    return await visitor.page.evaluate("parlorBoot.isRestored")


async def test_it_holds_nothing_of_the_player(regular):
    memory = base64.b64decode(await regular.page.evaluate(AS_BASE64))
    stored = json.dumps(await regular.page.evaluate("({ ...localStorage, ...sessionStorage })"))
    release = await regular.page.evaluate("sessionStorage['parlor.release-2']")
    secrets = {"Wilhelmina", "Blue Fox", *re.findall(r"[0-9a-f]{16,}", stored)} - {release}
    assert len(secrets) > 5
    assert b"parlor_client.browser.canvas.board_canvas" in memory
    assert not [each for each in secrets if each.encode() in memory]


async def test_no_two_starts_from_it_draw_the_same_numbers(regular):
    draws = []
    for _ in range(2):
        await regular.page.reload()
        assert await is_restored(regular)
        draws += (await run(regular.page, DRAWS)).split()
    assert len(set(draws)) == 4


async def test_a_restored_page_plays_on(chromium, regular):
    await regular.page.reload()
    assert await is_restored(regular)
    async with player(chromium, regular.site) as guest:
        await guest.open_invite(await regular.invite())
        await take_turns(regular, guest, "45")
    await FourInARowBoard(regular.page).shows_disc(4, 1, "Yellow")
    # The rest of pygame and of the library still come on demand.
    code = "import difflib, pygame; pygame.mask.Mask((3, 2), True).count() + len(difflib.__all__)"
    assert await run(regular.page, code) > 6


async def test_it_serves_every_language(regular):
    visitor = await regular.another_tab()
    await visitor.page.add_init_script("window.name = 'parlor.language=de'")
    await visitor.visit("review/four-in-a-row/4-5")
    assert await is_restored(visitor)
    await expect(visitor.page.locator("#table-title")).to_have_text("Vier in einer Reihe")
    await visitor.page.close()


@pytest.mark.slow
@pytest.mark.parametrize("mishap", MISHAPS)
async def test_without_a_good_one_the_page_starts_anew_and_makes_one(regular, mishap):
    await regular.page.evaluate(f"async () => {{ {OPEN} {MISHAPS[mishap]} }}")
    visitor = await regular.another_tab()
    await visitor.visit()
    assert not await is_restored(visitor)
    await play_the_computer(visitor)
    await has_snapshot(visitor)
    await visitor.page.reload()
    assert await is_restored(visitor)
    await visitor.page.close()
