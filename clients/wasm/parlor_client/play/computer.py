"""Plays the computer's seats while this page hosts, thinking between frames."""

from collections.abc import Callable, Generator
from math import inf

from parlor_client.games.asking import PrivateView
from parlor_client.platforms.interface import Alarm, Platform
from parlor_client.table.log.entries import Answer, Choose, Entry, Move, OfferDraw
from parlor_client.table.log.occupants import COMPUTERS
from parlor_client.table.log.progress import Duty
from parlor_client.table.log.state import State
from parlor_client.table.sync.table import Table

SLICE_SECONDS = 0.008
PAUSE_SECONDS = 0.6
"""Its quickest answer, so that the player's own move has landed first."""


class Computer:
    def __init__(self, platform: Platform, act: Callable[[Entry], None]) -> None:
        self._platform, self._act = platform, act
        self._alarm = Alarm(platform, self._think)
        self._state: State | None = None
        self._thinking: Generator[None, None, Entry] | None = None
        self._decision: Entry | None = None
        self._due, self._is_hidden = 0.0, False

    def consider(self, table: Table | None) -> None:
        """Drops its thoughts about any other state than the table's."""
        state = table.state if table and table.is_hosting and not table.may_have_moved else None
        self._is_hidden = bool(table and table.hosting.hidden)
        if state is self._state:
            return
        self._state, self._thinking, self._decision = state, None, None
        self._alarm.set(inf)
        seat = _awaited_seat(state) if state else None
        if table and state and seat is not None:
            # It is shown no more than a person in that seat would be.
            self._thinking = self._decide(state, seat, table.secrets.view(state, seat))
            self._due = self._platform.now() + PAUSE_SECONDS
            self._alarm.set(self._platform.now())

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

    def _think(self) -> None:
        if self._decision:
            self._act(self._decision)
            return
        assert self._thinking
        # A hidden tab has no frames to keep up, and may wait a minute for each timer.
        until = inf if self._is_hidden else self._platform.now() + SLICE_SECONDS
        try:
            while self._platform.now() < until:
                next(self._thinking)
        except StopIteration as done:
            self._decision = done.value
            if self._is_hidden:
                self._act(done.value)
            else:
                self._alarm.set(self._due)
        else:
            self._alarm.set(self._platform.now())


def _awaited_seat(state: State) -> int | None:
    ours = set(map(state.seat_of, COMPUTERS))
    decisions = Duty.CHOOSE, Duty.MOVE, Duty.ANSWER
    return next((s for s, duty in state.awaiting.items() if s in ours and duty in decisions), None)
