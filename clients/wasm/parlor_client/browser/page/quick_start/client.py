"""What the page calls: boot/python.js to start the client, and `import` for what is on demand."""

import json
import random
import sys
from functools import cache, partial
from importlib import import_module
from typing import Any

from . import importer, internals

_HOME = "/parlor"
_provide: Any = None


def expect(modules: str) -> None:
    """`modules` is JSON, with the archive of each that is on demand."""
    for module, name in json.loads(modules).items():
        importer.ON_DEMAND[module] = partial(_bring, name)
    sys.path.insert(0, f"{_HOME}/assets")


def provide_by(provide: Any) -> None:
    """It gets an archive by its name. A snapshot can hold no such function of JavaScript's."""
    global _provide
    _provide = provide


def load(archive: Any, modules: str) -> None:
    expect(modules)
    importer.add(archive.to_bytes(), _HOME)
    import_module("main")


def prepare_snapshot() -> None:
    """It has no game, since a game says its title as it is imported, in the page's language."""
    del importer.ON_DEMAND["pygame"]  # A snapshot's Python has that from the start.
    import_pygame()
    internals.compile_dataclasses()
    random.seed(0)


def start() -> None:
    random.seed()  # Or every start from one snapshot would draw the same numbers.
    sys.modules["main"].start()


def import_pygame() -> None:
    import_module("parlor_client.browser.canvas.board_canvas")


@cache
def _bring(name: str) -> None:
    content = _provide(name)
    if name.endswith(".zip"):
        importer.add(content.to_bytes(), f"/lib/{name}")
    for folder in [each for each in sys.path_importer_cache if not each.endswith(".zip")]:
        del sys.path_importer_cache[folder]  # It remembers the folder as it was.
