"""Finds what a game brings for the computer."""

import sys
from importlib import import_module
from types import ModuleType
from typing import Any

from parlor_client.games.kit import Game, Position
from parlor_client.games.queries import MOST_SEATS


def beside_rules(position: Position, name: str) -> ModuleType | None:
    """The module of this name beside the one that defines the position, if there is one."""
    if package := _package(position):
        try:
            return import_module(f"{package}.{name}")
        except ModuleNotFoundError as error:
            if error.name != f"{package}.{name}":
                raise  # It is there, and it is broken.
    return None


def evaluate_of(position: Position) -> Any:
    """The `evaluate` in its game's bot.py, or None."""
    return getattr(beside_rules(position, "bot"), "evaluate", None)


def game_of(position: Position) -> Game | None:
    game: Game | None = getattr(sys.modules.get(_package(position)), "GAME", None)
    return game


def most_players(position: Position) -> int:
    """A position does not say how many play, but its game may."""
    game = game_of(position)
    return len(game.sides) if game else MOST_SEATS


def _package(position: Position) -> str:
    return getattr(sys.modules.get(type(position).__module__), "__package__", None) or ""
