"""Firefox against WebKitGTK, each on its own relay, through WebDriver."""

import json
import os
from contextlib import asynccontextmanager

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection

from parlor_client.games.four_in_a_row import view as four
from parlor_client.games.linkage import layout
from tests.support import boards
from tests.support.pages import RECORD_WORDS
from tests.support.processes import ROOT, Process, free_port, program, until
from tests.web.sites import SNAPSHOT_IS_KEPT

pytestmark = pytest.mark.slow


class Person:
    def __init__(self, driver):
        self.driver = driver

    def script(self, source, *arguments):
        return self.driver.execute_script(source, *arguments)

    async def visit(self, address):
        self.driver.get(address)
        await self.ready()

    async def ready(self):
        await until(lambda: self.script("return document.documentElement.dataset.ready"), "Python")
        self.script(RECORD_WORDS)

    async def has_snapshot(self):
        await until(lambda: self.script(f"return {SNAPSHOT_IS_KEPT}"), "a snapshot")

    async def find(self, xpath):
        def shown():
            return [e for e in self.driver.find_elements(By.XPATH, xpath) if e.is_displayed()]

        return (await until(shown, xpath))[0]

    async def click(self, name):
        await self._press_on(f"//button[normalize-space()='{name}']")

    async def _press_on(self, xpath):
        element = await self.find(xpath)
        guarded = "return getComputedStyle(arguments[0]).pointerEvents === 'none'"
        await until(lambda: not self.script(guarded, element), "it to take clicks")
        element.click()

    async def create(self, room, slug, side):
        await self._press_on(f"//input[@value='{slug}']")
        box = await self.find("//input[@id='room-name']")
        box.clear()
        box.send_keys(room)
        await self.click("Create room")
        await self.click(side)

    async def sees(self, words):
        await self.find(f"//*[@id='status'][contains(., '{words}')]")

    async def was_told(self, words):
        await until(lambda: words in self.script("return [...said].join()"), words)

    async def has_moves(self, moves):
        source = "return [...document.querySelectorAll('#moves li')].map((li) => li.textContent)"
        await until(lambda: self.script(source) == moves, f"the moves {moves}")

    @property
    def canvas(self):
        return self.script("return canvas.getBoundingClientRect().toJSON()")

    @property
    def aspect(self):
        box = self.canvas
        return box["width"] / box["height"]

    async def press(self, bounds, *path):
        """Presses at the first place, and lets go at the last."""
        await until(lambda: self.script(f"return {boards.SETTLED}"), "the board to settle")
        box, actions = self.canvas, webdriver.ActionChains(self.driver, duration=30)
        pointer = actions.w3c_actions.pointer_action
        for index, (x, y) in enumerate(path):
            pointer.move_to_location(
                round(box["x"] + box["width"] * (x - bounds.left) / bounds.width),
                round(box["y"] + box["height"] * (y - bounds.top) / bounds.height),
            )
            if not index:
                pointer.pointer_down()
        pointer.pointer_up()
        actions.perform()

    def pixel(self, bounds, x, y):
        return self.script(
            """const [x, y] = [arguments[0] * canvas.width, arguments[1] * canvas.height];
            return [...canvas.getContext("2d").getImageData(x, y, 1, 1).data];""",
            (x - bounds.left) / bounds.width,
            (y - bounds.top) / bounds.height,
        )


@asynccontextmanager
async def driven(command, options, env=None):
    port = free_port()
    with Process(program(command), f"--port={port}", env=env) as server:
        await server.listening(port)
        remote = RemoteConnection(client_config=ClientConfig(f"http://127.0.0.1:{port}"))
        with webdriver.Remote(remote, options=options) as driver:
            print(driver.capabilities["browserName"], driver.capabilities["browserVersion"])
            yield Person(driver)


@pytest.fixture
async def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = os.path.realpath(program("firefox-esr"))
    options.add_argument("-headless")
    async with driven("geckodriver", options) as person:
        yield person


@pytest.fixture
async def webkit():
    with Process(program("Xvfb"), "-displayfd", 1, "-screen", 0, "1280x1024x24") as screen:
        number = await until(lambda: [n for n in screen.output.splitlines() if n.isdigit()], "Xvfb")
        options = webdriver.WebKitGTKOptions()
        options.set_capability("browserName", "MiniBrowser")
        async with driven("WebKitWebDriver", options, {"DISPLAY": f":{number[0]}"}) as person:
            yield person


async def test_four_in_a_row_hosted_by_firefox(cluster, firefox, webkit):
    await firefox.visit(cluster.sites[0].url)
    await firefox.create("Zoë’s room", "four-in-a-row", "Yellow")
    await webkit.visit(f"{cluster.sites[1].url}/#zo%C3%AB's%20room")

    moves = list("434343")
    for count, (mover, move) in enumerate(zip([firefox, webkit] * 3, moves, strict=True), 1):
        await mover.sees("Your turn")
        await mover.press(four.bounds_for(mover.aspect), (int(move) - 0.5, 2.5))
        await mover.has_moves(moves[:count])
    x, y = four.centre(2, 0)
    for person in (firefox, webkit):
        await person.has_snapshot()
        person.driver.refresh()
        await person.ready()
        assert person.script("return parlorBoot.isRestored")
        await person.has_moves(moves)
        pixel = person.pixel(four.bounds_for(person.aspect), x + 0.285, y + 0.12)
        assert boards.nearest(pixel, boards.DISCS) == "Red"
    (await firefox.find("//input[@id='move']")).send_keys("4", Keys.ENTER)

    await firefox.was_told("You win")
    await webkit.was_told("You lose")


async def test_linkage_hosted_by_webkit(cluster, firefox, webkit):
    game = json.loads((ROOT / "tests/games/linkage_games.json").read_text())[0]
    assert (game["winner"], game["pass_after_move"]) == ("more", [])
    await webkit.visit(cluster.sites[0].url)
    await webkit.create("Plates", "linkage", "More")
    await firefox.visit(f"{cluster.sites[1].url}/#plates")
    await firefox.sees("You are Fewer")

    moves = game["moves"].split()
    for index, move in enumerate(moves):
        mover = firefox if index % 2 else webkit
        await mover.sees("Your turn")
        await mover.has_moves(moves[:index])
        pool = layout.pool_for(mover.aspect)
        await mover.press(pool.bounds, pool.home(boards.plate_of(move)), boards.drop_point(move))

    await webkit.was_told("You win")
    await firefox.was_told("You lose")
