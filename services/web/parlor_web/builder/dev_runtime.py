"""The runtime for `parlor dev`: cut down for one game as a site's is, but not compiled."""

import json
from contextlib import suppress
from pathlib import Path

from parlor_client.outside.libraries import Libraries
from parlor_client.outside.package import GameError, shipped_files
from parlor_web.builder.games import HOME, name_alone
from parlor_web.builder.library import archives_on_demand, trimmed_runtime
from parlor_web.builder.node import find_node
from parlor_web.builder.scripts import joined
from parlor_web.builder.small_pygame import split_pygame
from parlor_web.cache import Cache, Files, digest, read_tree
from parlor_web.errors import SiteError


class DevRuntime:
    def __init__(self, cache: Cache, runtime: Path, app: Files, parts: Files) -> None:
        self._cache, self._app, self._parts = cache, app, parts
        self._whole = split_pygame(cache, read_tree(runtime), parts, find_node())
        self._cut_for({})

    def follow(self, package: Path) -> None:
        """While the game has a fault, which the page shows, the runtime stays as it was."""
        home = f"{HOME}{name_alone(package, self._app)}"
        with suppress(GameError, SiteError):
            game = {f"{home}/{path}": data for path, data in shipped_files(package).items()}
            self._cut_for(game | Libraries(package).files)

    def _cut_for(self, game: Files) -> None:
        files = trimmed_runtime(self._cache, self._whole, self._parts, self._app, game, None)
        lock = {"info": json.loads(self._whole["pyodide-lock.json"])["info"], "packages": {}}
        settings = {"names": list(files), "modules": archives_on_demand(files), "lock": lock}
        self.version = digest(files)
        files["settings.json"] = json.dumps(settings | {"version": self.version}).encode()
        self.files = files | {"boot.js": joined(self._parts, "boot/pyodide.js")}
