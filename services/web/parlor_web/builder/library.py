"""The runtime, cut down to what the client can reach: interpreter, standard library and pygame."""

import logging
from pathlib import Path

from parlor_client.outside.imports import module_name
from parlor_web.archives import unzipped, zipped
from parlor_web.builder.bytecode import Compiler
from parlor_web.builder.imports import PUT_OFF, needed_at_start, reachable
from parlor_web.builder.interpreter import WASM, trimmed_interpreter
from parlor_web.builder.small_pygame import PYGAME_REST
from parlor_web.cache import Cache, Files, digest, read_tree
from parlor_web.runtime.pins import WHEEL

log = logging.getLogger(__name__)

STDLIB = "python_stdlib.zip"
REST = "library.zip"
"""What a start does without: the modules that outside games add, and those for rare occasions."""

# Of the wheel's other files: the extension module, and `set_mode`'s icon.
_WHEEL_DATA = (".so", "/pygame_icon.bmp")
_FONT = "/freesansbold.ttf"
_QUICK_START = "quick_start/"


def trimmed_runtime(
    cache: Cache, runtime: Files, parts: Files, app: Files, games: Files, compiler: Compiler | None
) -> Files:
    """`parts` is the client's page folder, and `games` has the files of the outside games."""
    stdlib, wheel = unzipped(runtime[STDLIB]), unzipped(runtime[WHEEL])
    stdlib |= {path: parts[path] for path in parts if path.startswith(_QUICK_START)}
    stdlib["sitecustomize.py"] = f"import quick_start\nquick_start.begin({PUT_OFF})\n".encode()
    library = stdlib | wheel
    needed, first = reachable(app | games, library, runtime[WASM]), needed_at_start(app, library)
    sources = [source for path, source in (app | games).items() if path.endswith(".py")]
    # The browser draws the pen's text. Only a view that goes past the pen needs pygame's font.
    opens_font = any(b"Font(" in games[path] for path in games if path.endswith(".py"))
    data = (*_WHEEL_DATA, _FONT) if opens_font else _WHEEL_DATA
    archives = {
        STDLIB: {path: stdlib[path] for path in stdlib if path in first},
        WHEEL: {path: wheel[path] for path in wheel if path in first or path.endswith(data)},
        REST: {path: library[path] for path in needed - first},
    }
    rest_of_pygame = {name: runtime[name] for name in runtime if name == PYGAME_REST}
    extensions = [wheel[path] for path in wheel if path.endswith(".so")]
    # Where the browser compiles the library, even a string in it may name a character.
    demanding = ("encodings/", "ctypes/") if compiler else ""
    sources += (library[path] for path in needed if path.startswith(demanding))
    interpreter = trimmed_interpreter(runtime, extensions, sources) | rest_of_pygame
    if compiler is None:
        return interpreter | {name: zipped(files) for name, files in archives.items()}

    def compile_all() -> Files:
        log.info("Compiling %d library modules to bytecode", len(needed))
        return {name: zipped(compiler.compile(files)) for name, files in archives.items()}

    script = {"": Path(__file__).with_name("compile_zip.py").read_bytes()}
    key = digest(*archives.values(), script)
    return interpreter | read_tree(cache.entry("library", key, compile_all))


def archives_on_demand(trimmed: Files) -> dict[str, str]:
    """The archive of each module of a trimmed runtime that a start does without."""
    return dict.fromkeys(modules_in(trimmed[REST]), REST) | {"pygame": WHEEL}


def modules_in(archive: bytes) -> list[str]:
    paths = (path for path in unzipped(archive) if path.endswith((".py", ".pyc")))
    return [module_name(path.removesuffix("c")) for path in paths]
