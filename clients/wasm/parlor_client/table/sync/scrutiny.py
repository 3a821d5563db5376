"""Whether to go on with another page's log.

The rules and the signatures are the same for every reader. But two kinds of entry rest on what
their maker says that it saw: that time has run out, and that somebody is away. A page that was in
the room at the time checks those against what it saw itself.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from parlor_client.table.clocks.connection_health import ConnectionHealth
from parlor_client.table.log import forks
from parlor_client.table.log.commitments import share_of
from parlor_client.table.log.entries import Admit, Open, Remove, TakeOver, Timeout
from parlor_client.table.log.log import Log, Step
from parlor_client.table.log.marks import Mark
from parlor_client.table.log.rules import takes_own_seat
from parlor_client.table.log.signatures import key_for, signer_of
from parlor_client.table.log.state import State
from parlor_client.table.sync import ties
from parlor_client.table.sync.notices import Fault
from parlor_client.table.sync.peers import Peer
from parlor_client.table.sync.replica import Replica
from parlor_protocol.limits import SILENT_AFTER

if TYPE_CHECKING:
    from parlor_client.table.clocks.timekeeper import Timekeeper


class Scrutiny(NamedTuple):
    replica: Replica
    health: ConnectionHealth
    timekeeper: "Timekeeper | None"
    peers: Mapping[str, Peer]
    sender_is_admitted: bool

    def objection(self, sender: str, theirs: Log, shared: int | None) -> Fault | None:
        ours, me = self.replica.log, self.replica.keys.member
        states = theirs.states[max((shared or 0) - theirs.base.after.length, 0) :]
        if any(_key_of(me, state) not in (None, "", self.replica.public_key) for state in states):
            return Fault.DIFFERS  # What somebody else plays under our id is not our game.
        if not ours:
            return self._to_first_log(theirs)
        if shared is None:
            return self._to_unrelated_log(sender, ours, theirs)
        if shared < ours.head.length and (fault := self._to_fork(sender, ours, theirs, shared)):
            return fault
        objections = (self._to_entry(step, ours, shared) for step in theirs.steps(shared))
        return next(filter(None, objections), None)

    def _to_first_log(self, theirs: Log) -> Fault | None:
        floor = self.replica.traces.floor
        if not floor or theirs.has(floor):
            return None
        is_later = theirs.base.after.length > floor.length
        if is_later and any(self._is_ours(step) for step in theirs.steps()):
            return None  # Our own signature vouches for it.
        told = (peer.status for who, peer in self.peers.items() if who in theirs.state.members)
        is_held_twice = sum(bool(status and status.head == theirs.head) for status in told) > 1
        if is_held_twice and self._has_seat_in(theirs):
            return None  # What we last saw has since lost a race among the others.
        return Fault.DIFFERS if self._has_seat_in(theirs) else Fault.LEFT_BEHIND

    def _to_unrelated_log(self, sender: str, ours: Log, theirs: Log) -> Fault | None:
        member, state = self.replica.keys.member, ours.state
        has_stake = any(member in each.members for each in (ours.states[0], state))
        if not (has_stake or any(score.member == member for score in state.earlier_scores)):
            is_held = any(ours.has(head) for head in self._heads_of_seats(ours))
            # A seat that was alone and lost its log has begun a new and shorter one.
            is_later = theirs.head.length > ours.head.length or sender in state.members
            return None if is_later and not is_held else Fault.DIFFERS
        # The only other player has removed us, lost the log and begun a new one.
        has_begun_anew = self.replica.others == [sender] and not theirs.base.after.length
        if has_begun_anew and not self._has_seat_in(theirs) and _key_of(sender, state):
            return Fault.LEFT_BEHIND
        if _extent(theirs) < _extent(ours):
            return Fault.EARLIER_IMPORT if _key_of(sender, state) == "" else Fault.DIFFERS
        if not self._has_seat_in(theirs):
            return Fault.LEFT_BEHIND
        is_alone_with_key = sum(bool(who and who.public_key) for who in state.seats) == 1
        return (
            Fault.OTHER_IMPORT
            if self.replica.keys.imported and is_alone_with_key
            else Fault.DIFFERS
        )

    def _to_fork(self, sender: str, ours: Log, theirs: Log, shared: int) -> Fault | None:
        fork = ours.state_at(shared)
        assert fork
        our_branch, their_branch = forks.Branch.of(ours, fork), forks.Branch.of(theirs, fork)
        # Or one who was put out for good could bring the old key back.
        guards_key = our_branch.rekeyers and not self.sender_is_admitted
        if guards_key or self._would_expose_cards(ours, theirs, shared):
            return Fault.DIFFERS
        is_stranded = self._is_stranded(sender, ours, our_branch)
        if forks.beats(our_branch, their_branch) and not is_stranded:
            return Fault.DIFFERS
        if forks.beats(their_branch, our_branch):
            return None
        me, seat = self.replica.keys.member, self.replica.seat
        if their_branch.would_undo(our_branch) and seat is not None:
            return Fault.DIFFERS if self._has_seat_in(theirs) else Fault.LEFT_BEHIND
        seated = {*ours.state.members, *theirs.state.members}
        if better := ties.after_change_of_device(me, sender, seated, our_branch, their_branch):
            return None if better is their_branch else Fault.DIFFERS
        from_seat = self._is_witness(sender, ours, our_branch)
        yields = ties.yields(me, ours, theirs, shared, from_seat, self._heads_of_seats(ours))
        return None if yields else Fault.DIFFERS

    def _is_witness(self, sender: str, ours: Log, branch: forks.Branch) -> bool:
        """Whether the sender speaks for another seat. Another device of our own does not."""
        at_fork = branch.fork.seat_of(sender)
        if self.replica.seat is not None:
            return at_fork not in (None, self.replica.seat)
        # A spectator has nothing of its own to go by, so it goes only by pages that play now.
        is_here = sender in self.peers and self.peers[sender].status
        has_seat = at_fork is not None or sender in ours.state.members
        return bool(is_here) and has_seat and sender not in branch.first_ids.values()

    def _is_stranded(self, sender: str, ours: Log, branch: forks.Branch) -> bool:
        """Whether we only watch, and all who made our branch are gone. No seat may ever get it.

        Those who are merely away count as gone only on the word of another seat.
        """
        me, seated = self.replica.keys.member, ours.state.members
        makers = {who for who in seated if branch.first_ids.get(who, who) in branch.signers}
        are_away = sender in seated and makers.isdisjoint({me, *self.health.present})
        return me not in branch.fork.members and (not makers or are_away)

    def _would_expose_cards(self, ours: Log, theirs: Log, shared: int) -> bool:
        """Whether we would play on with a hand that we have opened for its audit.

        An honest resignation or challenge that has lost a race is made again. If it was ours, we
        can go along at once, and otherwise when that has happened.
        """
        progress = theirs.state.progress
        if not progress.deck or progress.opening:
            return False
        steps = ours.steps(shared)
        if all(self._is_ours(step) for step in steps if not step[0].progress.opening):
            return False
        shut = {who.lock for who in progress.deck.keyholders if not who.key}
        opened = (step for step in steps if step[0].progress.opening)
        entries = (step[1].entry for step in opened if self._is_ours(step))
        return any(isinstance(each, Open) and share_of(each.key) in shut for each in entries)

    def _heads_of_seats(self, log: Log) -> list[Mark]:
        told = (peer.status for who, peer in self.peers.items() if who in log.state.members)
        return [status.head for status in told if status]

    def _has_missed(self, signer: str, ours: Log) -> bool:
        """A signer that is new to us has come through one of the seats that we know."""
        known = {*ours.state.people.values()} - {self.replica.keys.member}
        return all(map(self.health.missed, {signer} if signer in known or not known else known))

    def _to_entry(self, step: Step, ours: Log, shared: int) -> Fault | None:
        state, (entry, by, _) = step
        signer, health = state.seats[by], self.health
        if signer and not signer.public_key and not takes_own_seat(entry):
            return self._to_imported_entry(step, ours, shared)
        match entry:
            case Timeout(_, against) if against != by and self.replica.seat is not None:
                keeper = self.timekeeper
                is_possible = (
                    keeper.admits(state, entry) if keeper else health.missed(state.member_at(by))
                )
                is_ours_too = any(_is_timeout_of(against, state, s) for s in ours.steps(shared))
                return None if is_possible or is_ours_too else Fault.CLOCK
            case Admit(_, to) if health.present_for(state.member_at(to)) > SILENT_AFTER:
                return None if self._has_missed(signer_of(step), ours) else Fault.DIFFERS
            case Remove(_, against, _, away) if not self._has_missed(signer_of(step), ours):
                others = (
                    state.people[seat] for seat in state.people.keys() & set(away) - {against}
                )
                # Nobody who has been here for so long can have looked absent.
                if any(health.present_for(member) > SILENT_AFTER for member in others):
                    return Fault.DIFFERS
        return None

    def _to_imported_entry(self, step: Step, ours: Log, shared: int) -> Fault | None:
        """Nothing proves these. But each page knows its own, and a relay says who sent what."""
        state, (entry, by, _) = step
        member = state.member_at(by)
        if member == self.replica.keys.member:
            if isinstance(entry, TakeOver):
                return None
            made = any(signed.entry == entry for _, signed in ours.steps(shared))
            return None if made else Fault.OTHER_IMPORT
        if isinstance(entry, TakeOver) and member in self.health.present:
            own_word = self.peers[member].log
            if not own_word or _key_of(member, own_word.state) != entry.public_key:
                return Fault.DIFFERS
        return None

    def _has_seat_in(self, log: Log) -> bool:
        return self.replica.seat_in(log.state) is not None

    def _is_ours(self, step: Step) -> bool:
        return key_for(*step) == self.replica.public_key


def _is_timeout_of(seat: int, state: State, step: Step) -> bool:
    """At the same moment of the game. Our watch forgets a turn once we hold its timeout."""
    then, (entry, _, _) = step
    is_same = (then.opening, then.moves, then.seats) == (state.opening, state.moves, state.seats)
    return isinstance(entry, Timeout) and entry.against == seat and is_same


def _extent(log: Log) -> tuple[int, int]:
    """An import may add entries, so the game counts before the length."""
    return log.state.opening.after.length, log.head.length


def _key_of(member: str, state: State) -> str | None:
    return next((who.public_key for who in state.seats if who and who.member == member), None)
