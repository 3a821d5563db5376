"""The games against people that this browser is playing, in any tab. The coach keeps out of them.

That keeps honest players honest. Nothing stops a cheat from asking in another browser.
"""

from contextlib import suppress

from parlor_client.games.kit import Game, Position
from parlor_client.links.reviews import Review
from parlor_client.platforms.interface import Storage
from parlor_client.storage.logs import OutdatedError
from parlor_client.storage.saves import Saves
from parlor_client.storage.tickets import Ticket
from parlor_client.ui.lobby import under_way


class LiveGames:
    def __init__(self, storage: Storage) -> None:
        self._saves = Saves(storage)
        self._known: dict[Ticket, Position | None] = {}
        """A ticket changes with its log, so a game is replayed only when it has gone on."""

    def would_help(self, line: Review, at: int) -> bool:
        """Whether advice after `at` moves of this line would be advice on one of them.

        An old game may have had the same opening by chance, so what followed in it is fair.
        """
        is_finished = line.positions[-1].over or line.resigned_side is not None
        shown = line.positions[at : at + 1] if is_finished else line.positions[: at + 1]
        return any(position in shown for position in self._positions(line.game.slug))

    def has(self, game: Game, position: Position) -> bool:
        """Whether one of them stands there now."""
        return position in self._positions(game.slug)

    def _positions(self, slug: str) -> list[Position]:
        tickets = (
            ticket
            for ticket in self._saves.tickets()
            if ticket.room and len(ticket.people) > 1 and ticket.setup and ticket.setup.game == slug
        )
        known = self._known
        self._known = {each: known[each] if each in known else self._read(each) for each in tickets}
        return [position for position in self._known.values() if position is not None]

    def _read(self, ticket: Ticket) -> Position | None:
        with suppress(OutdatedError):
            if (log := self._saves.log(ticket)) and under_way(log.state):
                return log.state.position
        return None
