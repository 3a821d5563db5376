"""Runs a timekeeper while the game has a clock, and signs the `Timeout` when time is up."""

from collections.abc import Iterable
from math import inf
from typing import TYPE_CHECKING

from parlor_client.table.clocks.connection_health import ConnectionHealth
from parlor_client.table.clocks.saved_time import SavedTime
from parlor_client.table.log.entries import Timeout
from parlor_client.table.sync.exchange import Exchange
from parlor_client.table.sync.replica import Replica

if TYPE_CHECKING:
    from parlor_client.table.clocks.timekeeper import Timekeeper


class Timing:
    def __init__(
        self,
        replica: Replica,
        exchange: Exchange,
        health: ConnectionHealth,
        saved: SavedTime | None,
    ) -> None:
        self._replica, self._exchange, self._health, self._saved = replica, exchange, health, saved
        self.keeper: Timekeeper | None = None

    def advance(self) -> None:
        """Counts the time since the last event. It comes before anything else in each."""
        elapsed = self._health.advance()
        if self.keeper:
            self.keeper.advance(elapsed)

    def follow(self, paused: bool) -> None:
        replica, state = self._replica, self._replica.state
        if state and state.clocks:
            if not self.keeper:
                # Imported here, as a game with no clock does without it.
                from parlor_client.table.clocks.timekeeper import Timekeeper

                self.keeper = Timekeeper(replica.keys.member, self._health, state, self._saved)
            self.keeper.follow(state, paused)
        else:
            self.keeper = None
        self._health.ticking = bool(self.keeper and replica.others and replica.seat is not None)

    def end_due_time(self) -> bool:
        """Concedes ours, or claims that of a seat that has not been heard from."""
        state, late = self._replica.state, self.keeper.due() if self.keeper else None
        if not state or late is None:
            return False
        member, exchange = state.member_at(late), self._exchange
        if member in exchange.contacts and exchange.peers[member].at_odds_since < inf:
            return False  # If both pages claimed the game, each would keep its own result.
        return self._sign_timeout(late)

    def end_time_of(self, members: Iterable[str]) -> bool:
        """An honest page concedes by itself, so one that is in touch and has not gets no more."""
        state = self._replica.state
        if not (state and self.keeper and (overdue := self.keeper.overdue)):
            return False
        in_touch = set(members)
        late = next((member for member in overdue if member in in_touch), None)
        return late is not None and self._sign_timeout(state.seat_of(late) or 0)

    def _sign_timeout(self, late: int) -> bool:
        if (seat := self._replica.seat) is not None:
            self._replica.append(Timeout(seat, late))
        return seat is not None
