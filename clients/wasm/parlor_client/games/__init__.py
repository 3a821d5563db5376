"""The registry: the only place that knows the games by name."""

from collections import UserDict
from dataclasses import replace
from importlib import import_module
from typing import Any, cast

from parlor_client.games.chosen import CHOSEN
from parlor_client.games.kit import Game

_FOLDERS = [
    "four_in_a_row",
    "linkage",
    "dots_and_boxes",
    "liars_dice",
    "hearts",
    "crazy_eights",
]


def _load(folder: str, revision: str | None = None) -> Game:
    game: Game = import_module(f"{__name__}.{folder}").GAME
    return replace(game, revision=revision) if revision else game


class _OnFirstUse(UserDict[str, Any]):
    """A site's games. To import one is to fetch it, so that waits until it is looked up."""

    def __getitem__(self, slug: str) -> Any:
        if isinstance(self.data[slug], tuple):
            self.data[slug] = _load(*self.data[slug])
        return self.data[slug]


GAMES: dict[str, Game] = (
    cast("dict[str, Game]", _OnFirstUse(CHOSEN))
    if CHOSEN
    else {game.slug: game for game in map(_load, _FOLDERS)}
)
