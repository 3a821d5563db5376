"""Plays the computer's seats while this page hosts, thinking between frames."""

from collections.abc import Callable, Generator, Iterator
from math import inf

from parlor_client.games.queries import PrivateView
from parlor_client.platforms.interface import Alarm, Platform
from parlor_client.play.slices import Slices
from parlor_client.table.log.duties import DECISIONS, Duty
from parlor_client.table.log.entries import Answer, Choose, Entry, Move, OfferDraw
from parlor_client.table.log.occupants import COMPUTERS
from parlor_client.table.log.state import State
from parlor_client.table.sync.table import Table

SLICE_SECONDS = 0.008
PAUSE_SECONDS = 0.6
"""Its quickest answer, so that the player's own move has landed first."""


class Computer:
    def __init__(self, platform: Platform, act: Callable[[Entry], None]) -> None:
        self._platform, self._act = platform, act
        self._thinking = Slices(platform, SLICE_SECONDS, self._answer)
        self._pause = Alarm(platform, self._answer)
        self._state: State | None = None
        self._decision: Entry | None = None
        self._due = 0.0

    def consider(self, table: Table | None) -> None:
        """Drops its thoughts about any other state than the table's."""
        state = table.state if table and table.plays_computer and not table.may_have_moved else None
        self._thinking.is_hidden = bool(table and table.hosting.hidden)
        if state is self._state:
            return
        self._state, self._due = state, self._platform.now() + PAUSE_SECONDS
        self._pause.set(inf)
        self._thinking.run(None)
        seat = _awaited_seat(state) if state else None
        if table and state and seat is not None:
            # It is shown no more than a person in that seat would be.
            self._thinking.run(self._think(state, seat, table.secrets.view(state, seat)))

    def _think(self, state: State, seat: int, view: PrivateView) -> Iterator[None]:
        self._decision = yield from self._decide(state, seat, view)

    def _decide(self, state: State, seat: int, view: PrivateView) -> Generator[None, None, Entry]:
        # Imported here, so that a game between people never loads the bots.
        from parlor_client import bots

        if state.awaiting[seat] is Duty.ANSWER:
            if not isinstance(state.request, OfferDraw) or state.asking in state.partners_of(seat):
                return Answer(seat, agreed=True)
            from parlor_client.bots.analysis.draws import accepts_draw

            player, players, rng = state.order.index(seat), len(state.order), self._platform.random
            return Answer(seat, (yield from accepts_draw(view.position, player, players, rng)))
        if state.awaiting[seat] is Duty.CHOOSE:
            sides = len(state.game.sides) if state.game.either_side_starts else 1
            side = self._platform.random.randrange(sides)
            return Choose(seat, side, starts=True)
        me = state.seats[seat]
        level = me.name if me and me.name in bots.LEVELS else bots.LEVELS[0]
        past, rng = (state.positions[0], view.moves), self._platform.random
        return Move(seat, (yield from bots.think(view.position, level, rng=rng, past=past)))

    def _answer(self) -> None:
        assert self._decision
        if self._thinking.is_hidden or self._platform.now() >= self._due:
            self._act(self._decision)
        else:
            self._pause.set(self._due)


def _awaited_seat(state: State) -> int | None:
    ours = set(map(state.seat_of, COMPUTERS))
    return next((s for s, duty in state.awaiting.items() if s in ours and duty in DECISIONS), None)
