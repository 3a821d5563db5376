"""The clocks as the log has them, in milliseconds.

How long the current turn has taken is in no log. Each page measures that: see `table/clocks`.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TypeVar

from parlor_client.games.queries import Clock
from parlor_client.words import say

T = TypeVar("T")

FIRST_MOVE_MS = 60_000
"""The limit of a turn until everybody has moved. It takes nothing off a clock."""


@dataclass(frozen=True)
class TimeLeft:
    left: tuple[int, ...]
    increment: int
    spent: tuple[int, ...]
    """All that each seat has reported in this game."""
    turns: tuple[int, ...]
    """How often the game has waited for each seat."""
    started_at: int | None = None
    """The number of moves at which everybody had made one."""
    fallen: tuple[int, ...] = ()
    """The seats whose time has run out."""
    excused: tuple[int, ...] = ()
    """Those of them that fell before the clocks started, and may never have seen the game."""
    undone: tuple[int, ...] = ()
    """The seat of each move that was undone and has yet to be made again, which is no new turn."""

    @classmethod
    def set_to(cls, clock: Clock, seats: int) -> "TimeLeft":
        zeros = (0,) * seats
        return cls((1000 * clock.seconds,) * seats, 1000 * clock.increment, zeros, zeros)

    @property
    def started(self) -> bool:
        return self.started_at is not None

    def limit(self, seat: int) -> int:
        """For its current or next turn."""
        return self.left[seat] if self.started else FIRST_MOVE_MS

    def after_turn(self, seat: int) -> "TimeLeft":
        if seat in self.undone:
            at = self.undone.index(seat)
            return replace(self, undone=self.undone[:at] + self.undone[at + 1 :])
        return replace(self, turns=put(self.turns, seat, self.turns[seat] + 1))

    def after_move(self, seat: int, spent: int) -> "TimeLeft":
        if spent >= self.left[seat]:
            raise ValueError(say("Your time has run out."))
        clocks = self.with_left(seat, self.left[seat] - spent + self.increment)
        return replace(clocks, spent=put(self.spent, seat, self.spent[seat] + spent))

    def back_to(self, count: int, movers: Iterable[int | None]) -> "TimeLeft":
        """Returns the increments of the moves after the first `count`, which `movers` made."""
        if self.started_at is None:
            return self
        clocks = replace(self, started_at=min(self.started_at, count))
        for number, seat in enumerate(movers, count):
            if seat is not None and number >= self.started_at:
                clocks = clocks.with_left(seat, max(clocks.left[seat] - self.increment, 1))
        return clocks

    def after_undo(self, seat: int, count: int) -> "TimeLeft":
        return replace(self.back_to(count, [seat]), undone=(*self.undone, seat))

    def after_timeout(self, seat: int) -> "TimeLeft":
        clocks = replace(self, fallen=(*self.fallen, seat))
        if self.started:
            return clocks.with_left(seat, 0)
        return replace(clocks, excused=(*self.excused, seat))

    def with_left(self, seat: int, ms: int) -> "TimeLeft":
        return replace(self, left=put(self.left, seat, ms))


def put(items: tuple[T, ...], index: int, value: T) -> tuple[T, ...]:
    return (*items[:index], value, *items[index + 1 :])
