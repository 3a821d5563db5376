"""Many rooms at once: opens them at a steady rate, and adds up what they have played."""

import asyncio
import itertools
import time
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from parlor.load.room import Room
from parlor_client.platforms.interface import Platform
from parlor_client.table.log.entries import Setup

ROOMS_PER_SECOND = 100
_SETTLING_SECONDS = 10


@dataclass(frozen=True)
class Totals:
    seated: int
    games: int
    moves: int
    lost: int
    repeated: int
    pending: int


class Crowd:
    def __init__(
        self, browser: Callable[[], Platform], think_seconds: float, setups: Iterable[Setup]
    ) -> None:
        self._browser, self._think_seconds = browser, think_seconds
        self._setups = itertools.cycle(setups)
        self._delays: Counter[float] = Counter()
        self.rooms: list[Room] = []

    @property
    def totals(self) -> Totals:
        ledgers = [room.ledger for room in self.rooms]
        return Totals(
            seated=sum(room.seated for room in self.rooms),
            games=sum(ledger.games for ledger in ledgers),
            moves=sum(ledger.confirmed for ledger in ledgers),
            lost=sum(ledger.lost for ledger in ledgers),
            repeated=sum(ledger.repeated for ledger in ledgers),
            pending=sum(len(ledger.pending) for ledger in ledgers),
        )

    @property
    def close_codes(self) -> Counter[int]:
        """How many players have had a socket end with each code."""
        players = (player for room in self.rooms for player in room.players)
        return Counter(code for player in players for code in player.close_codes)

    def delay(self, quantile: float) -> float:
        """Seconds from a move until both players had it."""
        left = quantile * self._delays.total()
        for seconds, count in sorted(self._delays.items()):
            left -= count
            if left <= 0:
                return seconds
        return 0

    def forget_delays(self) -> None:
        self._delays.clear()

    async def grow_to(self, count: int) -> None:
        while len(self.rooms) < count:
            browsers, setup = (self._browser(), self._browser()), next(self._setups)
            self.rooms.append(Room(*browsers, setup, self._think_seconds, self._note_delay))
            await asyncio.sleep(1 / ROOMS_PER_SECOND)

    async def settle(self) -> None:
        """Makes no more moves, and gives those under way time to arrive."""
        for room in self.rooms:
            room.stop_playing()
        await wait_until(lambda: not self.totals.pending, _SETTLING_SECONDS)

    def leave(self) -> None:
        for room in self.rooms:
            room.leave()

    def _note_delay(self, seconds: float) -> None:
        # Three digits keep the memory of a long run bounded.
        self._delays[float(f"{seconds:.3g}")] += 1


async def wait_until(condition: Callable[[], object], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() >= deadline:
            return False
        await asyncio.sleep(0.05)
    return True
