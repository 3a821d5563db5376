"""Narrows down how a game can end, if each player plays for their own best result.

Nothing is assumed of the dice, or of a player who has two equally good moves.
"""

from collections.abc import Generator, Iterator
from functools import reduce
from operator import or_

from parlor_client.bots.endings import results
from parlor_client.games.kit import CHANCE, Position
from parlor_client.games.queries import MOST_SEATS

Endings = int
"""Three bits for each player: whether they may yet lose, draw, and win."""

_LOSS, _DRAW, _WIN = 1, 2, 4
_EVERYONE = sum(1 << 3 * player for player in range(MOST_SEATS))
_UNKNOWN = (_LOSS | _DRAW | _WIN) * _EVERYONE
_DEPTHS = (1, 2, 3, 4, 6, 9, 14, 22, 36, 60, 100)
_MOVES_PER_SLICE = 60
_MOST_POSITIONS = 100_000
"""It gives up with so many in memory, which is all that a phone should spare."""


def bounds(endings: Endings, player: int) -> tuple[int, int]:
    """The player's worst result and best."""
    own = endings >> 3 * player & 7
    return (own & -own).bit_length() - 2, own.bit_length() - 2


class Prover:
    def __init__(self, players: int, memory: dict[Position, tuple[int, Endings]]) -> None:
        self._players, self._memory = players, memory
        """For each position, how deep it was searched and what that left possible."""
        self._moves = 0

    def known(self, position: Position) -> Endings:
        if position.over:
            values = enumerate(results(position, self._players))
            return sum(1 << 3 * player + value + 1 for player, value in values)
        return self._memory.get(position, (0, _UNKNOWN))[1]

    def deepen(self, position: Position) -> Iterator[None]:
        for depth in _DEPTHS:
            for _ in self._search(position, depth):
                if len(self._memory) > _MOST_POSITIONS:
                    return
                yield

    def _search(self, position: Position, depth: int) -> Generator[None, None, Endings]:
        endings = self.known(position)
        settled = endings.bit_count() == MOST_SEATS
        if settled or self._memory.get(position, (0, 0))[0] >= depth:
            return endings
        mover, options = position.turn, []
        for move in position.moves():
            self._moves += 1
            if self._moves % _MOVES_PER_SLICE == 0:
                yield None
            options.append((yield from self._search(position.play(move), depth - 1)))
            if mover != CHANCE and bounds(options[-1], mover)[0] == 1:
                break
        endings = reduce(or_, options) if mover == CHANCE else _chosen(options, mover)
        self._memory[position] = depth, endings
        return endings


def _chosen(options: list[Endings], mover: int) -> Endings:
    """The mover takes no option that is worse than what another makes sure of."""
    assured = max(bounds(option, mover)[0] for option in options)
    endings = reduce(or_, (option for option in options if bounds(option, mover)[1] >= assured))
    own = 1 << 3 * mover
    others = _EVERYONE ^ own
    if assured == 1:
        return next(option for option in options if bounds(option, mover)[0] == 1)
    return endings & ~(_LOSS * own | _WIN * others) if assured == 0 else endings
