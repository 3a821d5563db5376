"""A table in words, from where the player sits."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from parlor_client.table.log.duties import Duty
from parlor_client.table.log.occupants import COMPUTERS
from parlor_client.table.log.state import State
from parlor_client.ui.labels import labels
from parlor_client.ui.situation import Situation
from parlor_client.words import isolated, listed, say


class Viewpoint(NamedTuple):
    state: State
    seat: int | None
    """None for a spectator, and on a shared device."""
    has_names: bool = False
    """Strangers get none."""
    shared_device: bool = False
    member: str = ""

    @classmethod
    def of(cls, now: Situation) -> "Viewpoint":
        if now.shared_device:
            return cls(now.state, None, has_names=True, shared_device=True)
        return cls(now.state, now.seat, not now.strangers, member=now.me)

    @property
    def of_cast(self) -> "Viewpoint":
        """As if those who have a part in this game were all still in their seats."""
        state = replace(self.state, seats=self.state.cast)
        return self._replace(state=state, seat=state.seat_of(self.member))

    def own_name(self, seat: int) -> str:
        """What they call themselves, if anything."""
        seats = self.state.seats
        typed = tuple(who.name if who and who.member not in COMPUTERS else "" for who in seats)
        return labels(typed, self.state.game.sides)[seat] if self.has_names else ""

    def names_of(self, members: Iterable[str]) -> str:
        seats = map(self.state.seat_of, members)
        return listed(self.name(seat) for seat in seats if seat is not None)

    def side(self, seat: int) -> str:
        """Empty until the sides are chosen."""
        side = self.state.side_of(seat)
        return "" if side is None else self.state.game.sides[side]

    def name(self, seat: int) -> str:
        occupant = self.state.seats[seat]
        if seat == self.seat:
            return say("You")
        if not occupant:
            return say("Empty seat")
        if occupant.member in COMPUTERS:
            if sum(member in COMPUTERS for member in self.state.members) == 1:
                return say("Computer")
            return say("Computer {number}", number=COMPUTERS.index(occupant.member) + 1)
        if name := self.own_name(seat):
            return isolated(name)
        if self._has_opponent:
            return say("Opponent")
        numbered = say("Player {number}", number=seat + 1)
        return numbered if self.shared_device else self.side(seat) or numbered

    def label(self, seat: int) -> str:
        """In a list of everybody."""
        name = self.own_name(seat) if seat == self.seat else ""
        return say("{name} (you)", name=isolated(name)) if name else self.name(seat)

    def name_or_side(self, seat: int) -> str:
        if self.state.member_at(seat) in COMPUTERS:
            return self.name(seat)
        return isolated(self.own_name(seat)) or self.side(seat)

    def leaving(self, seat: int, removed: frozenset[str]) -> str:
        is_nameless, name = self._has_opponent and not self.own_name(seat), self.name(seat)
        if self.state.member_at(seat) not in removed:
            if is_nameless:
                return say("Your opponent has left.")
            return say("{name} has left.", name=name)
        if is_nameless:
            return say("Your opponent has been removed.")
        return say("{name} has been removed.", name=name)

    def on_board(self, seat: int) -> str:
        """What a game's view may call the player."""
        occupant = self.state.seats[seat]
        if occupant and (occupant.member in COMPUTERS or self.shared_device):
            return self.name(seat)
        return self.own_name(seat) or self.side(seat) or say("Player {number}", number=seat + 1)

    @property
    def names_on_board(self) -> tuple[str, ...]:
        """By player."""
        return tuple(map(self.of_cast.on_board, self.state.order))

    @property
    def partners(self) -> str:
        """The names of ours, as far as they are seated."""
        seats = () if self.seat is None else self.state.partners_of(self.seat)
        return listed(self.name(seat) for seat in seats if self.state.seats[seat])

    @property
    def role(self) -> str:
        if self.shared_device:
            if (seat := next(iter(self.state.awaiting), None)) is None:
                return self.state.game.title
            # Whichever of the two the line below does not have.
            return (self.own_name(seat) and self.side(seat)) or self.name(seat)
        if self.seat is None:
            return say("You are watching")
        if self.state.part_of(self.member) is None:
            return say("You play in the next game")
        if self.seat not in self.state.in_play and not self.state.over:
            clocks = self.state.clocks
            if clocks and self.seat in clocks.fallen and not self.state.is_excused(self.seat):
                return say("You have lost on time")
            return say("You play in the next game")
        side = self.side(self.seat)
        if self.partners:
            return say("You are {side}, with {names}", side=side, names=self.partners)
        return say("You are {side}", side=side) if side else self.state.game.title

    @property
    def turn(self) -> str:
        """A name is only ever a part of it, so that none can pass for a result."""
        state, choosing = self.state, self.state.sides is None
        if state.over:
            return self._result
        if state.at_limit:
            return say("Game stopped")
        if state.short_handed:
            return say("Waiting for players")
        seats = (state.order[0],) if choosing else state.movers
        if self.seat in seats or (self.shared_device and choosing):
            return say("Choose your side") if choosing else say("Your turn")
        if forced := [seat for seat, duty in state.duties.items() if duty is Duty.FORCED_MOVE]:
            if self.seat in forced or self.shared_device:
                return say("Sending…")
            seats = seats or tuple(forced)
        if not all(state.seats[seat] for seat in seats or state.awaiting):
            return say("Waiting for a player")
        if not seats:
            return _doing(next(iter(state.duties.values()), None))
        if self._has_opponent and not self.own_name(seats[0]):
            return say("Opponent is choosing") if choosing else say("Opponent's turn")
        if choosing:
            return say("{name} is choosing", name=self.name(seats[0]))
        if len(seats) > 1 and not self.shared_device:
            return say("Waiting for {names}", names=listed(map(self.name, seats)))
        return say("{side} to move", side=self.name_or_side(seats[0]))

    @property
    def _has_opponent(self) -> bool:
        return self.seat is not None and len(self.state.seats) == 2

    @property
    def _result(self) -> str:
        state = self.state
        if state.called_off:
            return say("Game called off")
        if outcome := state.outcome(self.member):
            outcomes = {"won": say("You win"), "lost": say("You lose"), "draw": say("Draw")}
            if state.on_time:
                outcomes["won"] = say("You win on time")
                outcomes["draw"] = say("Draw, on time")
            if state.clocks and state.part_of(self.member) in state.clocks.fallen:
                outcomes["lost"] = say("You lose on time")
            return outcomes[outcome]
        winners = listed(map(self.of_cast.name_or_side, state.winners))
        if state.winner is not None and state.on_time:
            return say("{side} wins on time", side=winners)
        if state.winner is not None:
            return say("{side} wins", side=winners)
        if winners and not state.is_draw:
            return say("Winners: {names}", names=winners)
        if len(state.order) > 2 and winners:
            return say("Draw: {names}", names=winners)
        return say("Draw") if winners else say("Game over")


def _doing(duty: Duty | None) -> str:
    """What the pages are busy with while nobody has a choice to make."""
    match duty:
        case Duty.OPEN | Duty.AUDIT:
            return say("Revealing…")
        case Duty.DECK_KEY | Duty.SHUFFLE:
            return say("Shuffling…")
        case Duty.UNLOCK | Duty.TURN_UP | Duty.WHISPER:
            return say("Dealing…")
    return say("Rolling…")
