"""Follows the client's imports into the runtime's library, to leave out what it cannot reach."""

import ast
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from parlor_client.outside.imports import STANDARD, imported, module_name
from parlor_client.outside.package import LIST_IT, RELATIVE
from parlor_web.cache import Files
from parlor_web.errors import SiteError

# Imported by C or JavaScript, or by a computed name, where no import statement shows it.
_UNSEEN_AT_START = """
    _pyodide _pyodide._future_helper copyreg dataclasses encodings.utf_8 os pyodide pyodide.ffi
    quick_start.client quick_start.internals site sitecustomize traceback warnings
    pygame pygame._data_classes pygame._sdl2 pygame.colordict
"""
_UNSEEN = """
    _pylong _strptime _sysconfigdata__emscripten_wasm32-emscripten linecache numbers pygame.pkgdata
    encodings.ascii encodings.cp437 encodings.idna encodings.latin_1 encodings.punycode
    encodings.raw_unicode_escape encodings.unicode_escape encodings.utf_8_sig
    encodings.utf_16 encodings.utf_16_be encodings.utf_16_le encodings.utf_32
    encodings.utf_32_be encodings.utf_32_le
"""
# Pyodide's modules for which the page's quick_start has stand-ins.
_REPLACED = """
    _pyodide._base _pyodide.docstring _pyodide.jsbind pyodide._package_loader pyodide.code
    pyodide.webloop
"""
PUT_OFF = """
    copy difflib importlib.abc inspect ipaddress linecache logging platform pygame.pkgdata
    pygame.sprite pygame.typing subprocess sysconfig textwrap
""".split()  # noqa: SIM905
"""What a start imports and does not use. quick_start runs each only once it is asked for a name."""
# What the library imports only inside a self-test, a command line, a debugging aid, or for
# platforms, processes and archives that a page has no use for. The client may still import them.
_TOOLING = """
    _aix_support _ios_support _osx_support _py_abc _pydatetime _pyrepl _threading_local argparse
    asyncio.windows_events bz2 concurrent.futures.process ctypes difflib doctest email
    encodings.mbcs getopt gzip http importlib.metadata lzma multiprocessing pdb pickle plistlib
    py_compile pydoc pygame.ftfont pygame.macosx pygame.sndarray pygame.surfarray rlcompleter
    statistics tarfile tracemalloc unittest urllib.request xml
"""
# Frozen into the interpreter, which never reads their files.
_FROZEN = """
    _collections_abc _sitebuiltins abc codecs genericpath importlib._bootstrap
    importlib._bootstrap_external importlib.machinery importlib.util io ntpath os posixpath runpy
    site stat zipimport
"""
_OURS = ("main.py", "parlor_client/", "parlor_protocol/")
_BUILT_IN = {"__main__", "builtins", "js", "marshal", "os.path", "pyodide_js", "sys"}

# The library is written for the browser's Python, so the one that builds may not parse it whole.
_STATEMENT = re.compile(r"^([ \t]*)((?:from \S+ )?import (?:\([^)]*\)|(?:.*\\\n)*.*))", re.M)
_DEFINITION = re.compile(r"^(?:async def|def|class|if __name__) .*\n(?:[\s)#].*\n|\n)*", re.M)


def reachable(client: Files, library: Files, interpreter: bytes) -> set[str]:
    """The paths in `library` of the modules that the browser needs in order to run `client`."""
    modules = {module_name(path) for path in library if path.endswith(".py")}
    built_in = _BUILT_IN | {name.decode() for name in re.findall(rb"PyInit_(\w+)", interpreter)}
    if fault := next(import_faults(client, modules | built_in), None):
        raise SiteError(fault)
    return _closure([*_UNSEEN.split(), *_roots(client)], library, at_start=False)


def needed_at_start(client: Files, library: Files) -> set[str]:
    """Those of them that merely importing all of `client` runs."""
    return _closure(_roots(client), library, at_start=True)


def _roots(client: Files) -> list[str]:
    return _UNSEEN_AT_START.split() + [name for _, name in _client_imports(client)]


def _closure(pending: list[str], library: Files, at_start: bool) -> set[str]:
    paths = {module_name(path): path for path in library if path.endswith(".py")}
    # What the client itself imports, it may well use on the way to a first move.
    left_out = set(_REPLACED.split()) | (set(PUT_OFF) - set(pending) if at_start else set())
    reached: set[str] = set()
    while pending:
        name = pending.pop()
        if name and name not in reached and name not in left_out:
            reached.add(name)
            pending.append(name.rpartition(".")[0])
            if name in paths:
                pending += _library_imports(paths[name], library[paths[name]].decode(), at_start)
    return {paths[name] for name in (reached & paths.keys()) - set(_FROZEN.split())}


def import_faults(client: Files, library: set[str], among: Files | None = None) -> Iterator[str]:
    """For each import, in `among` or all the client, that is of neither client nor `library`."""
    modules = {module_name(path) for path in client}
    # A library may try imports that fail. Those that must not were followed when it was gathered.
    own = {path: client[path] for path in among or client if path.startswith(_OURS)}
    for path, name in _client_imports(own):
        top, (parent, _, last) = name.partition(".")[0], name.rpartition(".")
        # The last part may be merely a name in a module. A package has to have that in its text.
        text = client.get(f"{parent.replace('.', '/')}/__init__.py", b"import *")
        is_name = parent in modules and (
            last == "*" or last.encode() in text or b"import *" in text
        )
        if not (top in library or name in modules or is_name):
            beside = module_name(f"{path.rpartition('/')[0]}/{top}") in modules
            path = path.removeprefix("parlor_client/games/")
            if beside or path.startswith(f"{top}/"):
                yield f"{path} imports {top} by its bare name. {RELATIVE}. {LIST_IT}"
            elif name.startswith("parlor_client.games."):
                yield f"{path} imports {name}, which is not there. A game has only its own folder"
            elif top == "parlor_client" or top in modules or top in sys.stdlib_module_names:
                name = top if top in sys.stdlib_module_names else name
                yield f"{path} imports {name}, which the browser's Python does not have"
            else:
                yield f"{path} imports {top}, which the browser's Python does not have. {LIST_IT}"


def expected_library() -> set[str]:
    """The top of the browser's library, for one who has not fetched the runtime."""
    return {*STANDARD, *_BUILT_IN, "pygame", "pyodide"}


def _client_imports(client: Files) -> Iterator[tuple[str, str]]:
    for path, source in client.items():
        if path.endswith(".py"):
            yield from ((path, name) for name in _imports_of(path, source))


@cache
def _imports_of(path: str, source: bytes) -> list[str]:
    try:
        return list(imported(path, ast.walk(ast.parse(source, path))))
    except SyntaxError as error:
        raise SiteError(f"{path}, line {error.lineno}: {error.msg}") from error


@cache
def _library_imports(path: str, source: str, at_start: bool) -> list[str]:
    source = _DEFINITION.sub("", source) if at_start else source
    importer = f"{module_name(path)}."
    tooling = tuple(f"{name}." for name in _TOOLING.split() if not importer.startswith(f"{name}."))
    names: list[str] = []
    for indent, statement in _STATEMENT.findall(source):
        with suppress(SyntaxError):  # It was a line of prose in a docstring.
            found = imported(path, ast.parse(statement).body)
            names += (name for name in found if not (indent and f"{name}.".startswith(tooling)))
    return names
