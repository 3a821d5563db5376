"""Building sites, and hosting them the way somebody else's server would."""

import json
import os
import re
import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.async_api import expect

import parlor_client
from tests.support.boards import FourInARowBoard
from tests.support.pages import take_turns
from tests.support.processes import until

KEPT = """async (release) => {
    const scope = (await navigator.serviceWorker.ready).scope;
    return Boolean(navigator.serviceWorker.controller && await caches.match(
        `${scope}?release=${release}`, { ignoreVary: true }));
}"""

SNAPSHOT_IS_KEPT = """(async () => {
    const { release } = JSON.parse(document.getElementById("parlor-site").textContent);
    const keys = await (await caches.open(`parlor snapshot ${new URL(".", location)}`)).keys();
    return keys.some(({ url }) => url.includes(`release=${release}`));
})()"""
EXPOSE_PYODIDE = """
    Object.defineProperty(Object.prototype, "public_api", {
        set(value) {
            Object.defineProperty(this, "public_api", { value, enumerable: true });
            window.pyodide = value;
        },
    });
"""


def run(page, code):
    """In the page's Python, which takes `EXPOSE_PYODIDE`."""
    return page.evaluate("code => pyodide.runPython(code)", code)


def parlor(*arguments, env=None):
    command = [sys.executable, "-m", "parlor", *map(str, arguments)]
    return subprocess.run(command, env=os.environ | (env or {}), capture_output=True, text=True)


def build(out, *options, env=None):
    result = parlor("build", "--out", out, *options, env=env)
    assert result.returncode == 0, result.stderr
    return out


def client_with(folder, path, text):
    """The environment in which `parlor` finds a copy of the client with `text` added to a file."""
    copy = shutil.copytree(Path(parlor_client.__file__).parent, folder / "parlor_client")
    with (copy / path).open("a") as file:
        file.write(text)
    return {"PYTHONPATH": str(folder)}


def settings_of(site):
    """What the page tells its boot/."""
    page = (site / "index.html").read_text()
    return json.loads(re.search(r'id="parlor-site">(.*?)</script>', page)[1])


async def kept(visitor, site):
    release = settings_of(site)["release"]
    await until(lambda: visitor.page.evaluate(KEPT, release), "the release to be kept")


async def forget_http_cache(visitor):
    session = await visitor.page.context.new_cdp_session(visitor.page)
    await session.send("Network.clearBrowserCache")


async def play_the_computer(visitor):
    """From the lobby, until both sides have moved and the board shows it."""
    await visitor.radio("Four in a Row").check()
    await visitor.radio("Easy").check()
    await visitor.click("Play the computer", "Yellow")
    await visitor.sees("Your turn")
    board = FourInARowBoard(visitor.page)
    await board.play(4)
    await expect(visitor.moves).to_have_count(2)
    await board.shows_disc(4, 1, "Yellow")


def invite_to_blue_fox(site):
    return re.compile(re.escape(site) + "/#room/[a-z2-7]{52}/Blue%20Fox$")


async def play_each_other(host, guest):
    """From nowhere, until each has seen the other's move."""
    await host.visit()
    await host.create("Blue Fox", side="Yellow")
    await host.sees("Your turn")
    await expect(host.box("Invite link")).to_have_value(invite_to_blue_fox(host.site))
    await guest.follow_invite("Blue Fox")
    await take_turns(host, guest, "45")
    await FourInARowBoard(guest.page).shows_disc(4, 1, "Yellow")


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        faults = self.server.faults.get(self.path.rpartition("/")[2])
        if faults:
            faults.pop(0)(self)
        else:
            super().do_GET()

    def guess_type(self, path):
        # Like many a host, it does not know WebAssembly.
        types = {".html": "text/html", ".js": "text/javascript", ".mjs": "text/javascript"}
        return types.get(Path(path).suffix, "application/octet-stream")

    def log_message(self, *_):
        pass


class _Host(ThreadingHTTPServer):
    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), ConnectionError):  # A page closed while loading.
            super().handle_error(request, client_address)


@contextmanager
def static_host(folder):
    """`host.faults[name]` lists what happens to the next requests for a file of that name."""
    with _Host(("127.0.0.1", 0), partial(_Handler, directory=folder)) as host:
        host.url = f"http://127.0.0.1:{host.server_port}"
        host.requests, host.faults = [], {}
        thread = threading.Thread(target=host.serve_forever, args=[0.02])
        thread.start()
        try:
            yield host
        finally:
            host.shutdown()
            thread.join()


def status(code):
    return lambda handler: handler.send_error(code)


def body(content, claimed_length=None):
    def answer(handler):
        handler.send_response(200)
        handler.send_header("Content-Length", str(claimed_length or len(content)))
        handler.end_headers()
        handler.wfile.write(content)

    return answer
