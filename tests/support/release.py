"""Earlier releases, installed from git beside this checkout, with the libraries that they had.

    async with running(release.Service("relay", "--redis-url", redis.url)) as old_relay:

They use the same cache as this checkout, so the browser's runtime is compiled once for all.
"""

import functools
import os
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from parlor.site_options import open_cache
from parlor_web.cache import read_tree
from parlor_web.runtime import provide_runtime
from scripts.tools import TOOLS
from tests.support import quick, servers
from tests.support.processes import ROOT

FIRST = "f632939f233a5c5d1b87c65f9609d43e344a8172"
LAST = "98f583934da7e9eee8d2461b968300b04190ca40"
"""In full, since a remote knows no commit by its short name."""


class Service(servers.Service):
    """`parlor relay`, `parlor web` or `parlor serve` of an earlier release."""

    def __init__(self, command, *options, env=None, commit=LAST):
        self._commit = commit
        if command != "relay":
            _share_the_runtime()
        super().__init__(command, *options, env=env)

    @property
    def python(self):
        return python(self._commit)

    async def upgrade(self):
        """Replaces it with this checkout's, at the same address and with the same options."""
        self.kill()
        self.command[0] = sys.executable
        self.start()
        await self.ready()


def python(commit=LAST):
    return _installed(commit) / "venv/bin/python"


def source(commit=LAST):
    """The release's files, with its docs and examples."""
    return _installed(commit) / "source"


def export(repository, folder, commit=LAST):
    """Writes the release's files. A shallow clone fetches them first."""
    git = ["git", "-C", str(repository)]
    if not _works(*git, "cat-file", "-e", commit):
        fetch = [*git, "fetch", "--no-tags", "origin", commit]
        assert _works(*fetch), f"This clone lacks a release. Run: {shlex.join(fetch)}"
    folder.mkdir()
    _run("tar", "-x", "-C", folder, stdin=_run(*git, "archive", commit))


def _share_the_runtime():
    """Earlier releases look for a source build under a name without its libraries' hashes."""
    quick.stop_here()
    cache = open_cache(os.environ.get("PARLOR_CACHE_DIR"))
    ours = provide_runtime(cache, os.environ.get("PARLOR_RUNTIME", "auto"))
    cache.entry("runtime", re.sub(r"(?<=-source)-.*", "", ours.name), lambda: read_tree(ours))


@functools.cache
def _installed(commit):
    folder = TOOLS / f"release-{commit[:7]}-{sys.implementation.cache_tag}"
    if not folder.is_dir():
        TOOLS.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".partial-", dir=TOOLS) as scratch:
            draft = Path(scratch, "draft")
            _install(draft, commit)
            try:
                draft.rename(folder)
            except OSError:
                if not folder.is_dir():  # Or another test worker was faster.
                    raise
    return folder


def _install(folder, commit):
    folder.mkdir()
    files, venv, uv = folder / "source", folder / "venv", (sys.executable, "-m", "uv")
    export(ROOT, files, commit)
    _run(*uv, "venv", "--relocatable", "--python", sys.executable, venv)
    # With pygame-ce, so that its board can be imported.
    locked = ("--constraint", files / "requirements/dev.txt", files, "pygame-ce")
    _run(*uv, "pip", "install", "--compile-bytecode", "--python", venv, *locked)


def _works(*command):
    # With no terminal of its own, git fails where it would wait for a password.
    return subprocess.run(command, capture_output=True, start_new_session=True).returncode == 0


def _run(*command, stdin=None):
    done = subprocess.run(command, input=stdin, capture_output=True)
    assert done.returncode == 0, done.stderr.decode(errors="replace")
    return done.stdout
