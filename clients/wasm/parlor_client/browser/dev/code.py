"""Puts a new version of the author's files in the place of the last, in the running Python."""

import importlib
import io
import linecache
import shutil
import sys
import traceback
import zipfile
from pathlib import Path

from parlor_client import games
from parlor_client.games.kit import Game

LIBRARIES = ".libraries"
"""The folder in a game's archive that has its libraries. No file of a game begins with a dot."""
_HOME = Path(games.__path__[0])


def import_anew(name: str, archive: bytes) -> Game:
    package = f"{games.__name__}.{name}"
    for module in [each for each in sys.modules if f"{each}.".startswith(f"{package}.")]:
        del sys.modules[module]
    shutil.rmtree(_HOME / name, ignore_errors=True)
    zipfile.ZipFile(io.BytesIO(archive)).extractall(_HOME / name)
    if (libraries := str(_HOME / name / LIBRARIES)) not in sys.path:
        sys.path.append(libraries)
    sys.path_importer_cache.clear()  # It remembers each folder as it was.
    sys.dont_write_bytecode = True  # It would not notice two edits within a second.
    linecache.clearcache()
    game: Game = importlib.import_module(package).GAME
    return game


def explain(error: BaseException, name: str, folder: str) -> str:
    """A traceback from the author's first line on, with their files as they know them."""
    inside = f"{_HOME / name}/"
    report = traceback.TracebackException.from_exception(error)
    own = [index for index, frame in enumerate(report.stack) if frame.filename.startswith(inside)]
    if own or isinstance(error, SyntaxError):
        del report.stack[: own[0] if own else None]
    report.stack[:] = [frame for frame in report.stack if "<frozen" not in frame.filename]
    return "".join(report.format()).replace(inside, f"{folder}/").strip()
