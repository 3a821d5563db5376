"""Whether this page knows enough to add to the log. One that has just come may hold an old one."""

from math import inf

from parlor_client.table.clocks.connection_health import ConnectionHealth
from parlor_client.table.log.entries import TakeOver
from parlor_client.table.log.marks import Mark
from parlor_client.table.log.signatures import signer_of
from parlor_client.table.sync.exchange import Exchange
from parlor_client.table.sync.mail import Mail
from parlor_client.table.sync.replica import Replica

_SETTLE_SECONDS, _TAKE_OVER_SECONDS = 2.0, 5.0
BRIEF_SECONDS = 10.0
"""A break as short as a reload, in which nothing is taken to have happened."""


class Readiness:
    def __init__(
        self, replica: Replica, exchange: Exchange, health: ConnectionHealth, mail: Mail
    ) -> None:
        self._replica, self._exchange, self._health, self._mail = replica, exchange, health, mail
        self.room_is_missing = False
        """The relays have forgotten the room, as they do when it has been empty for long."""
        self._taken_over: tuple[Mark | None, float] = None, -inf

    @property
    def informed_at(self) -> float:
        return max(self._caught_up_at, self.seat_is_ours_at)

    @property
    def seat_is_ours_at(self) -> float:
        """A new device adds nothing until all who are here know of it, the old device too.

        Or both devices might play the seat's turn, and the others follow different ones.
        """
        log, last = self._replica.log, self._replica.last_own_step
        if not (log and last and isinstance(entry := last[1].entry, TakeOver)):
            return -inf
        if entry.member == signer_of(last):  # An imported seat has only got its key.
            return -inf
        mark = log.state_after(last[0]).mark
        if mark != self._taken_over[0]:
            self._taken_over = mark, self._health.at
        peers = (self._exchange.peers[member] for member in self._exchange.contacts)
        unaware = (
            peer
            for peer in peers
            if not (peer.status and peer.status.head >= mark and log.has(peer.status.head))
        )
        silent_at = max((peer.silent_at for peer in unaware), default=-inf)
        return min(silent_at, self._taken_over[1] + _TAKE_OVER_SECONDS)

    @property
    def _caught_up_at(self) -> float:
        """When we have heard the others and read the mailbox, or have waited long enough."""
        replica, health, exchange = self._replica, self._health, self._exchange
        if not replica.keys.private_key:
            return -inf
        if self.room_is_missing:
            return -inf if self._mail.is_read else inf
        if not health.in_room:
            return inf if replica.others else -inf
        settled_at = health.present[replica.keys.member] + _SETTLE_SECONDS
        if health.at < settled_at and self._mail.is_read:
            peers = (exchange.peers[member] for member in exchange.contacts)
            if all(peer.status and not peer.fetch(replica.log) for peer in peers):
                return -inf
        return settled_at

    @property
    def may_have_moved(self) -> bool:
        """Whether our hand-over link may have been used while we were out of the room."""
        replica = self._replica
        if not replica.has_offered_seat:
            return False
        return min(map(self._health.missed, (replica.keys.member, *replica.others))) > BRIEF_SECONDS
