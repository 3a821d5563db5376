"""Decides when a seat's log goes into the room's mailbox, and when to look for the others' there.

While all are here and answer, nothing is posted or collected. The mailbox is a convenience and not
the record: a letter is judged as any other page's log is, and one that is lost is written again.
"""

from collections.abc import Mapping
from enum import Enum, auto
from math import inf
from typing import NamedTuple

from parlor_client.table.clocks.connection_health import ConnectionHealth
from parlor_client.table.log.log import Log
from parlor_client.table.log.marks import Mark
from parlor_client.table.privacy.letters import Letters, overflow_token
from parlor_client.table.sync.exchange import Exchange
from parlor_client.table.sync.replica import Replica
from parlor_client.table.wire.messages import Status

_POST_SECONDS, _RETRY_SECONDS, _COLLECT_SECONDS = 1.0, 10.0, 2.0


class Delivery(Enum):
    """How far our latest entry has got."""

    DELIVERED = auto()
    KEPT = auto()
    """The mailbox has it for those who are away."""
    ON_DEVICE = auto()
    TOO_LONG = auto()
    """For a letter. It is delivered when the others are here."""


class Posting(NamedTuple):
    letter: bytes
    number: int
    notify: tuple[str, ...]
    overflow: str | None


class Mail:
    def __init__(
        self, replica: Replica, exchange: Exchange, health: ConnectionHealth, letters: Letters
    ) -> None:
        self._replica, self._exchange, self._health = replica, exchange, health
        self.letters, self._me = letters, replica.keys.member
        self.held: dict[str, Mark] = {}
        """The last place in our log that each member is known to have. For us, our letter's."""
        self.is_subscribed: bool | None = None
        """To pushes. None until it is known whether a subscription was taken."""
        self.is_stale = True
        """Letters may have come since we last looked."""
        self.is_collecting = False
        self._collected_at = self._posted_at = -inf
        self._unconfirmed: tuple[int, Mark] | None = None
        self._number = 0
        self._too_long: Mark | None = None
        self._notified = replica.log and _turn(replica.log)
        self._offer_is_out = bool(replica.keys.heir_key)
        """Some letter may still offer a seat. Unless a later one says otherwise, it is believed."""

    def note(self, member: str, head: Mark) -> None:
        if (log := self._replica.log) and log.has(head) and member in log.state.members:
            self.held = {who: at for who, at in self.held.items() if who in log.state.members}
            self.held[member] = head
            if member == self._me:  # What came after our letter has not been notified.
                self._notified = _turn(log.until(head.length))

    def has(self, member: str, length: int) -> bool:
        """Whether that member is known to hold so much of our log."""
        log = self._replica.log
        assert log
        if (held := self.held.get(member)) and held.length >= length and log.has(held):
            return True
        later = log.steps(length) if member != self._me else ()
        return any(state.member_at(signed.by) == member for state, signed in later)

    @property
    def delivery(self) -> Delivery:
        log, last, others = self._replica.log, self._replica.last_own_step, self._replica.others
        if not (log and last):
            return Delivery.DELIVERED
        if others and all(self.has(member, last[0].mark.length + 1) for member in others):
            return Delivery.DELIVERED
        if self.has(self._me, last[0].mark.length + 1):
            return Delivery.KEPT
        return Delivery.TOO_LONG if self._too_long == log.head else Delivery.ON_DEVICE

    # Collecting.

    @property
    def is_read(self) -> bool:
        """Whether no collection is under way or due."""
        return not self.is_collecting and self.collect_at > self._health.at

    @property
    def collect_at(self) -> float:
        if not self.is_stale:
            return inf
        log, peers = self._replica.log, self._exchange.peers
        here = [member for member in self._exchange.contacts if member in peers]
        if not log:
            can_read = self._exchange.door.key(None) or self._replica.traces.floor
            may_help = (peers[member] for member in here if not peers[member].fault)
            due = max((peer.silent_at for peer in may_help), default=-inf) if can_read else inf
        elif log.state.open_seat is None and {*log.state.people.values()} <= {self._me, *here}:
            due = min((peers[member].silent_at for member in here), default=inf)
        else:
            due = -inf
        return max(due, self._collected_at + _COLLECT_SECONDS)

    def begin_collecting(self) -> None:
        self.is_stale, self.is_collecting = False, True
        self._collected_at = self._health.at

    def open(self, letters: Mapping[str, bytes]) -> list[tuple[str, Status, str]]:
        """The writer, status and key of each letter that we can read, the longest log first."""
        log = self._replica.log
        earlier = (state.access.key for state in (log.states if log else ()))
        keys = [
            *filter(None, dict.fromkeys((self._exchange.door.key(self._replica.state), *earlier)))
        ]
        opened = ((who, self.letters.read(who, letter, keys)) for who, letter in letters.items())
        readable = ((who, *each) for who, each in opened if each)
        return sorted(readable, key=lambda each: -each[1].head.length)

    def end_collecting(self, found_ours: bool | None) -> None:
        """`found_ours` is None if the mailbox could not be reached."""
        self.is_collecting = False
        if found_ours is None:
            self.is_stale, self._collected_at = True, self._health.at + _RETRY_SECONDS
        elif not found_ours and self._posted_at < self._collected_at:
            self.held.pop(self._me, None)
            self._notified = None

    # Posting.

    def post_at(self, hidden: bool) -> float:
        log, peers = self._replica.log, self._exchange.peers
        if not (log and log.state.access.key and self._health.in_room):
            return inf
        is_done = log.head in (self.held.get(self._me), self._too_long)
        if is_done or self._me not in self._exchange.owners:
            return inf
        state, seat = log.state, self._replica.seat
        due = -inf if (_offers_seat(log) or self._offer_is_out) and seat is not None else inf
        for member in state.people.values():
            if member != self._me and (seat is not None or self._replica.has_left):
                is_here, holds = member in self._health.present, self.held.get(member) == log.head
                if member in self._to_notify(log) or not (holds or (is_here and not hidden)):
                    due = -inf
                elif not holds:
                    due = min(due, peers[member].silent_at)
        is_repeat = self._unconfirmed and self._unconfirmed[1] == log.head
        return max(due, self._posted_at + (_RETRY_SECONDS if is_repeat else _POST_SECONDS))

    @property
    def overflow(self) -> str | None:
        """Once somebody has been put out, who could fill the room's own mailbox from spite."""
        state = self._replica.state
        return overflow_token(state.access.key) if state and state.access.is_new else None

    def hurry(self) -> None:
        """A tab that is being hidden may be frozen before the next letter is due."""
        self._posted_at = min(self._posted_at, self._health.at - _POST_SECONDS)

    @property
    def is_pending(self) -> bool:
        """Whether a letter is called for that the mailbox has yet to confirm."""
        return self.post_at(hidden=False) <= self._health.at + _RETRY_SECONDS

    def posting(self, status: Status) -> Posting | None:
        if not ((log := self._replica.log) and log.state.access.key):
            return None
        # Whoever takes a free seat with nobody else here has to be able to open the room.
        nonce = self._exchange.room_nonce if log.state.open_seat is not None else None
        status = Status(log.head, room_nonce=nonce, program=status.program, rules=status.rules)
        self._posted_at, self._number = self._health.at, self._number + 1
        if not (letter := self.letters.write(log, status, self._replica.public_key)):
            self._too_long = log.head
            return None
        self._unconfirmed = self._number, log.head
        self._offer_is_out |= _offers_seat(log)
        return Posting(letter, self._number, self._to_notify(log), self.overflow)

    def posted(self, number: int, kept: bool) -> None:
        if kept and self._unconfirmed and self._unconfirmed[0] == number:
            self.held[self._me], self._unconfirmed = self._unconfirmed[1], None
            log = self._replica.log
            if log and log.head == self.held[self._me]:
                self._notified, self._offer_is_out = _turn(log), _offers_seat(log)

    def _to_notify(self, log: Log) -> tuple[str, ...]:
        """Those whom an entry of ours has given something to do, and who are not looking."""
        state = log.state
        is_ours = log.entries and log.entries[-1].by == self._replica.seat
        if not is_ours or _turn(log) == self._notified:
            return ()
        seats = state.people if state.over or state.wish else state.awaiting
        members = (state.people[seat] for seat in seats if seat in state.people)
        return tuple(who for who in members if who != self._me and not self._needs_no_push(who))

    def _needs_no_push(self, member: str) -> bool:
        if member not in self._health.present:
            return False
        peer = self._exchange.peers[member]
        wants_push = peer.status and peer.status.hidden and peer.status.subscribed
        return self._health.at < peer.silent_at and not wants_push


def _offers_seat(log: Log) -> bool:
    return log.state.open_seat is not None or any(who and who.heir for who in log.state.seats)


def _turn(log: Log) -> object:
    state = log.state
    return state.opening.after, state.progress.spent, state.awaiting, state.over, state.wish
