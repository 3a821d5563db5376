"""This page's copy of the log. It signs our entries, and takes on what others have added."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from parlor_client.platforms.interface import Crypto
from parlor_client.table.log import signatures
from parlor_client.table.log.commitments import digest
from parlor_client.table.log.duties import Duty
from parlor_client.table.log.entries import (
    Admit,
    Answer,
    Audit,
    CardMove,
    Entry,
    FairStep,
    HandOver,
    Leave,
    Move,
    Next,
    Open,
    Rekey,
    Remove,
    Rename,
    Resign,
    Seal,
    Seen,
    Swap,
    Switch,
    TakeOver,
    Timeout,
    Touch,
    TurnUp,
    Undo,
)
from parlor_client.table.log.log import Log, Step
from parlor_client.table.log.marks import Mark
from parlor_client.table.log.occupants import PAGELESS
from parlor_client.table.log.rules import takes_own_seat
from parlor_client.table.log.state import State
from parlor_client.table.sync.notices import Notice
from parlor_client.table.sync.traces import Traces
from parlor_client.table.wire.entries import check_readable
from parlor_client.words import say


class SeatKeys(NamedTuple):
    member: str
    private_key: str = ""
    """A table on one device needs none."""
    heir_key: str = ""
    """From a hand-over link: what gives the key with which this device takes the seat over."""
    program: bool = False
    """They are in no lasting storage."""
    imported: bool = False
    """The seat is from a release that had no keys, so the log may not have ours yet."""
    company: tuple[str, ...] = ()
    """Who had the seats when we last saved. They are asked for a log that is lost."""


class Replica:
    def __init__(self, crypto: Crypto, keys: SeatKeys, log: Log | None, traces: Traces) -> None:
        self._crypto, self.keys, self.log, self.traces = crypto, keys, log, traces
        self.public_key = keys.private_key and crypto.public_key(keys.private_key)
        self._heirs: dict[str, str] = {}
        self.unsent: Mark | None = None
        """The place after which there are entries of ours that we have yet to send."""
        self.news: list[Notice] = []
        self.has_left = False
        self._seat: tuple[Log | None, int | None] = None, None
        self._last_own: tuple[Log | None, Step | None] = None, None
        self._give_key_to_imported_seat()

    @property
    def state(self) -> State | None:
        return self.log.state if self.log else None

    @property
    def others(self) -> list[str]:
        """The other people who have a seat."""
        people = self.log.state.people.values() if self.log else ()
        return [member for member in people if member != self.keys.member]

    @property
    def seat(self) -> int | None:
        if self._seat[0] is not self.log:  # It is asked for dozens of times in each event.
            self._seat = self.log, self.seat_in(self.log.state) if self.log else None
        return self._seat[1]

    @property
    def last_own_step(self) -> Step | None:
        """Our seat's latest, from whichever device."""
        if self._last_own[0] is not (log := self.log):
            steps = log.steps_back() if log and self.seat is not None else ()
            self._last_own = log, next((step for step in steps if step[1].by == self.seat), None)
        return self._last_own[1]

    def seat_in(self, state: State) -> int | None:
        seat = state.seat_of(self.keys.member)
        who = None if seat is None else state.seats[seat]
        is_ours = who and (who.public_key == self.public_key or self._is_keyless(who.public_key))
        return seat if is_ours else None

    @property
    def has_offered_seat(self) -> bool:
        """Whether a hand-over link for our seat is open."""
        state, seat = self.state, self.seat
        return bool(state and seat is not None and (who := state.seats[seat]) and who.heir)

    @property
    def offered_seat(self) -> int | None:
        """The one that our hand-over link opens, until that is used or withdrawn."""
        for seat, who in enumerate(self.log.state.seats if self.log and self.keys.heir_key else ()):
            if who and who.heir and who.member not in self._heirs:
                private_key = heir_key_for(self.keys.heir_key, who.member)
                self._heirs[who.member] = self._crypto.public_key(private_key)
            if who and who.heir and who.heir == self._heirs[who.member]:
                return seat
        return None

    def append(self, entry: Entry) -> None:
        """Raises a `ValueError` for the player, and then nothing has changed."""
        log, is_heir = self.log, isinstance(entry, TakeOver) and self.seat is None
        by = entry.seat if is_heir or takes_own_seat(entry) else self.seat
        if not log or by is None:
            raise ValueError(say("You have no seat at this table yet."))
        key = self.keys.private_key
        if is_heir:
            key = heir_key_for(self.keys.heir_key, log.state.member_at(by))
        signed = signatures.sign(self._crypto, key, log.state, entry, by)
        longer = log.extend([signed])  # First, since the rules word their refusals for players.
        check_readable(signed)
        self.log = longer.trimmed()
        self.unsent = self.unsent or log.head
        self.has_left |= isinstance(entry, Leave)
        self.traces = self.traces.with_ours(self.log) if self.public_key else self.traces

    def take_over(self, seat: int) -> None:
        self.append(TakeOver(seat, self.keys.member, self.public_key))

    def check(self, steps: list[Step]) -> None:
        signatures.check(self._crypto, steps)
        for state, (entry, _, _) in steps:
            if isinstance(entry, CardMove | TurnUp | Audit):
                # Imported here, as a game with no cards does without it.
                from parlor_client.table.fair.audit import check_claim

                check_claim(self._crypto, state.progress, entry)

    def adopt(self, theirs: Log, shared: int | None) -> None:
        """Goes on with a log that is the same as ours up to `shared`.

        Raises a `ValueError` if a signature or a card is false, and then nothing has changed.
        """
        ours, dropped = self.log, list[Step]()
        if ours and shared == ours.head.length:
            self.check(theirs.steps(shared))
            theirs = ours.followed_by(theirs)
        else:
            self.check(theirs.steps())
            steps = ours.steps(shared) if ours and shared is not None else []
            dropped = [step for step in steps if step[1].by == self.seat_in(step[0])]
        self.log = theirs.trimmed()
        if self.unsent and not self.log.has(self.unsent):
            self.unsent = None
        is_added = ours and shared == ours.head.length and self.traces.last_signatures
        self._leave_traces(self.log, shared if is_added else None)
        self._give_key_to_imported_seat()
        added = theirs.steps(shared or 0) if dropped else []
        kept = [signed.entry for state, signed in added if signed.by == self.seat_in(state)]
        for then, (entry, _, _) in dropped:
            if entry not in kept and not _is_automatic(entry, then):
                self._make_again(entry, then)

    def restore(self, theirs: Log) -> bool:
        """Puts our lost log together from another's and our traces, if that can be done."""
        with suppress(ValueError):
            if log := self.traces.recall(theirs):
                self.check(log.steps())
                self.log, self.unsent = log.trimmed(), self.traces.floor
        return bool(self.log)

    def _leave_traces(self, log: Log, since: int | None) -> None:
        """`since` is the length up to which the traces are right already."""
        traces = Traces() if since is None else self.traces
        others = [step for step in log.steps(since or 0) if step[1].by != self.seat_in(step[0])]
        floor = log.state_after(others[-1][0]).mark if others else traces.floor or log.base.mark
        self.traces = traces.with_others(others, floor).with_ours(log)

    def _make_again(self, entry: Entry, then: State) -> None:
        assert self.log
        if isinstance(entry, Rekey) and self.log.state.access.key != then.access.key:
            # Another seat has put somebody out at the same time, who must not get our key either.
            admitted = set(entry.admitted).intersection(self.log.state.still_admitted)
            # They may have seen the one that we first chose.
            key = digest("rekey", self.keys.private_key, entry.key)[:32]
            entry = replace(entry, key=key, admitted=tuple(sorted(admitted)))
        if _means_the_same(entry, then, self.log.state):
            with suppress(ValueError):
                self.append(entry)
                return
        notice = Notice.TAKEN_BACK if isinstance(entry, Move | Seal) else Notice.TOO_LATE
        self.news += [notice] * (notice not in self.news)

    def _is_keyless(self, public_key: str) -> bool:
        return self.keys.imported and not public_key

    def _give_key_to_imported_seat(self) -> None:
        if self.log and (seat := self.seat) is not None:
            who = self.log.state.seats[seat]
            if who and who.public_key != self.public_key:
                self.take_over(seat)


def heir_key_for(link_key: str, member: str) -> str:
    """It fits only that member's seat, or another seat could copy it and be taken over instead."""
    return digest("heir", link_key, member)


def _is_automatic(entry: Entry, then: State) -> bool:
    """Whether the page makes it again by itself, if it is still called for."""
    if isinstance(entry, Admit):
        return entry.member not in PAGELESS
    if isinstance(entry, Rekey):
        return bool(then.banished) or not then.access.key
    if isinstance(entry, Move | Seal) and then.duties[entry.seat] is Duty.FORCED_MOVE:
        return True
    if isinstance(entry, Open) and not then.progress.opening:
        return False  # It was handed in, and has to come before the resignation.
    is_housekeeping = isinstance(
        entry, FairStep | Timeout | Touch | Rename | TakeOver | Seen | Next | Leave
    )
    return is_housekeeping or then.member_at(entry.seat) in PAGELESS


def _means_the_same(entry: Entry, then: State, now: State) -> bool:
    """Whether the player who made this entry in one state would stand by it in the other."""
    if isinstance(entry, HandOver | Rekey):
        return True
    if then.opening != now.opening or then.member_at(entry.seat) != now.member_at(entry.seat):
        return False
    match entry:
        case Resign() | Open():
            return True
        case Switch(_, setup):
            return now.wish in (then.wish, setup)
        case Swap():
            return then.seats == now.seats
        case Answer() if (then.request, then.asks) != (now.request, now.asks):
            return False
        case Answer(seat, agreed):  # A take-back would have lapsed with a move. Others stand.
            return not agreed or seat in now.answering
        case Seal(seat) | Undo(seat):
            places = [state.progress.place_of(state.player_of(seat) or 0) for state in (then, now)]
            same_players = (then.order, then.progress.gone) == (now.order, now.progress.gone)
            return same_players and places[0] == places[1]
        case Remove(_, against) if then.seats[against] != now.seats[against]:
            return False
    return (then.moves, then.order, then.progress.gone) == (now.moves, now.order, now.progress.gone)
