"""Which of two logs goes on, when two pages have added different entries at one place.

That happens between honest pages, as when one player moves while another changes their name. Every
page must then pick the same log. And a cheat must not be able to undo the past by signing a late
entry for an early place.

Both follow from one rule: at each place the seats have ranks, and the seat whose turn it is ranks
first. The branch with the best signer wins. A game cannot go on without that seat's signature, so
whatever has been played is final. The rest of this file is for branches that change who is seated,
since there the game can go on without a seat.
"""

from dataclasses import dataclass, field
from math import inf

from parlor_client.table.log.entries import Admit, Answer, Play, Rekey, Remove, TakeOver, Timeout
from parlor_client.table.log.log import Log, Step
from parlor_client.table.log.occupants import COMPUTERS
from parlor_client.table.log.signatures import signer_of
from parlor_client.table.log.state import State


@dataclass
class Branch:
    """What one log holds after the fork. People go by the member id that they had at the fork."""

    fork: State
    signers: set[str] = field(default_factory=set)
    doers: set[str] = field(default_factory=set)
    """Those of them who have done more than change their device."""
    players: set[str] = field(default_factory=set)
    """Those for whom it has a move, or a step of a roll. The computer may be among them."""
    filled: set[int] = field(default_factory=set)
    """The seats that it gives to newcomers."""
    removed: set[str] = field(default_factory=set)
    timed_out: set[str] = field(default_factory=set)
    conceded: set[str] = field(default_factory=set)
    rekeyers: set[str] = field(default_factory=set)
    has_result: bool = False
    takes_back: bool = False
    """Whether it carries out a take-back that was asked for before the fork."""
    first_ids: dict[str, str] = field(default_factory=dict)
    """For each new device, the id that its seat had at the fork."""

    @classmethod
    def of(cls, log: Log, fork: State) -> "Branch":
        branch = cls(fork)
        for step in log.steps(fork.mark.length):
            branch._add(step, log.state_after(step[0]))
        return branch

    @property
    def seated(self) -> set[str]:
        """The signers who had a seat at the fork."""
        return self.signers.intersection(self.fork.people.values())

    @property
    def rank(self) -> tuple[float, ...]:
        """The lower, the better."""
        return self.rank_by(self.signers)

    def rank_by(self, signers: set[str]) -> tuple[float, ...]:
        fork = self.fork
        first = next(iter(fork.duties), fork.next_starter if fork.over else fork.order[0])
        seated = {seat for seat, member in fork.people.items() if member in signers}
        # An early consent counts as a signature, or its giver could undo what followed by moving.
        seated.update(fork.agreed if self.takes_back else ())
        # Two pages may have given one free seat to two newcomers. Then their own ranks decide.
        best = (
            min(((seat - first) % len(fork.seats) for seat in seats), default=inf)
            for seats in (seated | self.filled.intersection(fork.open_seats), seated)
        )
        if fork.member_at(first) not in COMPUTERS:
            return tuple(best)
        # Any page can sign for the computer, so only the people who answer it make its move final.
        return -len(self.players.difference(COMPUTERS)), -bool(self.players), *best

    def expels(self, other: "Branch") -> bool:
        """Whether it puts out somebody who has signed in the other."""
        return bool((self.removed | (self.timed_out - other.conceded)) & other.seated)

    def shuts_out(self, other: "Branch") -> bool:
        """Whether it changes the key, while in the other only newcomers have let themselves in."""
        return bool(self.rekeyers & self.seated) and not other.seated

    def would_undo(self, other: "Branch") -> bool:
        """Whether one seat's word on who sits where would wipe out a result of the other."""
        is_alone = len(self.seated - other.seated) < 2 and not self.timed_out & other.seated
        displaces = self.removed or (not other.seated and (self.filled or self.rekeyers))
        return other.has_result and is_alone and bool(displaces)

    def _add(self, step: Step, after: State) -> None:
        state, (entry, by, _) = step

        def person(seat: int) -> str:
            return self.first_ids.get(state.member_at(seat), state.member_at(seat))

        signer = self.first_ids.get(signer_of(step), signer_of(step))
        self.signers.add(signer)
        if not isinstance(entry, TakeOver):
            self.doers.add(signer)
        self.has_result |= after.over and not (state.over or after.called_off)
        match entry:
            case TakeOver(_, member):
                self.first_ids[member] = signer
            case Remove(_, against) if after.member_at(against) != state.member_at(against):
                self.removed.add(person(against))
            case Admit(_, to, _, public_key):
                self.removed |= {person(to)} - {""}
                self.filled |= {to} if public_key else set()
            case Answer() if len(after.moves) < len(state.moves):
                self.takes_back |= (state.request, state.asks) == (
                    self.fork.request,
                    self.fork.asks,
                )
            case Rekey() if state.access.key:
                self.rekeyers.add(signer)
            case Timeout(_, against):
                (self.conceded if against == by else self.timed_out).add(person(against))
            case _ if isinstance(entry, Play):
                self.players.add(person(entry.seat))


def beats(one: Branch, other: Branch) -> bool:
    """If neither beats the other, each has a result to keep, or a seat has signed in both."""
    if one.would_undo(other) or other.would_undo(one):
        # A removal that crosses the end of a game comes too late, unless it has been built on.
        # One who has signed in both has gone over from the one to the other.
        is_built_on = len(other.signers - one.signers) > 1
        return other.would_undo(one) and not other.has_result and not is_built_on
    if one.shuts_out(other) or other.shuts_out(one):
        return one.shuts_out(other)
    if one.expels(other) or other.expels(one):
        return _beats_in_contest(one, other)
    return one.rank < other.rank


def _beats_in_contest(one: Branch, other: Branch) -> bool:
    """An absent player must not undo their removal by returning with a move for the old place.

    Nor may one page undo what several have played, by removing them all for an old place.
    """
    ours, theirs = len(one.seated - other.seated), len(other.seated - one.seated)
    if ours != theirs or not ours:
        return ours > theirs
    if one.expels(other) != other.expels(one):
        return one.expels(other)
    # Each has removed the other. Nobody loses a table at which a newcomer has since played.
    return other.signers == other.seated and (one.signers != one.seated or one.rank < other.rank)
