"""Slows a whole browser down, by stopping its processes for three quarters of the time.

Chromium's own throttle reaches only a page's main thread, so that work in a worker, in the
compiler or in storage would seem free.
"""

import asyncio
import os
import select
import signal
import sys
import time
from contextlib import asynccontextmanager
from subprocess import PIPE

SLOWDOWN = 4
_PERIOD = 0.008
"""Seconds. With less, stopping a hundred threads would itself take much of the time."""
_WORK = "const start = performance.now(); for (let i = 0, x = 1; i < 1e8; i++) x = (x * 3) | 1;"
_TIMES = f"""async () => {{
    const work = () => {{ {_WORK} return performance.now() - start; }};
    const worker = new Worker(URL.createObjectURL(new Blob([`postMessage((${{work}})())`])));
    const {{ data }} = await new Promise((resolve) => (worker.onmessage = resolve));
    return [work(), data];
}}"""


@asynccontextmanager
async def throttled(browser):
    session = await browser.new_browser_cdp_session()
    processes = (await session.send("SystemInfo.getProcessInfo"))["processInfo"]
    [group] = {os.getpgid(each["id"]) for each in processes if each["type"] == "browser"}
    assert group != os.getpgrp(), "Playwright gives each browser a process group of its own"
    # It ends when its input closes, even if we are killed, and so leaves nothing stopped.
    command = [sys.executable, __file__, str(group)]
    throttle = await asyncio.create_subprocess_exec(
        *command, stdin=PIPE, start_new_session=True, stdout=PIPE
    )
    try:
        await throttle.stdout.readline()
        yield
    finally:
        await throttle.communicate(b"\n")


async def slowdowns(browser):
    """How many times as long a loop takes under the throttle: in a page, and in a worker."""
    async with await browser.new_context() as context:
        page = await context.new_page()
        free = [await page.evaluate(_TIMES) for _ in range(2)][-1]
        async with throttled(browser):
            slowed = await page.evaluate(_TIMES)
    return [slow / quick for slow, quick in zip(slowed, free, strict=True)]


def _stop_and_go(group):
    print("Throttling", flush=True)
    while True:
        began = time.monotonic()
        time.sleep(_PERIOD / SLOWDOWN)
        os.killpg(group, signal.SIGSTOP)
        try:
            # If we were woken late, the browser pays for the extra time that it had.
            pause = (time.monotonic() - began) * (SLOWDOWN - 1)
            if select.select([sys.stdin], [], [], pause)[0]:
                return
        finally:
            os.killpg(group, signal.SIGCONT)


if __name__ == "__main__":
    _stop_and_go(int(sys.argv[1]))
