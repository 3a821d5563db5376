"""Games that are not Parlor's own: finding them, importing them, and refusing a faulty one.

This runs in ordinary Python only. For a browser, the builder copies each game's package into
`parlor_client.games`, and a folder is imported under that same name here.
"""

import sys
from collections.abc import Iterable
from dataclasses import replace
from importlib.metadata import entry_points
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path

from parlor_client.games import GAMES
from parlor_client.games.kit import Game
from parlor_client.outside.declaration import declaration_faults, uncarried_move
from parlor_client.outside.libraries import Libraries
from parlor_client.outside.package import HOME, GameError, find_package, folder_of, name_for, place
from parlor_client.outside.revision import revision_of

ENTRY_POINTS = "parlor.games"
BUILT_IN = tuple(GAMES.values())

Source = Game | Path | str
"""A game, or the folder of its package or project."""


def gather(sources: Iterable[Source], built_in: bool = True) -> dict[str, Game]:
    """By slug: these games, then the installed ones, then Parlor's own."""
    games: dict[str, Game] = {}
    for game in (*map(load, sources), *_installed(), *(BUILT_IN if built_in else ())):
        first = games.setdefault(game.slug, game)
        if folder_of(first) != folder_of(game):
            other = "a built-in game" if game in BUILT_IN else folder_of(game)
            raise GameError(
                f"two games have the slug {game.slug!r}: {folder_of(first)} and {other}. "
                "Change one slug, or leave one game out"
            )
    return games


def load(source: Source) -> Game:
    """The game with its revision, or a `GameError` if it could not work in a room or a link."""
    if isinstance(source, Game):
        game = source
    else:
        _refuse_faulty_libraries(package := find_package(Path(source)))
        game = import_game(package)
    if game in BUILT_IN:
        return game
    if fault := next(declaration_faults(game), None) or uncarried_move(game):
        raise GameError(f"{game.title}: {fault}")
    if game is source:
        _refuse_faulty_libraries(folder_of(game))
    return replace(game, revision=game.revision or revision_of(game))


def _refuse_faulty_libraries(package: Path) -> None:
    if faults := Libraries(package).faults:
        raise GameError(f"{package.name}: {faults[0]}")


def import_game(package: Path) -> Game:
    """The `GAME` of the package in this folder, as it is."""
    start = package / "__init__.py"
    known = [module for name, module in sys.modules.items() if name.startswith(f"{HOME}.")]
    module = next((each for each in known if Path(each.__file__ or "").resolve() == start), None)
    if module is None:
        name = f"{HOME}.{name_for(package, lambda name: bool(find_spec(f'{HOME}.{name}')))}"
        spec = spec_from_file_location(name, start)
        assert spec
        assert spec.loader
        module = sys.modules[name] = module_from_spec(spec)
        try:
            spec.loader.exec_module(module)
        except Exception as error:
            for loaded in [each for each in sys.modules if f"{each}.".startswith(f"{name}.")]:
                del sys.modules[loaded]
            raise GameError(f"the game cannot be imported: {place(error, package)}") from error
    game = getattr(module, "GAME", None)
    if not isinstance(game, Game):
        raise GameError(f"{start} must set GAME to a parlor_client.games.kit.Game")
    if game.package != module.__name__:
        raise GameError(f"{start}: GAME needs package=__name__")
    return game


def _installed() -> Iterable[Game]:
    for point in sorted(entry_points(group=ENTRY_POINTS), key=lambda point: point.name):
        what = f"the entry point {point.name} = {point.value!r} in {ENTRY_POINTS}"
        try:
            found = point.load()
        except Exception as error:
            raise GameError(f"{what} cannot be loaded: {error!r}") from error
        game = getattr(found, "GAME", found)
        if not isinstance(game, Game):
            raise GameError(f"{what} names neither a Game nor a package with a GAME")
        yield load(game)
