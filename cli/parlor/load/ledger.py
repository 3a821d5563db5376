"""Counts the moves of one room from outside its table, which is how a lost one would show."""

import time
from collections import deque
from collections.abc import Callable
from itertools import takewhile
from typing import NamedTuple

from parlor_client.games.queries import is_forced, seen_by
from parlor_client.table.log.occupants import COMPUTERS
from parlor_client.table.log.state import State


class Played(NamedTuple):
    game: int = 0
    """How many games have ended before this one."""
    moves: tuple[str, ...] = ()

    def includes(self, earlier: "Played") -> bool:
        return self.game > earlier.game or earlier == (self.game, self.moves[: len(earlier.moves)])


class Ledger:
    """For the two players in the first seats, who take nothing back. The computer may play too."""

    def __init__(self, on_confirmed: Callable[[float], None] = lambda seconds: None) -> None:
        """`on_confirmed` gets the time from each player's move until both players had it."""
        self._on_confirmed = on_confirmed
        self.confirmed = self.games = self.lost = self.repeated = 0
        self.pending: deque[tuple[Played, float]] = deque()
        self._made: dict[int, dict[int, str]] = {}
        """By game and by number, the players' moves."""
        self._seen = [Played(), Played()]
        self._agreed = Played()
        self._over = [0, 0]

    def made(self, state: State, move: str) -> None:
        if seen_by(state.position) or is_forced(state.game, state.position):
            return
        game, number = state.opening.games_played, len(state.moves)
        made = self._made.setdefault(game, {})
        self.lost += number in made  # This place has had a move before, and that one has gone.
        made[number] = move
        self._made.pop(game - 2, None)
        self.pending.append((Played(game, (*_chosen(state), move)), time.monotonic()))

    def seen(self, seat: int, state: State) -> None:
        played = Played(state.opening.games_played, _chosen(state))
        self.lost += not played.includes(self._agreed)
        self.repeated += self._has_unmade_move(state)
        self._seen[seat], self._over[seat] = played, played.game + state.over
        self.games = min(self._over)
        if (shared := _shared(*self._seen)).includes(self._agreed):
            self._agreed = shared
        while self.pending and self._agreed.includes(self.pending[0][0]):
            self.confirmed += 1
            self._on_confirmed(time.monotonic() - self.pending.popleft()[1])

    def _has_unmade_move(self, state: State) -> bool:
        made = self._made.get(state.opening.games_played, {})
        unmade = (number for number, move in _counted(state).items() if made.get(number) != move)
        movers = (seat for seat in map(state.mover, unmade) if seat is not None)
        return any(state.member_at(seat) not in COMPUTERS for seat in movers)


def _counted(state: State) -> dict[int, str]:
    """The moves that count, by number.

    Nobody chose a roll or a forced move. A secret one changes when it is shown, and arrives only
    when the others have made theirs.
    """
    return {
        number: move
        for number, move in enumerate(state.moves)
        if state.chooser(number) is not None and not seen_by(state.positions[number])
    }


def _chosen(state: State) -> tuple[str, ...]:
    return tuple(_counted(state).values())


def _shared(one: Played, other: Played) -> Played:
    if one.game != other.game:
        return min(one, other)
    alike = takewhile(lambda pair: pair[0] == pair[1], zip(one.moves, other.moves, strict=False))
    return Played(one.game, tuple(move for move, _ in alike))
