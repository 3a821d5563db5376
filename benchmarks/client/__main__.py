"""Measures the client on a slow phone against its targets, beside the last release."""

import argparse
import asyncio
import os
import platform
import random
import time
from collections.abc import Callable
from functools import partial
from operator import truediv
from statistics import median, quantiles
from typing import NamedTuple

from playwright.async_api import async_playwright

from benchmarks.client import cards, frames, phone, throttle, transfer
from tests.conftest import CHROMIUM_FLAGS
from tests.support import release
from tests.support.processes import program
from tests.support.servers import Service, running


class Bench(NamedTuple):
    phone: object
    """The browser that is measured."""
    desktop: object
    """An opponent's browser, which is never throttled."""
    launch: Callable
    """Starts one more browser."""
    servers: tuple[Service, Service]
    """Ours, and the release's."""
    rounds: int


def row(measure, figure, target="", met=None):
    verdict = {True: "met", False: "MISSED", None: ""}[met]
    print(f"| {measure} | {figure} | {target} | {verdict} |", flush=True)


async def in_turns(measure, bench, rounds):
    """For each server, what each round measured. Shuffled, since the machine's speed drifts."""
    results = [[], []]
    for _ in range(rounds):
        for index in random.sample(range(2), 2):
            results[index].append(await measure(bench.servers[index]))
    return results


def compare(measure, sides, pick, unit, share=None, most=None):
    """The target is a `share` of the release's figure, or at `most` so many units."""
    ours, theirs = ([pick(each) for each in side] for side in sides)
    ratios, digits = list(map(truediv, ours, theirs)), 0 if unit == "ms" else 2
    own, old = (f"{median(side):.{digits}f} {unit}" for side in (ours, theirs))
    figure = f"{own} against {old}: {median(ratios):.0%} ({min(ratios):.0%} to {max(ratios):.0%})"
    if share:
        row(measure, figure, f"{share:.0%}", median(ratios) <= share)
    elif most:
        row(measure, figure, f"{most} {unit}", median(ours) <= most)
    else:
        row(measure, figure)


async def report_visits(bench):
    sides = await in_turns(lambda server: phone.visits(bench.phone, server), bench, bench.rounds)
    compare("return visit", sides, lambda each: each.again, "s", share=0.5)
    compare("first visit", sides, lambda each: each.first, "s", share=0.85)
    compare("reload at a table", sides, lambda each: each.reload, "s")
    compare("Your games on screen", sides, lambda each: each.your_games, "s", most=1)
    compare("a board from there on screen", sides, lambda each: each.known_board, "s", most=1)


async def report_bytes(bench):
    for how, host, most in (("Brotli", "127.0.0.1", 2.7), ("plain http", "parlor.test", None)):
        sides = [[await transfer.two_visits(bench.phone, server, host)] for server in bench.servers]
        compare(f"before a move, {how}", sides, lambda v: v[0].before_move / 1e6, "MB", most=most)
        compare(f"with what follows, {how}", sides, lambda v: v[0].received / 1e6, "MB")
        requests = sides[0][0][1].requests
        row(f"a return visit fetches, {how}", ", ".join(requests), "the page", requests == ["/"])


def _p95(game):
    return quantiles(game.frames, n=20)[-1]


async def _games(play, bench):
    """Half as many, since each has hundreds of frames."""
    return await in_turns(
        lambda at: play(bench.phone, bench.desktop, at), bench, (bench.rounds + 1) // 2
    )


async def report_drag(bench):
    compare("p95 frame of a drag", await _games(frames.dragging, bench), _p95, "ms", most=33)


async def report_disc(bench):
    sides = await _games(frames.falling, bench)
    compare("p95 frame of a falling disc", sides, _p95, "ms", most=33)
    compare("from a tap to its first frame", sides, lambda game: median(game.taps), "ms", most=100)
    compare("the slowest tap of a game", sides, lambda game: max(game.taps), "ms")


async def report_cards(bench):
    """The release has no cards to compare with."""
    evenings = [
        await cards.evening(bench.launch, bench.servers[0]) for _ in range((bench.rounds + 1) // 2)
    ]
    for step, measure, most in (
        ("first", "four get their first cards", 3),
        ("later", "four get a later hand", 3),
        ("audit", "four audit a hand", None),
    ):
        seconds, tasks = zip(*(getattr(evening, step) for evening in evenings), strict=True)
        verdict = (f"{most} s", median(seconds) <= most) if most else ()
        row(
            measure, f"{median(seconds):.2f} s ({min(seconds):.2f} to {max(seconds):.2f})", *verdict
        )
        row("the longest task meanwhile", f"{median(tasks):.0f} ms", "100 ms", median(tasks) <= 100)


PARTS = {
    "visits": report_visits,
    "bytes": report_bytes,
    "drag": report_drag,
    "disc": report_disc,
    "cards": report_cards,
}


async def main():
    parser = argparse.ArgumentParser("scripts/bench-client", description=__doc__)
    parser.add_argument("--only", choices=PARTS, action="append", help="run this part; repeatable")
    parser.add_argument("--rounds", type=int, default=5, help="visits to each (default 5)")
    options, began = parser.parse_args(), time.monotonic()
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")

    async with (
        running(Service("serve")) as server,
        running(release.Service("serve")) as earlier,
        async_playwright() as playwright,
    ):
        how = {"executable_path": program("chromium"), "args": CHROMIUM_FLAGS}
        launch = partial(playwright.chromium.launch, **how)
        browsers = [await launch() for _ in range(2)]
        bench = Bench(*browsers, launch, (server, earlier), options.rounds)
        machine = f"{os.cpu_count()} cores of {platform.machine()}, load {os.getloadavg()[0]:.1f}"
        print(f"Chromium {bench.phone.version}, {machine}")
        page, worker = await throttle.slowdowns(bench.phone)
        print(f"The throttle slows a page {page:.1f} times, and a worker {worker:.1f} times.\n")
        print("| measure | figure | target | |\n| --- | --- | --- | --- |")
        for name in options.only or PARTS:
            await PARTS[name](bench)
        for browser in browsers:
            await browser.close()
    print(f"\nThis took {(time.monotonic() - began) / 60:.1f} minutes.")


asyncio.run(main())
