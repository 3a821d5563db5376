"""The libraries that a game's project lists, as they are installed beside Parlor."""

import tomllib
from collections.abc import Iterator
from importlib import metadata
from importlib.machinery import PathFinder
from pathlib import Path
from typing import NamedTuple

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from parlor_client.outside.package import GameError

_IN_EVERY_SITE = ("parlor", "pygame", "pygame-ce")
_BROWSER = {
    "os_name": "posix",
    "platform_machine": "wasm32",
    "platform_system": "Emscripten",
    "python_full_version": "3.13.0",
    "python_version": "3.13",
    "sys_platform": "emscripten",
}
"""For markers, so that what ships does not depend on the machine that builds."""


class Dependency(NamedTuple):
    requirement: Requirement
    installed: metadata.Distribution | None
    files: dict[str, Path]
    """Where each is, by its path below a folder of `sys.path`."""


def project_file(package: Path) -> Path | None:
    """The package may be its own project, or lie in one, or in its `src`."""
    folders = [package, *package.parents[: 2 if package.parent.name == "src" else 1]]
    return next(filter(Path.is_file, (folder / "pyproject.toml" for folder in folders)), None)


def dependencies_of(package: Path) -> Iterator[Dependency]:
    """Those that it lists, and those that they need in turn."""
    pending, seen = _for_a_browser(_listed(package), extras=set()), set()
    while pending:
        requirement = pending.pop(0)
        if requirement in seen or canonicalize_name(requirement.name) in _IN_EVERY_SITE:
            continue
        seen.add(requirement)
        installed = next(iter(metadata.distributions(name=requirement.name)), None)
        yield Dependency(requirement, installed, _files(installed) if installed else {})
        if installed:
            pending += _for_a_browser(_required_by(installed), requirement.extras)


def _listed(package: Path) -> list[Requirement]:
    if file := project_file(package):
        try:
            project = tomllib.loads(file.read_text(encoding="utf-8")).get("project", {})
            if not isinstance(listed := project.get("dependencies", []), list):
                raise ValueError('dependencies must be a list, such as ["chess>=1.11"]')
            return [Requirement(str(line)) for line in listed]
        except ValueError as error:
            raise GameError(f"{file}: {str(error).splitlines()[0]}") from error
    # A game that was installed from a wheel has the list in its metadata.
    beside = metadata.distributions(path=[str(package.parent)])
    start = f"{package.name}/__init__.py"
    owner = next((each for each in beside if start in map(str, each.files or ())), None)
    return _required_by(owner) if owner else []


def _required_by(installed: metadata.Distribution) -> list[Requirement]:
    return list(map(Requirement, installed.requires or ()))


def _for_a_browser(requirements: list[Requirement], extras: set[str]) -> list[Requirement]:
    places = [_BROWSER | {"extra": extra} for extra in ("", *extras)]
    return [
        each for each in requirements if not each.marker or any(map(each.marker.evaluate, places))
    ]


def _files(installed: metadata.Distribution) -> dict[str, Path]:
    files = {str(path): Path(str(path.locate())) for path in installed.files or ()}
    # An editable install lists only a pointer to its code.
    name = canonicalize_name(installed.name).replace("-", "_")
    if any(path.endswith(".pth") for path in files) and (spec := PathFinder.find_spec(name)):
        for folder in map(Path, spec.submodule_search_locations or ()):
            inside = filter(Path.is_file, folder.rglob("*"))
            files |= {path.relative_to(folder.parent).as_posix(): path for path in inside}
    return {path: files[path] for path in files if "__pycache__" not in path}
