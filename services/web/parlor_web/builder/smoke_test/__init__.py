"""The last step of a build: start what it made under Node.js, import the client, draw boards."""

import logging
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from parlor_client.games.kit import Game
from parlor_client.outside import BUILT_IN
from parlor_client.outside.libraries import Libraries
from parlor_client.outside.package import folder_of
from parlor_web.archives import unzipped
from parlor_web.builder.client import read_client
from parlor_web.builder.scripts import joined
from parlor_web.cache import Files, write_tree
from parlor_web.errors import StartError

log = logging.getLogger(__name__)

_PATIENCE = 120
"""Seconds. It takes about two."""


def smoke_test(node: str, site: Files, games: Sequence[Game]) -> None:
    # Other people's games are for `parlor check`, but that runs their libraries on another Python.
    tried = (game for game in games if game in BUILT_IN or Libraries(folder_of(game)).used)
    slugs = [game.slug for game in tried] or [games[0].slug]
    log.info("Starting the site under Node.js")
    with tempfile.TemporaryDirectory(prefix="parlor-smoke-test-") as folder:
        _lay_out(site, Path(folder))
        # It ends before optimising its WebAssembly has paid.
        command = [node, "--liftoff-only", str(Path(__file__).with_name("start.cjs")), *slugs]
        try:
            result = subprocess.run(
                command, cwd=folder, capture_output=True, errors="replace", timeout=_PATIENCE
            )
        except subprocess.TimeoutExpired as error:
            raise StartError(f"no board was drawn within {_PATIENCE} s") from error
    # The exit status proves nothing: Pyodide sets it to 0, and may wait for ever after an error,
    # which Node.js takes for a normal end.
    if "All boards are drawn." not in result.stdout:
        raise StartError(" ".join(result.stderr.split())[-300:] or "no board was drawn")


def _lay_out(site: Files, folder: Path) -> None:
    """In one folder, where Pyodide looks for its files, with what the page would unpack."""
    files = {path.rpartition("/")[2]: site[path] for path in site}
    write_tree(folder, files | {"boot.mjs": joined(read_client()[1], "boot/pyodide.js")})
    for name in files:
        if name.endswith(".apk"):
            write_tree(folder / "unpacked/client", unzipped(files[name]))
