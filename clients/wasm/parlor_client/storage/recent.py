"""The games that a browser has finished last, each as its review link."""

import sys
from contextlib import suppress
from typing import NamedTuple

from parlor_client.platforms.interface import Storage
from parlor_client.storage import values
from parlor_protocol.fields import Fields

MAX_RECENT = 20
MAX_TOTAL = 500_000
"""Letters in all the links. Saved seats need the rest of the storage."""
_KEY, _VERSION = "parlor.recent", 1


class RecentGame(NamedTuple):
    id: str
    """From the digest at which the game began, so that one game has one result."""
    fragment: str
    outcome: str
    at: int


def recent_games(storage: Storage) -> list[RecentGame]:
    """The newest first."""
    with suppress(OSError, ValueError):
        return list(values.load(storage, _KEY, _VERSION).each("games", _read, MAX_RECENT))
    return []


def remember(storage: Storage, game: RecentGame) -> None:
    """It takes the place of what was known of that game before."""
    games = recent_games(storage)
    if all(other[:3] != game[:3] for other in games):
        _keep(storage, [game, *(other for other in games if other.id != game.id)])


def forget(storage: Storage, game_id: str) -> None:
    games = recent_games(storage)
    if any(game.id == game_id for game in games):
        _keep(storage, [game for game in games if game.id != game_id])


def change_ids(storage: Storage, new_ids: dict[str, str]) -> None:
    """Of games that then have one id, the newest stays."""
    games, kept = recent_games(storage), dict[str, RecentGame]()
    for game in games:
        game_id = new_ids.get(game.id, game.id)
        kept.setdefault(game_id, game._replace(id=game_id))
    if games != [*kept.values()]:
        _keep(storage, [*kept.values()])


def _keep(storage: Storage, games: list[RecentGame]) -> None:
    """Older games make room for the newest."""
    games = games[:MAX_RECENT]
    while len(games) > 1 and sum(len(game.fragment) for game in games) > MAX_TOTAL:
        games.pop()
    values.store(storage, _KEY, {"games": list(map(_write, games))}, _VERSION)


def _write(game: RecentGame) -> dict[str, object]:
    return {"id": game.id, "fragment": game.fragment, "outcome": game.outcome, "at": game.at}


def _read(parent: Fields, key: str) -> RecentGame:
    fields = parent.nested(key)
    fragment = fields.text("fragment", sys.maxsize)
    return RecentGame(fields.id("id"), fragment, fields.slug("outcome"), fields.number("at"))
