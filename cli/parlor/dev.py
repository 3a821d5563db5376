"""The server of `parlor dev`. It never imports the game: the page does that."""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from parlor_client.browser.dev.code import LIBRARIES
from parlor_client.outside.dependencies import project_file
from parlor_client.outside.libraries import Libraries
from parlor_client.outside.package import GameError, shipped_files
from parlor_web.archives import zipped
from parlor_web.builder.client import DEV, read_client, read_package
from parlor_web.builder.crypto import CRYPTO, crypto_script
from parlor_web.builder.dev_runtime import DevRuntime
from parlor_web.builder.games import lacking_imports, name_alone
from parlor_web.cache import Cache, Files, digest

_TYPES = {"html": "text/html", "css": "text/css", "svg": "image/svg+xml"}
_TYPES |= {"js": "text/javascript", "mjs": "text/javascript"}
_FRESH = {"cache-control": "no-store"}


def dev_app(package: Path, cache: Cache, runtime_folder: Path, noble: Files) -> Starlette:
    app, parts = read_client()
    own = {path: data for path, data in read_package("parlor_client").items() if DEV in path}
    name = name_alone(package, app)
    runtime = DevRuntime(cache, runtime_folder, app | own, parts)
    runtime.follow(package)

    @lru_cache(maxsize=1)
    def described(stamp: str) -> dict[str, object]:
        faults = lacking_imports(package)
        version = digest(_with_libraries(package), {"faults": repr(faults).encode()})
        runtime.follow(package)
        versions = {"version": version, "runtime": runtime.version}
        return {**versions, "name": name, "folder": package.name, "faults": faults}

    def describe_game(request: Request) -> Response:
        return JSONResponse(described(_stamp(package)), headers=_FRESH)

    contents: dict[str, Callable[[], bytes]] = {
        "index.html": lambda: own[f"{DEV}index.html"],
        "style.css": lambda: parts["style.css"],
        "pixels.js": lambda: parts["pixels.js"],
        "dev.css": lambda: own[f"{DEV}dev.css"],
        "dev.js": lambda: own[f"{DEV}dev.js"],
        CRYPTO: lambda: crypto_script(parts, noble),
        "client.zip": lambda: zipped(app | own),
        "game.zip": lambda: zipped(_with_libraries(package)),
        "picture.svg": lambda: shipped_files(package).get("picture.svg", b""),
    }

    def file(request: Request) -> Response:
        path = request.path_params["path"] or "index.html"
        content = contents[path]() if path in contents else runtime.files.get(path)
        if content is None:
            return Response("Not found\n", 404)
        kind = _TYPES.get(path.rpartition(".")[2], "application/zip")
        return Response(content, media_type=kind, headers=_FRESH)

    return Starlette(
        routes=[
            Route("/game.json", describe_game),
            Route("/{path:path}", file),
        ]
    )


def _with_libraries(package: Path) -> Files:
    files = shipped_files(package)
    with suppress(GameError):  # The page shows that among the faults.
        files |= {f"{LIBRARIES}/{path}": data for path, data in Libraries(package).files.items()}
    return files


def _stamp(package: Path) -> str:
    """It changes with each edit and each `pip install`, and is cheap enough to poll."""
    watched = (path for path in (project_file(package), *map(Path, sys.path)) if path)
    times = [path.stat().st_mtime_ns for path in watched if path.exists()]
    return digest(shipped_files(package), {"": repr(times).encode()})
