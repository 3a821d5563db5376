"""Finds what a game brings for the computer."""

import sys
from importlib import import_module
from types import ModuleType
from typing import Any

from parlor_client.games.kit import Game, Position
from parlor_client.games.queries import MOST_SEATS


def beside_rules(position: Position, name: str) -> ModuleType | None:
    """The game's module of this name that is nearest to the one that defines the position."""
    for package in _packages(position):
        try:
            return import_module(f"{package}.{name}")
        except ModuleNotFoundError as error:
            if error.name != f"{package}.{name}":
                raise  # It is there, and it is broken.
    return None


def evaluate_of(position: Position) -> Any:
    """The `evaluate` in its game's bot.py, or None. Beside a `search`, it is that one's helper."""
    bot = beside_rules(position, "bot")
    return None if hasattr(bot, "search") else getattr(bot, "evaluate", None)


def game_of(position: Position) -> Game | None:
    return next(filter(None, map(_game_in, _packages(position))), None)


def most_players(position: Position) -> int:
    """A position does not say how many play, but its game may."""
    game = game_of(position)
    return len(game.sides) if game else MOST_SEATS


def _packages(position: Position) -> list[str]:
    """The position's own, and those around it up to the game's, as the rules may be a package."""
    own = getattr(sys.modules.get(type(position).__module__), "__package__", None) or ""
    packages = [own] if own else []
    while packages and not _game_in(packages[-1]):
        if "." not in packages[-1]:
            return [own]
        packages.append(packages[-1].rpartition(".")[0])
    return packages


def _game_in(package: str) -> Game | None:
    game: Game | None = getattr(sys.modules.get(package), "GAME", None)
    return game
