"""Keeps a table's games among the recent ones, where they can be reviewed."""

from parlor_client.links.reviews import Review
from parlor_client.platforms.interface import Platform
from parlor_client.storage import recent
from parlor_client.table.log.log import Log
from parlor_client.table.log.occupants import NEIGHBOURS
from parlor_client.table.log.state import State
from parlor_client.table.sync import results
from parlor_client.table.sync.table import Table


class Archive:
    def __init__(self, platform: Platform) -> None:
        self._platform = platform
        self._followed: Log | None = None
        self._filed: dict[str, str] = {}
        self.outcomes: dict[str, str] = {}
        """By game: "won", "lost" or "draw", for those that this page has seen to their end."""

    def follow(self, table: Table, is_last_look: bool = False) -> None:
        """Call it after every event. A game that is left behind is filed as unfinished."""
        log, before = table.log, self._followed
        self._followed = log
        # With no new entry, all that can change is that a result becomes certain.
        if not log or (log is before and not (log.state.over or is_last_look)):
            return
        for game in filter(None, (log.previous_game, log.state)):
            game_id = game.opening.game_id
            has_forfeited = table.me in game.replaced
            has_ended = game is not log.state or is_last_look or game.over or has_forfeited
            is_certain = has_forfeited or (game.over and results.is_certain(table, game))
            outcome = (is_certain and game.outcome(table.me)) or "unfinished"
            has_part = has_forfeited or game.part_of(table.me) is not None
            if not has_part and before and game_id in self.outcomes:
                self._forget_if_undone(game, before)
            if not has_part or not (game.moved or outcome != "unfinished"):
                continue
            if has_ended and self._filed.get(game_id) != outcome:
                self._file(game_id, game, outcome)
            elif not has_ended and self._filed.get(game_id) != "":  # Its end may have lost a race.
                self._forget(game_id)

    def _forget_if_undone(self, game: State, before: Log) -> None:
        """Our seat has gone to another device, which may have played on from before our result."""
        known = before.finished_game
        if known and known.opening == game.opening and _end(known) != _end(game):
            self._forget(game.opening.game_id)

    def _forget(self, game_id: str) -> None:
        self._filed[game_id] = ""
        self.outcomes.pop(game_id, None)
        recent.forget(self._platform.storage, game_id)

    def _file(self, game_id: str, game: State, outcome: str) -> None:
        self._filed[game_id] = outcome
        storage = self._platform.storage
        if outcome != "unfinished":
            self.outcomes[game_id] = outcome
        elif game.over and not game.called_off:
            return  # Nobody has confirmed it yet, or this page has forgotten that they did.
        if game.winners and not game.is_draw and game.seat_of(NEIGHBOURS[0]) is not None:
            outcome = "played"
        link, date = Review.of(game).fragment, self._platform.epoch_ms()
        recent.remember(storage, recent.RecentGame(game_id, link, outcome, date))


def _end(game: State) -> object:
    return game.moves, game.progress.gone
