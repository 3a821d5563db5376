"""Perfect play at the end of a game of Linkage."""

from collections.abc import Generator

from .bot_board import OVERLAPS, Bitboard, lay, moves
from .rules import FEWER, MORE, REGIONS_FOR_MORE

_NODES_PER_SLICE = 100
_MOST_OVERLAPS = max(places.bit_count() for places in OVERLAPS)


def may_end_within(plates: int, free: int) -> bool:
    """Whether so few plates could leave no place free."""
    if not free:
        return True
    if free.bit_count() > plates * _MOST_OVERLAPS:
        return False
    # Some plate has to overlap the last free place.
    options = OVERLAPS[free.bit_length() - 1] & free
    while options:
        place = options.bit_length() - 1
        options ^= 1 << place
        if may_end_within(plates - 1, free & ~OVERLAPS[place]):
            return True
    return False


class EndgameSolver:
    def __init__(self, known: dict[object, int]) -> None:
        self._known, self._nodes = known, 0

    def winner(self, board: Bitboard) -> Generator[None, None, int]:
        self._nodes += 1
        if self._nodes % _NODES_PER_SLICE == 0:
            yield None
        turn, regions, free, legal, colours = board
        if not free:
            return MORE if regions >= REGIONS_FOR_MORE else FEWER
        # Colours differ only in their plates left and in what their regions still touch.
        pool = sorted(
            (left, *sorted(region & free for region in touching if region & free))
            for left, _, _, touching in colours
            if left
        )
        key = turn, regions, free, legal, *pool
        if key not in self._known:
            winner = 1 - turn
            for move in moves(board):
                if (yield from self.winner(lay(board, *move))) == turn:
                    winner = turn
                    break
            self._known[key] = winner
        return self._known[key]
