"""The lobby's lists. Its form is in index.html, since that works before Python is there."""

from typing import NamedTuple

from parlor_client.links import RECENT_PREFIX
from parlor_client.links.reviews import MAX_FRAGMENT, game_of
from parlor_client.platforms.interface import Storage
from parlor_client.storage.recent import RecentGame, recent_games
from parlor_client.table.log.state import State
from parlor_client.ui.offers import Do, Offer, Prompt
from parlor_client.words import say


class Row(NamedTuple):
    title: str
    facts: tuple[str, ...]
    """How it stands comes first."""
    epoch_ms: int
    offers: tuple[Offer, ...]
    """The main one last."""
    waits: bool = False


class LobbyScreen(NamedTuple):
    unfinished: tuple[Row, ...]
    recent: tuple[Row, ...]
    problem: Prompt | None
    minute: int
    """Since 1970. The rows say how long ago, so the screen changes with it."""


def recent_rows(storage: Storage) -> tuple[Row, ...]:
    return tuple(filter(None, map(_game, recent_games(storage))))


def under_way(state: State | None) -> bool:
    return bool(state and state.moves and not state.over)


def _game(recent: RecentGame) -> Row | None:
    """None for a game that this site no longer has."""
    game = game_of(recent.fragment)
    outcome = {
        "won": say("Won"),
        "lost": say("Lost"),
        "draw": say("Drawn"),
        "played": say("On this device"),
        "unfinished": say("Not finished"),
    }.get(recent.outcome)
    if not (game and outcome):
        return None
    link = recent.fragment if len(recent.fragment) <= MAX_FRAGMENT else RECENT_PREFIX + recent.id
    review = Offer(say("Review"), Do.OPEN_LINK, link)
    return Row(game.title, (outcome,), recent.at, (review,))
