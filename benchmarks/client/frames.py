"""How long the page's thread works for each frame on a slowed CPU, read from a Chromium trace."""

import asyncio
import json
import random
import secrets
from contextlib import asynccontextmanager
from pathlib import Path
from typing import NamedTuple

from playwright.async_api import expect

from benchmarks.client.phone import has_kept_the_site
from benchmarks.client.throttle import throttled
from parlor_client.games import GAMES
from tests.support.boards import FourInARowBoard, LinkageBoard, drop_point
from tests.support.pages import PHONE, player

_CATEGORIES = ["devtools.timeline", "disabled-by-default-devtools.timeline"]
_TAP_TIMER = Path(__file__).with_name("tap_timer.js").read_text()
_MARK = "the measured page"
_LEAD_UP = 50_000
"""Microseconds before a frame in which other work, such as handling a tap, counts towards it."""
_ANIMATION = 0.9
"""Seconds in which any animation has ended."""


class Timings(NamedTuple):
    """In milliseconds."""

    frames: list[float]
    taps: list[float]


async def falling(browser, other_browser, server):
    """The `Timings` of a game in which both players' discs fall."""
    async with _table(browser, other_browser, server, "four-in-a-row", "Yellow") as (
        phone,
        opponent,
        game,
    ):
        board = FourInARowBoard(phone.page)
        taps = {column: await board.on_page((column - 0.5, 2.5)) for column in range(1, 8)}
        await board.settled()
        for own, other in [(1, 2), (3, 4), (5, 6), (7, 1), (2, 3), (4, 5), (6, 7)]:
            await phone.page.touchscreen.tap(*taps[own])
            await asyncio.sleep(_ANIMATION)
            await opponent.type_move(str(other))
            await asyncio.sleep(_ANIMATION)
        await expect(opponent.moves).to_have_count(14)
    return game


async def dragging(browser, other_browser, server):
    """The `Timings` of a game in which a finger drags plates from the pool and drops them."""
    async with _table(browser, other_browser, server, "linkage", "More") as (phone, opponent, game):
        board, position, choose = (
            LinkageBoard(phone.page),
            GAMES["linkage"].start(),
            random.Random(1),
        )
        for count in range(1, 11):
            move = choose.choice(sorted(position.moves()))
            if position.turn == 0:
                await board.drag(await board.home(move), drop_point(move, True), True, steps=60)
            else:
                await opponent.type_move(move)
            await asyncio.sleep(_ANIMATION)
            await expect(opponent.moves).to_have_count(count)
            position = position.play(move)
    return game


@asynccontextmanager
async def _table(browser, other_browser, server, slug, side):
    """The `Timings` that it yields are filled at the end."""
    room = f"frames {secrets.token_hex(4)}"
    async with (
        player(browser, server, snapshot=True, **PHONE) as phone,
        player(other_browser, server, reduced_motion="reduce") as opponent,
    ):
        await phone.page.add_init_script(_TAP_TIMER)
        await phone.visit()
        await phone.create(room, GAMES[slug].title, side)
        await phone.sees("Your turn")
        await opponent.open_invite(await phone.box("Invite link").input_value())
        await expect(phone.box("Invite link")).to_be_hidden()
        await has_kept_the_site(phone.page, server)
        await asyncio.sleep(3)  # For the opponent's service worker too.

        game = Timings([], [])
        await browser.start_tracing(categories=_CATEGORIES)
        await phone.page.evaluate("mark => { taps.length = 0; console.timeStamp(mark) }", _MARK)
        async with throttled(browser):
            yield phone, opponent, game
        game.frames.extend(_frame_times(json.loads(await browser.stop_tracing())["traceEvents"]))
        game.taps.extend(await phone.page.evaluate("taps"))


def _frame_times(events):
    mark = next(e for e in events if e["name"] == "TimeStamp" and _MARK in str(e["args"]))
    events = [
        e for e in events if (e["pid"], e["tid"]) == (mark["pid"], mark["tid"]) and "dur" in e
    ]
    callbacks = [e["ts"] for e in events if e["name"] == "FireAnimationFrame"]
    tasks = sorted((e for e in events if e["name"] == "RunTask"), key=lambda task: task["ts"])
    times, since_last_frame = [], []
    for task in tasks:
        since_last_frame.append(task)
        if any(task["ts"] <= moment <= task["ts"] + task["dur"] for moment in callbacks):
            work = [t for t in since_last_frame if t["ts"] + t["dur"] > task["ts"] - _LEAD_UP]
            times.append(sum(t["dur"] for t in work) / 1000)
            since_last_frame = []
    return times
