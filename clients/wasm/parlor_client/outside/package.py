"""A game's package on disk: where it is, and which of its files a browser gets."""

import os
import re
import sys
import traceback
from collections.abc import Callable
from fnmatch import fnmatch
from itertools import count
from pathlib import Path

from parlor_client.games.kit import Game

HOME = "parlor_client.games"

_LEFT_BEHIND = """.* __pycache__ *~ #*# *.egg-info node_modules tests test_*.py conftest.py
    pyproject.toml setup.py README* *.whl *.po *.pot"""
_NOT_THE_GAMES = ("pyvenv.cfg", "licences.txt")
"""These mark a virtual environment and a built site."""


class GameError(Exception):
    """A game cannot be used. The message says why."""


def find_package(folder: Path) -> Path:
    """`folder` is the package itself, or a project that has one game in it."""
    if not folder.is_dir():
        raise GameError(f"{folder} is not a folder; `parlor new {folder}` makes a game there")
    starts = [folder / "__init__.py"]
    if not starts[0].is_file():
        inside = sorted([*folder.glob("*/__init__.py"), *folder.glob("src/*/__init__.py")])
        starts = [start for start in inside if re.search(rb"\bGAME\b", start.read_bytes())]
    if not starts:
        raise GameError(f"{folder} holds no game: no __init__.py in it, or one below, sets GAME")
    if len(starts) > 1:
        names = ", ".join(str(start.parent) for start in starts)
        raise GameError(f"{folder} holds several games, so name one: {names}")
    return starts[0].parent.resolve()


def folder_of(game: Game) -> Path:
    return Path(sys.modules[game.package].__path__[0]).resolve()


def name_for(package: Path, taken: Callable[[str], bool]) -> str:
    """Its name within `HOME`. That is the folder's own if it can be, as for a built-in game."""
    name = re.sub(r"[^A-Za-z0-9_]", "_", package.name)
    names = (name if number == 1 else f"{name}_{number}" for number in count(1))
    return next(name for name in names if not taken(name))


def shipped_files(package: Path) -> dict[str, bytes]:
    """By path within the package. A package may be its own project, so not all of it goes."""

    def goes(path: Path) -> bool:
        marked = any((path / mark).exists() for mark in _NOT_THE_GAMES)
        return not (marked or any(fnmatch(path.name, name) for name in _LEFT_BEHIND.split()))

    files = {}
    for folder, folders, names in os.walk(package):
        folders[:] = [name for name in folders if goes(Path(folder, name))]
        for path in (Path(folder, name) for name in names):
            if goes(path) and path.is_file():
                files[path.relative_to(package).as_posix()] = path.read_bytes()
    return files


def place(error: BaseException, package: Path) -> str:
    """The error in one line, after the author's own file and line if it has one."""
    frames = traceback.extract_tb(error.__traceback__)
    places = [(frame.filename, frame.lineno) for frame in frames]
    what = f"{type(error).__name__}: {error}".removesuffix(": ")
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno))
        what = f"{type(error).__name__}: {error.msg}"
    elif isinstance(error, ModuleNotFoundError) and is_own_module(error.name or "", package):
        what += f". {RELATIVE}. {LIST_IT}"
    elif isinstance(error, ModuleNotFoundError) and "." not in (error.name or "."):
        what += f". {LIST_IT}"
    what = ". ".join([what, *getattr(error, "__notes__", ())])
    own = (where(file, line, package) for file, line in reversed(places))
    return next((f"{at}: {what}" for at in own if at), what)


def where(file: str, line: int | None, package: Path) -> str | None:
    """Such as "knights/view.py, line 12", or None for a file that is not the game's."""
    path = Path(file)
    if not path.is_relative_to(package) or "site-packages" in path.relative_to(package).parts:
        return None
    return f"{path.relative_to(package.parent).as_posix()}, line {line}"


RELATIVE = "A game imports its own modules relatively, as in `from .rules import Position`"
LIST_IT = (
    "If it is a pure-Python library, install it and add it to `dependencies` in pyproject.toml"
)


def is_own_module(name: str, package: Path) -> bool:
    top = name.partition(".")[0]
    return top == package.name or (package / f"{top}.py").is_file()
