"""Goes over a whole game, and finds the moves at which it turned."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from typing import NamedTuple

from parlor_client.bots.analysis import Memory, Outlook, outlooks
from parlor_client.games.kit import CHANCE, Position
from parlor_client.games.queries import LEFT

MOST_MOVES = 400
"""Of a longer game, only the last so many are looked at."""
_GLANCE, _LOOK = 2, 50
"""Slices for each position, in the first pass and the second."""
_PROOF = 4000
"""Slices for the whole third pass, which proves as far back as they reach."""
_DOUBTFUL_FALL = 0.8
_UNCLEAR, _LOSING = -0.7, -0.5
"""Beside a proof, a smaller fall counts: from above the one to a loss, or from a draw to the other.
"""


class TurningPoint(NamedTuple):
    at: int
    """How many moves came before it."""
    better: str
    threw_away: int | None
    """1 for a win and 0 for a draw, both proven. None if the move only looks bad."""


class GameAnalysis:
    def __init__(self, positions: Sequence[Position], moves: Sequence[str], players: int) -> None:
        self._positions, self._moves, self._players = positions, moves, players
        self.span = range(max(len(moves) - MOST_MOVES, 0), len(positions))
        self.outlooks: dict[int, Outlook] = {}
        self._memory: Memory = {}
        self.done = self._estimated = False

    def work(self) -> Iterator[None]:
        """In slices of about a millisecond. It goes backwards, so that proofs build on others."""
        rng = Random(0)  # The same game gets the same review.
        searches = {at: self._search(at, rng) for at in reversed(self.span)}
        for slices in (_GLANCE, _LOOK):
            for at, search in searches.items():
                yield from islice(search, slices)
                while at not in self.outlooks:
                    yield next(search, None)
        self._estimated = True
        yield from islice((None for search in searches.values() for _ in search), _PROOF)
        self._memory.clear()
        self.done = True

    @property
    def turning_points(self) -> list[TurningPoint]:
        return list(filter(None, map(self._judge, self.span[:-1])))

    def _search(self, at: int, rng: Random) -> Iterator[None]:
        position = self._positions[at]
        for outlook in outlooks(position, self._players, rng, self._memory):
            after = self.outlooks.get(at + 1)
            if after and self._was_chosen(at) and after.values[position.turn] == 1:
                outlook = Outlook(after.values, self._moves[at])
            if outlook:
                self.outlooks[at] = outlook
                if all(map(outlook.proven, range(self._players))):
                    return
            yield

    def _was_chosen(self, at: int) -> bool:
        return self._positions[at].turn != CHANCE and not self._moves[at].startswith(LEFT)

    def _judge(self, at: int) -> TurningPoint | None:
        before, after = self.outlooks.get(at), self.outlooks.get(at + 1)
        if not (before and after and before.move and self._was_chosen(at)):
            return None
        if before.move == self._moves[at]:
            return None
        mover = self._positions[at].turn
        was, now = before.values[mover], after.values[mover]
        if before.proven(mover) and after.proven(mover):
            return TurningPoint(at, before.move, int(was)) if now < was else None
        # While proofs still come in, the move before the earliest would be marked only for a time.
        lost = self.done and ((now == -1 and was > _UNCLEAR) or (was == 0 and now <= _LOSING))
        doubtful = lost or (self._estimated and was - now >= _DOUBTFUL_FALL)
        return TurningPoint(at, before.move, None) if doubtful else None
