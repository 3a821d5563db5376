"""The trimmed runtime, and all that leans on Pyodide's private parts, in a browser."""

import pytest

from parlor_web.builder.library import modules_in
from tests.support.pages import player
from tests.support.processes import until
from tests.web.sites import EXPOSE_PYODIDE, run, settings_of, static_host

# Each of these imports something on first use, or reads a file that is not a module.
USE_WHAT_LOADS_LATE = """
import hashlib, pygame, sysconfig, time, traceback, warnings

with warnings.catch_warnings(record=True):
    warnings.warn("formatted by the library")
try:
    time.tme
except AttributeError:
    assert "Did you mean: 'time'" in traceback.format_exc()
assert time.strptime("2001", "%Y").tm_year == 2001
assert "é".encode("idna").decode("ascii").encode("utf-16").decode("utf-16") == "xn--9ca"
assert hashlib.sha256(b"").hexdigest().startswith("e3b0")
assert len(bin(int("9" * 4000) ** 10 // 7**9000)) > 100_000
assert sysconfig.get_config_var("SIZEOF_LONG") == 4

assert [name for name, part in vars(pygame).items() if type(part).__name__ == "MissingModule"] == [
    "scrap", "surfarray", "sndarray"
]
pygame.display.init(), pygame.font.init(), pygame.mixer.init()
screen = pygame.display.set_mode((40, 40))
pygame.draw.aacircle(screen, pygame.Color("tomato"), pygame.Vector2(20, 20), 10)
assert pygame.transform.smoothscale(screen, (80, 80)).get_at((40, 40)) == (255, 99, 71)
assert pygame.mixer.Sound(buffer=bytes(4000)).get_length() > 0
pygame.Color("tomato").r
"""


DATACLASSES = """
import copy, dataclasses, inspect
from dataclasses import dataclass, field

@dataclass(frozen=True, order=True, slots=True)
class Point:
    x: int
    y: list = field(default_factory=tuple)

@dataclass(frozen=True)
class Named(Point):
    name: str = "a"
    def __repr__(self):
        return "own " + Point.__repr__(self)

class Plain(Point):
    pass

@dataclass
class Loose:
    x: int

def error_of(action):
    try:
        action()
    except Exception as error:
        return type(error).__name__

assert Plain(1) < Plain(2) and "__init__" not in vars(Plain)
assert Point(1) == Point(1) != Point(2) and len({Point(1), Point(1), Named(1)}) == 2
assert repr(dataclasses.replace(Named(1), x=2)) == "own Named(x=2, y=())"
assert dataclasses.asdict(copy.deepcopy(Named(1, [2]))) == {"x": 1, "y": [2], "name": "a"}
assert list(inspect.signature(Loose).parameters) == ["x"]
assert error_of(lambda: hash(Loose(1))) == "TypeError"
assert error_of(lambda: dataclass(order=True)(type("A", (), {"__lt__": min}))) == "TypeError"
error_of(lambda: setattr(Point(1), "x", 2))
"""
PROMISES = """
import js

heard = []
chain = js.Promise.resolve(1).then(lambda one: js.Promise.resolve(one + 1))
chain.catch(heard.append).then(heard.append)
js.Promise.reject(js.Error.new("no")).then(heard.append).catch(lambda e: heard.append(e.message))
js.fetch("licences.txt").then(lambda response: heard.append(response.status), heard.append)
"""
DRAWS = """
import os, random
f"{os.urandom(16).hex()} {random.SystemRandom().random()} {random.random()} {hash('a')}"
"""


@pytest.fixture(scope="module")
async def page(chromium, site):
    with static_host(site) as host:
        async with player(chromium, host, service_workers="block") as visitor:
            await visitor.page.add_init_script(EXPOSE_PYODIDE)
            await visitor.visit()
            await visitor.click("Play the computer", "Yellow")
            await visitor.type_move("4")
            yield visitor.page


async def test_a_first_move_needs_only_the_first_part_of_the_library(page):
    loaded = await run(page, "import sys; str([m.__spec__ for m in [*sys.modules.values()]])")
    assert "/lib/python313.zip/dataclasses" in loaded
    assert "library.zip" not in loaded
    assert "asyncio" not in loaded


async def test_all_that_is_shipped_can_be_imported(page, site):
    files = settings_of(site)["files"]
    archives = [files[name]["url"] for name in files if name.endswith((".zip", ".whl", ".apk"))]
    names = [name for url in archives for name in modules_in((site / url).read_bytes())]
    assert len(names) > 200
    # Asking for a name runs a module that was put off.
    code = f"import importlib\nfor n in {names}: getattr(importlib.import_module(n), '_', 0)"
    await run(page, code.replace("'assets.", "'"))
    assert await run(page, USE_WHAT_LOADS_LATE) == 255


async def test_dataclasses_behave_as_ever(page):
    assert await run(page, DATACLASSES) == "FrozenInstanceError"


async def test_a_promise_calls_back(page):
    await run(page, PROMISES)
    await until(lambda: run(page, "len(heard) == 3"), "all three to settle")
    assert await run(page, "str(sorted(map(str, heard)))") == str(["2", "200", "no"])


async def test_no_two_starts_draw_the_same_numbers(page):
    first = await run(page, DRAWS)
    await page.reload()
    await until(lambda: page.evaluate("document.documentElement.dataset.ready"), "a second start")
    assert not set(first.split()) & set((await run(page, DRAWS)).split())
