"""The entries that a page makes without being told.

Each is worked out from the state, so one that has lost a race is simply made again.
"""

from collections import deque
from collections.abc import Callable, Iterable
from math import inf

from parlor_client.table.clocks.connection_health import ConnectionHealth
from parlor_client.table.fair.secrets import Secrets
from parlor_client.table.log import rules
from parlor_client.table.log.duties import Duty
from parlor_client.table.log.entries import (
    Entry,
    Leave,
    Next,
    Rekey,
    Remove,
    Rename,
    Seen,
    TakeOver,
    Touch,
)
from parlor_client.table.log.occupants import PAGELESS
from parlor_client.table.log.state import State
from parlor_client.table.sync.hosting import Hosting
from parlor_client.table.sync.replica import Replica

_RENAME_SECONDS = 1.0
"""A name is typed letter by letter, and the log need not have each."""
PROGRAM_SECONDS = 30.0
"""A program that has been away for so long has ended, and its seat with it."""


class Housekeeping:
    def __init__(
        self,
        replica: Replica,
        secrets: Secrets,
        hosting: Hosting,
        health: ConnectionHealth,
        name: str,
        rekey: Callable[[int], Rekey],
    ) -> None:
        self._replica, self._secrets = replica, secrets
        self._hosting, self._health = hosting, health
        self.name, self._new_key = name, rekey
        self.leaving = self.touched = False
        self.left: frozenset[str] = frozenset()
        """Those who have told the relay that they have gone for good."""
        self.programs: set[str] = set()
        self._renamed_at = -inf

    @property
    def moments(self) -> tuple[float, ...]:
        """At which an entry may fall due."""
        if not (log := self._replica.log) or self._replica.seat is None:
            return ()
        hosting = self._hosting
        renames_at = self._renamed_at + _RENAME_SECONDS
        ends = map(self._ended_at, self.programs)
        return hosting.steps_at(log.state), hosting.next_game_at(log.state), renames_at, *ends

    def away(self, state: State) -> tuple[int, ...]:
        absent = (
            seat for seat, member in state.people.items() if member not in self._health.present
        )
        return tuple(seat for seat in absent if seat != self._replica.seat)

    def hand_in(self, state: State, seat: int) -> Entry | None:
        """One of the keys that the others need to play a hand of cards on without this seat."""
        return self._secrets.next_opening(state, seat) if state.progress.deck else None

    def do_next(self) -> bool:
        """Makes one entry, if one is due."""
        replica, log, seat = self._replica, self._replica.log, self._replica.seat
        if not log:
            return False
        state = log.state
        if seat is None:
            offered = replica.offered_seat if self._health.in_room else None
            entry = TakeOver(offered or 0, replica.keys.member, replica.public_key)
            return offered is not None and self._make(state, [entry])
        about_us = self._rekey, self._leave, self._touch, self._challenge, self._fair_step
        makers = *about_us, self._rename, self._free_seat, self._next_game
        return self._make(state, (make(state, seat) for make in makers))

    def _make(self, state: State, entries: Iterable[Entry | None]) -> bool:
        """The first that the rules allow."""
        if entry := next((each for each in entries if each and rules.allows(state, each)), None):
            self._replica.append(entry)
        return bool(entry)

    def _rekey(self, state: State, seat: int) -> Entry | None:
        lacks_key = self._replica.public_key and not state.access.key
        return self._new_key(seat) if state.banished or lacks_key else None

    def _touch(self, state: State, seat: int) -> Entry | None:
        return Touch(seat) if self.touched and not state.has_touched(seat) else None

    def _leave(self, state: State, seat: int) -> Entry | None:
        return (self.hand_in(state, seat) or Leave(seat)) if self.leaving else None

    def _challenge(self, state: State, seat: int) -> Entry | None:
        if not state.progress.deck or state.progress.opening:
            return None
        seats = seat, *self._acting_for(state, seat)
        return next(
            filter(None, (self._secrets.challenge_due(state, each) for each in seats)), None
        )

    def _fair_step(self, state: State, seat: int) -> Entry | None:
        # A step that goes out with an entry of ours cannot collide, as nobody has seen that yet.
        is_our_turn = self._health.at >= self._hosting.steps_at(state) or self._replica.unsent
        for each in self._acting_for(state, seat):
            # An audit is long, so all pages begin theirs at once.
            if not (is_our_turn or state.duties[each] is Duty.AUDIT):
                continue
            step = self._secrets.step_due(state, each)
            if self._hosting.hidden and (work := self._secrets.work(state)):
                deque(work, 0)  # A hidden tab has no frames to keep up, and gets few timers.
                step = self._secrets.step_due(state, each)
            if is_our_turn and step and rules.allows(state, step):
                return step
        return None

    def _acting_for(self, state: State, seat: int) -> list[int]:
        """Of the seats that the game waits for, those that this page plays."""
        hosts = self._health.at >= self._hosting.hosts_at
        return [s for s in state.duties if s == seat or (hosts and state.member_at(s) in PAGELESS)]

    def _rename(self, state: State, seat: int) -> Entry | None:
        who = state.seats[seat]
        if not who or who.name == self.name or self._health.at < self._renamed_at + _RENAME_SECONDS:
            return None
        self._renamed_at = self._health.at
        return Rename(seat, self.name)

    def _free_seat(self, state: State, seat: int) -> Entry | None:
        """For somebody who has gone for good, and whose `Leave` we have not got."""
        for gone in self.away(state) if self._health.in_room else ():
            member = state.people[gone]
            if member in self.left or self._health.at >= self._ended_at(member):
                vote = Remove(seat, gone, away=self.away(state))
                has_voted = any(each[:3] == (seat, gone, True) for each in state.votes)
                is_new = not has_voted or not rules.allows(state, vote)
                if is_new or rules.after(state, vote, seat).member_at(gone) != member:
                    return vote
        return None

    def _ended_at(self, member: str) -> float:
        is_missing = member in self.programs and member not in self._health.present
        return self._health.absent_since(member) + PROGRAM_SECONDS if is_missing else inf

    def _next_game(self, state: State, seat: int) -> Entry | None:
        if self._health.at >= self._hosting.next_game_at(state):
            return Next(seat)
        return Seen(seat) if self._health.at >= self._hosting.seen_at(state) else None
