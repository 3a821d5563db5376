"""docs/adding-a-game.md, followed to the letter from an empty folder."""

import os
import re
import shlex
import signal
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest
from playwright.async_api import expect

from parlor_client.board.view import Bounds
from tests.authors.games import edit
from tests.support.boards import Board
from tests.support.pages import player
from tests.support.processes import ROOT, Process, free_port, until
from tests.support.servers import BUILD_PATIENCE, Service, running
from tests.web.test_install import wheel

TUTORIAL = (ROOT / "docs/adding-a-game.md").read_text()
STEPS = re.findall(r"(?:`([\w/.]+)`:\n\n)?```(sh|diff)\n(.*?)```", TUTORIAL, re.DOTALL)
TOOLS = Path(sys.executable).parent


class Author:
    def __init__(self, folder, chromium, stack):
        self.folder, self._chromium, self._stack = folder, chromium, stack
        self.env = {"PATH": f"{TOOLS}{os.pathsep}{os.environ['PATH']}"}
        self.done = []

    def change(self, file, diff):
        lines = diff.splitlines(keepends=True)
        old, new = ("".join(line[1:] for line in lines if line[0] != other) for other in "+-")
        edit(self.folder / file, old, new)

    async def types(self, line):
        match shlex.split(line):
            case [".", activate]:
                self.env["PATH"] = (
                    f"{(self.folder / activate).parent}{os.pathsep}{os.environ['PATH']}"
                )
            case ["cd", folder]:
                self.folder /= folder
            case ["parlor", "dev", *_]:
                await self._start(line)
                assert (await self._get("game.json")).json()["folder"] == "joust"
            case ["parlor", "serve", *_]:
                # A test listens on this machine alone.
                await self._start(line.replace("0.0.0.0", "127.0.0.1"))
            case ["parlor", "relay", *_]:
                await self._start(line)
            case ["parlor", "bot", *_]:
                await self._plays_against(line.replace(":8000", f":{self.port}"))
            case _:
                self.runs(line)
        self.done.append(line.split()[1])

    def runs(self, line):
        env = os.environ | self.env
        done = subprocess.run(line, shell=True, cwd=self.folder, env=env, capture_output=True)
        assert done.returncode == 0, (line, done.stdout, done.stderr)

    def _process(self, line, **env):
        process = Process("sh", "-c", f"exec {line}", cwd=self.folder, env=self.env | env)
        return self._stack.enter_context(process)

    async def _start(self, line):
        self.port = free_port()
        await self._process(line, PARLOR_PORT=str(self.port)).listening(self.port, BUILD_PATIENCE)

    async def _get(self, path):
        async with httpx.AsyncClient(trust_env=False, timeout=30) as http:
            return await http.get(f"http://127.0.0.1:{self.port}/{path}")

    async def _plays_against(self, line):
        async with player(self._chromium, f"http://127.0.0.1:{self.port}") as host:
            await host.visit()
            await host.create("Blue Fox", "Joust", "Blue")
            await host.sees("Your turn")
            bot = self._process(line)
            await until(lambda: "Playing Joust" in bot.output or not bot.running)
            board = Board(host.page, Bounds(0, 0, 5, 5))
            await board.shows((2.5, 2.5), {"star": "gold"}, "star")
            await board.click((1.5, 2.5))
            await until(lambda: more_than(1, host.moves), f"a reply; {bot.output}")
            await expect(host.moves.first).to_have_text("b3")
            bot.send(signal.SIGINT)
            assert await bot.exited() == 130
            await host.was_told("has left")


async def more_than(count, locator):
    return await locator.count() > count


@pytest.mark.slow
async def test_the_tutorial_leads_to_a_link_and_a_bot(chromium, tmp_path):
    wheel(tmp_path)
    with ExitStack() as stack:
        author = Author(tmp_path, chromium, stack)
        for file, kind, text in STEPS:
            if kind == "diff":
                author.change(file, text)
            else:
                for line in text.splitlines():
                    await author.types(line)
    assert author.done[-8:] == ["new", "joust", "dev", "check", "serve", "bot", "build", "relay"]

    # As the web image serves it.
    async with running(Service("web", env={"PARLOR_SITE": str(author.folder / "site")})) as web:
        author.port = web.port
        lobby = (await author._get("")).text
    assert re.findall(r'name="game" value="([\w-]+)"', lobby) == ["joust"]
    assert 'content="wss://relay.example.org/ws"' in lobby
    assert ">Joust</title>" in lobby

    author.runs(f"{TOOLS}/ruff check && {TOOLS}/ruff format --check")
    author.runs("pip install pytest mypy && pytest && mypy && pip install .")
    author.runs("cd .. && parlor build --no-built-in-games && grep -q Joust site/index.html")
