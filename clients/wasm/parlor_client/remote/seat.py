"""A program's place at a table."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from math import inf

from parlor_client.games.kit import Game, Position
from parlor_client.games.narration import narration
from parlor_client.games.queries import PrivateView
from parlor_client.links.invites import Invite
from parlor_client.platforms.interface import NO_ANSWER, Platform
from parlor_client.play.link import OLD_RELAY
from parlor_client.play.session import Session
from parlor_client.remote import errors
from parlor_client.remote.member import Member
from parlor_client.table.log.duties import Duty
from parlor_client.table.log.entries import (
    Answer,
    Choose,
    Entry,
    Move,
    OfferDraw,
    Remove,
    Setup,
    Switch,
    Undo,
)
from parlor_client.table.log.state import State
from parlor_client.table.sync.notices import Fault, Notice
from parlor_protocol.closes import Close

ARRIVAL_SECONDS = 10.0
KNOCK_SECONDS = 60.0
"""A person has to notice a knock, and answer it."""
_CREATORS_SEAT = 0


class Seat:
    """It chooses a side, makes forced moves, and answers the others' requests. The program moves.

    A seat is kept in memory only, so it does not outlive its program.
    """

    def __init__(
        self,
        platform: Platform,
        site: str,
        invite: Invite,
        name: str,
        starts: bool,
        setup: Setup | None = None,
    ) -> None:
        self._site, self._invite, self._starts, self._is_creator = site, invite, starts, bool(setup)
        self.results: list[str] = []
        """Of each game that has ended since we sat down: "won", "lost" or "drawn"."""
        self.accepts_draws = False
        self._event = asyncio.Event()
        self._offered: State | None = None
        self._guest = ""
        """The last whose knock we allowed."""
        self._taken_back = self._seated = self._has_left = False
        is_second = bool(setup and setup.terms.seats == 2 and not starts)
        self._member = Member(platform, invite, name, self._changed, setup, player=int(is_second))

    @property
    def invite_link(self) -> str:
        room = self._session.ticket.room
        assert room
        return f"{self._site}#{Invite.to(room).fragment}"

    @property
    def game(self) -> Game:
        return self._state.game

    @property
    def position(self) -> Position:
        """With our own secrets in it, and nobody else's."""
        return self._view.position

    @property
    def moves(self) -> tuple[str, ...]:
        """Those of the game in hand."""
        return self._view.moves

    @property
    def record(self) -> list[str]:
        """The moves as a player reads them, with the sides as names. A deal takes one line."""
        state, moves = self._state, self.moves[: len(self._state.moves)]
        names = tuple(self.game.sides[side] for side in state.player_sides)
        told = narration(self.game, moves, state.positions, names, range(len(moves)))
        return [words or move for move, words in zip(moves, told, strict=True) if words is not None]

    @property
    def past(self) -> tuple[Position, tuple[str, ...]]:
        """What the computer needs to guess at secrets: the first position, and `moves`."""
        return self._state.positions[0], self.moves

    @property
    def score(self) -> int:
        """In this room: a point for each win, or what the game says that they were worth."""
        return self._state.score(self._session.table.me).wins

    def offer_draw(self) -> None:
        """Raises a `ValueError` if it cannot be offered now. If all allow it, the game ends."""
        self._session.act(OfferDraw(self._member.seat or 0))

    def undo(self) -> None:
        """Takes back our last move within our turn, or raises a `ValueError`."""
        self._session.act(Undo(self._member.seat or 0))
        self._offered = None

    async def turns(self, games: float = inf) -> AsyncIterator[Position]:
        """The position on each of our turns, until the room is deserted or `games` have ended."""
        enough = len(self.results) + games
        while True:
            await asyncio.sleep(0)  # Even a loop that never waits lets the socket be read.
            await self._until(
                lambda: len(self.results) >= enough or self._is_done or self._is_our_move
            )
            if len(self.results) >= enough or self._is_done:
                return
            self._offered = self._state
            yield self.position

    async def play(self, move: str) -> bool:
        """Returns once the others here have the move, or raises the rules' `ValueError`.

        False if the game moved on since `turns` gave the position, as by a take-back.
        """
        session, state, seat = self._session, self._state, self._member.seat
        meant = self._offered or state
        if not self._is_done and (trouble := self._trouble()):
            raise trouble
        if self._is_done or seat is None or state.moment_of(seat) != meant.moment_of(seat):
            self._offered = None
            return False
        self._taken_back = False
        session.act(Move(seat, move))
        self._offered = None
        await self._until(lambda: self._is_done or (session.online and session.table.is_delivered))
        return not self._taken_back

    @property
    def _session(self) -> Session:
        assert self._member.session
        return self._member.session

    @property
    def _state(self) -> State:
        assert self._member.state
        return self._member.state

    @property
    def _view(self) -> PrivateView:
        return self._session.table.secrets.view(self._state, self._member.seat)

    @property
    def _door(self) -> str | None:
        return self._member.session.table.door_answer if self._member.session else None

    @property
    def _is_our_move(self) -> bool:
        return self._member.duty is Duty.MOVE

    @property
    def _is_done(self) -> bool:
        """A program that has created a room waits for the next guest.

        One that has joined stays for a person, however long they sleep, or for the room's creator.
        """
        member = self._member
        if member.close_code == Close.ROOM_CLOSED or self._has_left:
            return True
        if self._is_creator or member.seat is None:
            return False
        programs = self._session.table.housekeeping.programs
        others = (each for each in self._state.people.items() if each[0] != member.seat)
        return all(seat != _CREATORS_SEAT and who in programs for seat, who in others)

    async def _sit_down(self, relay_trouble: Callable[[], str]) -> None:
        member, room = self._member, self._invite.name
        if await self._is_seated_within(ARRIVAL_SECONDS):
            return
        if self._door:
            if await self._is_seated_within(KNOCK_SECONDS - ARRIVAL_SECONDS):
                return
            raise errors.NoSeatError(f"Nobody in “{room}” has let us in. Use its invite link.")
        if member.close_code == Close.ROOM_MISSING:  # And its mailbox has nothing for us.
            raise errors.refusal(Close.NO_SUCH_ROOM, room)
        if member.online:
            why = f"Nobody in “{room}” answers. Is their tab open?"
        elif member.close_code in (None, NO_ANSWER):
            why = f"Cannot reach the relay at {relay_trouble()}."
        elif member.close_code == OLD_RELAY:
            why = "The relay is older than this program. Ask whoever runs it to upgrade."
        else:
            why = f"The relay does not let us in now: {errors.name_of(member.close_code)}."
        raise errors.UnreachableError(why)

    async def _is_seated_within(self, seconds: float) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._until(lambda: self._member.seat is not None)
        return self._member.seat is not None

    async def _leave(self) -> None:
        """Gives our last move a moment to reach the others."""
        session, self._has_left = self._member.session, True
        self._event.set()
        self._member.leave()
        try:
            while session and session.online and not session.ended:
                self._event.clear()
                await self._event.wait()
        finally:
            if link := self._member.link:
                link.stop()  # A page would go on trying to say goodbye, but our network is closing.

    async def _until(self, condition: Callable[[], object]) -> None:
        while not condition():
            if trouble := self._trouble():
                raise trouble
            self._event.clear()
            await self._event.wait()

    def _trouble(self) -> errors.RemoteError | None:
        member, room = self._member, self._invite.name
        if member.link and member.link.ended and member.close_code:
            return errors.refusal(member.close_code, room)
        if not member.session:
            return None
        table = member.session.table
        if table.dispute and (slug := table.intake.unknown_game):
            return errors.UnknownGameError(
                f"“{room}” plays the unknown game {slug!r}. Install it, or give its "
                "folder: games=[…] in Python, or --game to `parlor bot`."
            )
        if table.dispute and table.dispute.fault is Fault.OTHER_RULES:
            return errors.UnknownGameError(
                f"The rules differ: “{room}” has another revision of its game. "
                "Use the same files as the site, and have any open page reloaded."
            )
        if table.dispute and table.dispute.fault is Fault.SHUT_OUT:
            return errors.NoSeatError(f"The others in “{room}” have put us out.")
        if table.dispute:
            return errors.RemoteError(f"Our record of the game in “{room}” and theirs differ.")
        if self._door == "declined":
            return errors.NoSeatError(f"The players in “{room}” have declined to let us in.")
        only_watches = member.state and member.seat is None and not table.intake.wants_seat
        if only_watches or self._door == "full":
            if self._seated:
                return errors.NoSeatError(f"The others in “{room}” have freed our seat.")
            return errors.NoSeatError(f"There is no seat free in “{room}”.")
        if member.state and member.state.at_limit:
            return errors.RemoteError(f"The game in “{room}” has reached the limit on moves.")
        return None

    def _changed(self) -> None:
        self._event.set()
        if not (session := self._member.session):
            return
        self._taken_back |= Notice.TAKEN_BACK in session.table.take_news()
        self.results[:] = (
            each.replace("draw", "drawn") for each in session.archive.outcomes.values()
        )
        state, seat = self._member.state, self._member.seat
        if state and seat is not None and not session.ended:
            self._seated = True
            if (answer := self._answer(state, seat)) and session.table.allows(answer):
                session.act(answer)
            elif (knocks := session.table.reception.knocks) and self._wants_guest(state):
                self._guest = next(iter(knocks))
                session.answer_knock(self._guest, allowed=True)

    def _wants_guest(self, state: State) -> bool:
        """Whoever is let in reads the log, so a person at the table decides that for themselves."""
        table = self._session.table
        free = [at for at in state.open_seats if state.member_at(at) not in table.health.present]
        seated = {member for seat, member in state.people.items() if seat not in free}
        has_person = any(who not in table.housekeeping.programs for who in seated - {table.me})
        is_promised = self._guest in table.reception.spectators
        return self._is_creator and bool(free) and not (has_person or is_promised)

    def _answer(self, state: State, seat: int) -> Entry | None:
        """Each of these ends the question that it answers."""
        if state.wish:
            return Switch(seat, None)
        if self._member.duty is Duty.CHOOSE:
            starts = self._starts or bool(state.opening.games_played)
            return Choose(seat, side=0 if starts else 1, starts=starts)
        if self._member.duty is Duty.ANSWER:
            return Answer(seat, self.accepts_draws or not isinstance(state.request, OfferDraw))
        health = self._session.table.health
        for against in state.votes_due_from(seat) if health.in_room else ():
            holds_us_up = against in state.duties or state.member_at(against) not in health.present
            return Remove(seat, against, agreed=holds_us_up)
        return None
