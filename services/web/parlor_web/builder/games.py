"""Puts the site's games into the client: outside ones in, and any that are not wanted out."""

import re
from collections.abc import Sequence
from pathlib import Path

from parlor_client.games.kit import Game
from parlor_client.outside import BUILT_IN
from parlor_client.outside.libraries import Libraries
from parlor_client.outside.package import GameError, folder_of, name_for, shipped_files
from parlor_web.builder.client import read_client
from parlor_web.builder.imports import expected_library, import_faults
from parlor_web.cache import Files
from parlor_web.errors import SiteError

HOME = "parlor_client/games/"
_RULES = rf"{HOME}\w+/rules\.py"


def choose_games(app: Files, games: Sequence[Game]) -> tuple[Files, Files]:
    """The client with the wanted ones of its own games, and the outside games with libraries."""
    names = folder_names(app, games)
    own = {path.removesuffix("rules.py") for path in app if re.fullmatch(_RULES, path)}
    unwanted = tuple(own - {f"{HOME}{name}/" for name in names.values()})
    app = {path: content for path, content in app.items() if not path.startswith(unwanted)}
    outside = {
        f"{HOME}{names[game.slug]}/{path}": data
        for game in games
        if game not in BUILT_IN
        for path, data in shipped_files(folder_of(game)).items()
    }
    for libraries in libraries_by_slug(games).values():
        outside |= libraries.files
    chosen = {game.slug: (names[game.slug], game.revision) for game in games}
    return app | {f"{HOME}chosen.py": f"CHOSEN = {chosen!r}\n".encode()}, outside


def libraries_by_slug(games: Sequence[Game]) -> dict[str, Libraries]:
    return {game.slug: Libraries(folder_of(game)) for game in games if game not in BUILT_IN}


def folder_names(app: Files, games: Sequence[Game]) -> dict[str, str]:
    """By slug, each game's folder in the client. No outside game takes a name that is in use."""
    inside = (path.removeprefix(HOME) for path in app if path.startswith(HOME))
    taken = {path.split("/")[0].removesuffix(".py") for path in inside}
    names = {}
    for game in games:
        folder = folder_of(game)
        names[game.slug] = folder.name if game in BUILT_IN else name_for(folder, taken.__contains__)
        taken.add(names[game.slug])
    return names


def lacking_imports(package: Path) -> list[str]:
    """What would stop a build with this game, found without the runtime or importing the game."""
    app, _ = read_client()
    del app["qrcodegen.py"]  # It is there only on demand.
    name = name_alone(package, app)
    own = {f"{HOME}{name}/{path}": data for path, data in shipped_files(package).items()}
    try:
        libraries = Libraries(package)
        faults = import_faults(app | own | libraries.files, expected_library(), among=own)
        return libraries.faults or list(dict.fromkeys(faults))
    except (GameError, SiteError) as error:
        return [str(error).removeprefix(HOME)]


def name_alone(package: Path, app: Files) -> str:
    """Its folder in a client that needs no other game."""
    return name_for(package, lambda name: f"{HOME}{name}.py" in app)
