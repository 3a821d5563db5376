"""How many random games each probe gets."""

import time
from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

_USUAL_GAMES = 100


class Effort(NamedTuple):
    fewest: int = 1
    most: int = _USUAL_GAMES
    """Between the two, as many as there is time for."""
    share: float = 1
    """The part of that which one variant of the game gets."""

    @property
    def least(self) -> int:
        return ceil(self.fewest * self.share)

    @property
    def is_a_glance(self) -> bool:
        return self.share < 1

    def seconds(self, usual: float) -> float:
        """Of CPU time, for work that is not counted in games. `usual` goes with a hundred."""
        return usual * self.share * self.most / _USUAL_GAMES

    def numbers(self, seconds: float) -> Iterator[int]:
        """One for each game. The time decides whether a game begins, and never cuts it short."""
        deadline = time.process_time() + self.seconds(seconds)
        for number in range(ceil(self.most * self.share)):
            if number >= self.least and time.process_time() > deadline:
                return
            yield number
