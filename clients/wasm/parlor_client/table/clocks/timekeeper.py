"""Times a page's own seats, and checks what the others report. See docs/clocks.md.

For each seat, it adds up the time that it has seen that seat use in this game. The log has what the
seat has reported. The difference is the turn in progress, plus whatever the seat has kept quiet.
"""

from math import inf

from parlor_client.table.clocks.connection_health import TICK, ConnectionHealth, Elapsed
from parlor_client.table.clocks.saved_time import UNKNOWN_MS, SavedTime
from parlor_client.table.log.duties import Duty
from parlor_client.table.log.entries import Timeout
from parlor_client.table.log.occupants import COMPUTERS, NEIGHBOURS
from parlor_client.table.log.state import State
from parlor_client.table.log.time_left import TimeLeft
from parlor_protocol.limits import SILENT_AFTER

LAG = 1.0
"""Seconds of each turn that are put down to the network."""
ALLOWANCE = 5.0
"""Seconds past the end of its time for which we still wait for a seat's move."""
RELOAD = 10.0
"""A page that has missed more than this cannot know that an absent player has not moved."""
_COMPUTER_MOVE_MS = 600
_AS_GOOD_AS_OUT = 0.002
"""Seconds. A timer for less might never move the time on."""


class Timekeeper:
    def __init__(
        self, me: str, health: ConnectionHealth, state: State, saved: SavedTime | None
    ) -> None:
        self._me, self._health, self._state = me, health, state
        self._seen = [spent / 1000 for spent in self._clocks.spent]
        self._unnoticed = inf
        """Seconds for which the others may have waited for us without our knowing."""
        self._spared = 0.0
        """Of that, what they have told us of and we have not taken off our clock."""
        self._running: set[int] = set()
        if saved and saved.game == state.opening.mark.digest:
            self._resume(saved)

    @property
    def saved(self) -> SavedTime:
        state, health = self._state, self._health
        missed = (health.missed(state.member_at(seat)) for seat in range(len(state.seats)))
        running = (seat for seat in state.timed if self._is_ours(seat) and self._others)
        game, unnoticed = state.opening.mark.digest, _ms(self._unnoticed)
        return SavedTime(
            game, health.date, self.readings, (*map(_ms, missed),), unnoticed, (*running,)
        )

    @property
    def readings(self) -> tuple[int, ...]:
        return tuple(map(_ms, self._seen))

    @property
    def wake_at(self) -> float:
        ends = (self._left(seat) for seat in self._running if self._is_ours(seat))
        ticks = self._running or self._others
        soonest = min([TICK, *(end for end in ends if end > _AS_GOOD_AS_OUT)])
        return self._health.at + soonest if ticks else inf

    def remaining(self, seat: int, now: float) -> tuple[float, bool]:
        """The seconds that a seat has left of its limit, and whether they are running."""
        runs = seat in self._running
        return max(self._left(seat) - runs * (now - self._health.at), 0), runs

    def spent(self, seat: int) -> int:
        """What to report with a move of ours."""
        if not (self._clocks.started and seat in self._state.timed):
            return 0
        if self._state.member_at(seat) in COMPUTERS:  # A slow device does not think any better.
            return min(_COMPUTER_MOVE_MS, self._clocks.left[seat] - 1)
        return max(_ms(self._seen[seat]) - self._clocks.spent[seat], 0)

    def advance(self, elapsed: Elapsed) -> None:
        witnessed = max(elapsed.seconds - elapsed.missed, 0)
        self._unnoticed += elapsed.missed
        if not any(self._health.missed(self._state.people[seat]) for seat in self._others):
            # They have had their chance to say.
            self._unnoticed = min(self._unnoticed, self._spared)
        for seat in self._running:
            is_thinking = self._is_ours(seat) and (self._others or elapsed.seconds < 2.5 * TICK)
            self._seen[seat] += elapsed.seconds if is_thinking else witnessed
        # We cannot tell that their time runs, but another page may, and its claim must then stand.
        for seat in self._others.intersection(self._state.timed) - self._running:
            if (missed := self._health.missed(member := self._state.people[seat])) > RELOAD:
                self._health.set_missed(member, missed + witnessed)

    def forgive_outage(self) -> None:
        """It may have begun this long before we were told."""
        for seat in self._others:
            self._seen[seat] = max(self._seen[seat] - SILENT_AFTER, self._clocks.spent[seat] / 1000)

    def follow(self, state: State, paused: bool) -> None:
        """Takes the latest state, and decides whose time runs from now on."""
        before, self._state = self._state, state
        is_new = before.opening != state.opening
        clocks, earlier = self._clocks, before.clocks
        assert earlier
        self._seen = [0.0] * len(state.seats) if is_new else self._seen
        ours = state.seat_of(self._me)
        if not (is_new or earlier.started) and ours in state.moved - before.moved:
            self._unnoticed = 0  # Until our first move, nobody's wait comes off our clock.
        for old, new in zip(before.seats, state.seats, strict=False):
            if old and new and old.member != new.member and old.touched:  # Another device.
                self._health.set_missed(new.member, self._health.missed(old.member))
        for seat in range(len(state.seats)):
            turns = 0 if is_new else max(clocks.turns[seat] - earlier.turns[seat], 0)
            # Before the clocks start, each turn has a limit of its own.
            is_fresh = not (earlier.started or is_new) and (turns or seat not in before.timed)
            seen = 0 if is_fresh else self._seen[seat] - LAG * turns * (not self._is_ours(seat))
            self._seen[seat] = max(seen, clocks.spent[seat] / 1000)
        self._running = {seat for seat in state.timed if self._runs(seat, paused)}

    def hear(self, sender: str, readings: tuple[int, ...]) -> None:
        """Another page is believed about its own seat, and about ours as far as we were away."""
        state = self._state
        theirs, ours = state.seat_of(sender), state.seat_of(self._me)
        if theirs is None or len(readings) != len(state.seats):
            return
        # A spectator may have come in the middle of the turn.
        if (ours is None or self._health.missed(sender)) and theirs in state.timed:
            self._seen[theirs] = max(self._seen[theirs], readings[theirs] / 1000)
        if ours is None:
            return
        # After a breakdown, the others may not know yet that it was none of our doing.
        spared = ALLOWANCE if self._health.has_broken_down else LAG
        owed = min(max(readings[ours] / 1000 - self._seen[ours], 0), self._unnoticed)
        self._seen[ours] += max(owed - spared, 0)
        self._unnoticed -= max(owed - spared, 0)
        self._spared = min(owed, spared)

    @property
    def overdue(self) -> list[str]:
        """The others whose time is up by our watch, allowance and all."""
        late = (seat for seat in self._running & self._others if self._left(seat) < -ALLOWANCE)
        return [self._state.people[seat] for seat in sorted(late)]

    def due(self) -> int | None:
        """A seat of ours whose time has run out, or another's that has not been heard from.

        A frozen page might wake, find that we have gone, and claim the game itself. So we wait
        until it has been away for longer than it could claim after.
        """
        for seat in self._running:
            if self._is_ours(seat) and self._left(seat) <= _AS_GOOD_AS_OUT:
                return seat
        for member in self.overdue:
            theirs = self._state.seat_of(member) or 0
            is_mute = self._left(theirs) < -(SILENT_AFTER + RELOAD)
            if is_mute or self._health.at > self._health.absent_since(member) + RELOAD:
                return theirs
        return None

    def admits(self, state: State, timeout: Timeout) -> bool:
        """Whether that seat's time may truly have run out, at this place in somebody's log."""
        seat, clocks, member = timeout.against, state.clocks, state.member_at(timeout.against)
        if not clocks or member in COMPUTERS:
            return False
        seen = self._seen[seat] if state.opening == self._state.opening else 0
        unnoticed = self._unnoticed if member == self._me else self._health.missed(member)
        unreported = max(seen - clocks.spent[seat] / 1000, 0)
        return unreported + unnoticed >= clocks.limit(seat) / 1000 - 0.01

    @property
    def _clocks(self) -> TimeLeft:
        assert self._state.clocks
        return self._state.clocks

    @property
    def _others(self) -> set[int]:
        return {seat for seat, member in self._state.people.items() if member != self._me}

    def _is_ours(self, seat: int) -> bool:
        return self._state.member_at(seat) in (self._me, *NEIGHBOURS)

    def _left(self, seat: int) -> float:
        return (self._clocks.limit(seat) + self._clocks.spent[seat]) / 1000 - self._seen[seat]

    def _runs(self, seat: int, paused: bool) -> bool:
        state, health = self._state, self._health
        member, decides = state.member_at(seat), state.duties[seat] in (Duty.MOVE, Duty.CHOOSE)
        if not self._others:  # Nobody is kept waiting, so the game can be put aside.
            return self._is_ours(seat) and decides and self._clocks.started and not paused
        if not health.in_room or member in COMPUTERS:
            return False
        if member not in health.present:
            # After a break of our own, the others may be on their way back too.
            may_be_coming = health.has_broken_down and health.present_for(self._me) < RELOAD
            return health.missed(member) <= RELOAD and not may_be_coming
        # Pages take the steps of a roll one after another.
        first = next(each for each in state.timed if state.member_at(each) in health.present)
        return decides or (seat == first and member != self._me)

    def _resume(self, saved: SavedTime) -> None:
        gap = (self._health.date - saved.epoch_ms) / 1000
        away = gap + TICK if gap >= 0 else inf  # The date has been put back.
        self._unnoticed = saved.unnoticed / 1000 + away
        for seat, (seen, missed) in enumerate(zip(saved.seen, saved.missed, strict=False)):
            if seat < len(self._seen):
                self._seen[seat] = seen / 1000 + max(gap, 0) * (seat in saved.running)
                self._health.set_missed(self._state.member_at(seat), missed / 1000 + away)
        if self._state.seat_of(self._me) in saved.running:
            self._unnoticed -= max(gap, 0)  # That time is on our clock already.


def _ms(seconds: float) -> int:
    return round(min(1000 * seconds, UNKNOWN_MS))
