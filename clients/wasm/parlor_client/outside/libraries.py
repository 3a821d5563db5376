"""The parts of a game's libraries that its imports reach. Browsers get them unchanged."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from packaging.requirements import Requirement

from parlor_client.outside.dependencies import Dependency, dependencies_of
from parlor_client.outside.imports import STANDARD, imported, module_name
from parlor_client.outside.package import HOME, shipped_files

_PROVIDED = STANDARD | {"js", "parlor_client", "parlor_protocol", "pygame", "pyodide"}
_COMPILED = (".so", ".pyd", ".dylib", ".dll")
_NOT_DATA = (".py", ".pyi", ".typed", ".pyx", ".pxd", ".c", ".h")


class Libraries:
    def __init__(self, package: Path, sources: dict[str, bytes] | None = None) -> None:
        """For the whole game, or for `sources`, which are some of its files."""
        self.places: dict[str, Path] = {}
        """Where each file is here, by its path in a browser."""
        self.used: dict[str, Dependency] = {}
        self.faults: list[str] = []
        sources = shipped_files(package) if sources is None else sources
        wanted = dict(_foreign_imports(package.name, sources))
        self._dependencies = list(dependencies_of(package)) if wanted else []
        self._modules = {
            # An extension module's file has more dots than its name.
            module_name(path.partition(".")[0]): (path, dependency)
            for dependency in self._dependencies
            for path in dependency.files
            if path.endswith((".py", *_COMPILED))
        }
        self._tops = {module.partition(".")[0] for module in self._modules}
        self._followed: dict[str, bool] = {}
        """Whether each module is one that the game cannot do without."""
        for name, importer in wanted.items():
            if name.partition(".")[0] in self._tops:
                self._follow(name, importer)
            else:
                self._ask_for_what_is_missing()
        self._add_data()
        self.faults = list(dict.fromkeys(self.faults))

    @property
    def files(self) -> dict[str, bytes]:
        return {path: place.read_bytes() for path, place in self.places.items()}

    @property
    def packages(self) -> set[str]:
        """The names by which they are imported."""
        return {module_name(path.partition("/")[0]) for path in self.places if path.endswith(".py")}

    def _follow(self, name: str, importer: str) -> None:
        pending = [(name, importer, True)]
        while pending:
            name, importer, needed = pending.pop()
            top = name.partition(".")[0]
            if self._followed.get(name, -1) >= needed:
                continue
            self._followed[name] = needed
            if top in _PROVIDED:
                continue
            if top in self._tops:
                pending += ((each, importer, needed) for each in self._beside(name))
                pending += ((each, path, needed and must) for each, path, must in self._take(name))
            elif top and needed and not self._ask_for_what_is_missing():
                self.faults.append(
                    f"{importer} imports {top}, which the browser's Python does not have. "
                    "Use another library, or a part of this one that does without"
                )

    def _beside(self, name: str) -> list[str]:
        """Its package, and for `from package import *` the modules that this names."""
        package, _, last = name.rpartition(".")
        if last != "*" or package not in self._modules:
            return [package]
        path, dependency = self._modules[package]
        names = re.findall(rb"""["'](\w+)["']""", dependency.files[path].read_bytes())
        return [package, *(f"{package}.{each.decode()}" for each in names)]

    def _take(self, module: str) -> Iterator[tuple[str, str, bool]]:
        """Yields what it imports, its path, and whether that is imported come what may."""
        if module not in self._modules:
            return
        path, dependency = self._modules[module]
        if fault := _fault_of(dependency):
            self.faults.append(fault)
            return
        self.used[dependency.requirement.name] = dependency
        self.places[path] = dependency.files[path]
        tree = ast.parse(self.places[path].read_bytes(), path)
        always = set(imported(path, tree.body))
        yield from ((name, path, name in always) for name in imported(path, ast.walk(tree)))

    def _ask_for_what_is_missing(self) -> bool:
        """Only an installed library says which modules it has, so any other may be the one."""
        missing = [each.requirement for each in self._dependencies if not each.installed]
        self.faults += (
            f"the game's library {each.name} is not installed. {_install(each)}" for each in missing
        )
        return bool(missing)

    def _add_data(self) -> None:
        """All that lies in a package which is reached, since no import shows what is opened."""
        asks_for_version = any(name.startswith("importlib.metadata") for name in self._followed)
        for dependency in self.used.values():
            for path, place in dependency.files.items():
                folders = (f"{folder.as_posix()}/__init__.py" for folder in Path(path).parents)
                package = next((each for each in folders if each in dependency.files), None)
                is_data = package in self.places and not path.endswith(_NOT_DATA)
                if is_data or (asks_for_version and path.endswith(".dist-info/METADATA")):
                    self.places[path] = place


def _foreign_imports(package: str, sources: dict[str, bytes]) -> Iterator[tuple[str, str]]:
    home = HOME.replace(".", "/")
    for path, source in sources.items():
        if path.endswith(".py"):
            with suppress(SyntaxError):  # Importing the game tells of that.
                for name in imported(f"{home}/{package}/{path}", ast.walk(ast.parse(source))):
                    if name.partition(".")[0] not in _PROVIDED:
                        yield name, f"{package}/{path}"


def _fault_of(dependency: Dependency) -> str | None:
    requirement, installed, files = dependency
    assert installed
    if compiled := next((path for path in files if path.endswith(_COMPILED)), None):
        return (
            f"the library {requirement.name} has compiled code, such as {compiled}, and a browser "
            "runs only pure Python. Use a library whose wheel ends in -none-any.whl, or write "
            "that part in Python"
        )
    if not requirement.specifier.contains(installed.version, prereleases=True):
        return (
            f"the game needs {requirement.name}{requirement.specifier}, but {installed.version} "
            f"is installed. {_install(requirement)}"
        )
    return None


def _install(requirement: Requirement) -> str:
    return f'Run: pip install "{str(requirement).partition(";")[0].strip()}"'
