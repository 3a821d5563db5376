"""Seats newcomers, answers knocks, and puts people out."""

from contextlib import suppress
from math import inf
from random import Random

from parlor_client.table.clocks.connection_health import ConnectionHealth
from parlor_client.table.log.entries import Admit, Rekey
from parlor_client.table.log.state import State
from parlor_client.table.sync.exchange import Exchange
from parlor_client.table.sync.replica import Replica
from parlor_client.table.wire.entries import MAX_ADMITTED
from parlor_client.table.wire.messages import NOTHING, Status

_RELOAD_SECONDS = 5.0
"""For so long after we saw its holder go, even an untouched seat is kept."""


class Reception:
    def __init__(
        self, replica: Replica, exchange: Exchange, health: ConnectionHealth, random: Random
    ) -> None:
        self._replica, self._exchange, self._health = replica, exchange, health
        self._random = random
        self._door = exchange.door

    @property
    def spectators(self) -> dict[str, str]:
        """The name of each. One that has not introduced itself may have the key, and is listed."""
        state, visitors = self._replica.state, self._door.visitors
        seated = state.members if state else ()
        unseated = (member for member in self._health.present if member not in seated)
        return {
            member: visitors[member].name if member in visitors else ""
            for member in unseated
            if member not in visitors or self._door.admits(member, state)
        }

    @property
    def knocks(self) -> dict[str, str]:
        """The name of each who asks to come in, the earliest first."""
        return {
            member: self._door.visitors[member].name
            for member in self._door.knocks(self._replica.state)
        }

    def answer_knock(self, member: str, allowed: bool) -> None:
        if not (state := self._replica.state) or member not in self._door.visitors:
            return
        if allowed:
            self._door.allow(member, state)
        else:
            self._door.decline(member, self._health.at)
        self._exchange.peers[member].request = Status(NOTHING, fetch=NOTHING)

    def rekey(self, seat: int, without: str = "") -> Rekey:
        """It keeps the spectators who have shown that they belong here."""
        state, door = self._replica.state, self._door
        going = without, *(state.banished if state else ())
        staying = (member for member in self.spectators if member not in going)
        kept = [door.fingerprint(member) for member in staying if door.admits(member, state)]
        return Rekey(seat, self._random.randbytes(16).hex(), tuple(kept[:MAX_ADMITTED]))

    def admit(self, member: str, status: Status) -> None:
        """For one who asks us for a seat."""
        state, seat = self._replica.state, self._replica.seat
        public_key = self._exchange.channel.public_keys.get(member)
        if not (state and seat is not None and public_key and status.name is not None):
            return
        is_welcome = self._door.admits(member, state) or state.access.by_name
        if is_welcome and (to := self._seat_to_give(state)) is not None:
            self._append(Admit(seat, to, member, public_key, status.name, status.touched))

    def take_seat(self, name: str, touched: bool) -> None:
        """For when no seat is here to ask. The log came from the mailbox, by the link's key."""
        replica, state, peers = self._replica, self._replica.state, self._exchange.peers
        here = (member for member in self._exchange.contacts if state and member in state.members)
        if not state or any(self._health.at < peers[member].silent_at for member in here):
            return
        if self._exchange.room_nonce and (to := self._seat_to_give(state)) is not None:
            self._append(Admit(to, to, replica.keys.member, replica.public_key, name, touched))

    @property
    def moments(self) -> list[float]:
        """At which the seat of one who has gone may become free."""
        state = self._replica.state
        return [self._free_at(state, seat) for seat in state.open_seats] if state else []

    @property
    def has_seat_in_sight(self) -> bool:
        """Whether one is free, or will be unless its holder returns."""
        return min(self.moments, default=inf) < inf

    def _seat_to_give(self, state: State) -> int | None:
        free = (seat for seat in state.open_seats if self._health.at >= self._free_at(state, seat))
        return next(free, None)

    def _free_at(self, state: State, seat: int) -> float:
        member, health = state.member_at(seat), self._health
        return inf if member in health.present else health.gone_at(member) + _RELOAD_SECONDS

    def _append(self, entry: Admit) -> None:
        with suppress(ValueError):  # It has a seat already, or the game is at its limit.
            self._replica.append(entry)
