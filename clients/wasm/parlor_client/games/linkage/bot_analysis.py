"""The coach at Linkage: greedy games estimate, and near the end the bot's solver proves."""

from collections.abc import Iterator
from itertools import count, islice
from random import Random

from .bot import candidates, rank
from .bot_board import Bitboard, board_of, greedy_move, lay, moves, notation
from .bot_endgame import EndgameSolver
from .rules import MORE, REGIONS_FOR_MORE, Position

_SOLVABLE_PLACES = 40
_PLAYOUTS_PER_SLICE = 8
_LAST_SLICES = 30
"""For the estimate alone, once a move is chosen."""
_CANDIDATES, _PLAYOUTS_PER_ROUND = 32, 128

_Found = tuple[tuple[float, float], str]


def outlooks(position: Position, rng: Random, memory: dict[object, int]) -> Iterator[_Found | None]:
    board = board_of(position)
    best = greedy_move(board, rng)
    estimates = _estimate(board, rng)
    yield next(estimates), notation(best)

    ranked = candidates(board, _CANDIDATES, rng)
    solvable = board.free.bit_count() <= _SOLVABLE_PLACES
    for _ in rank(board, ranked, _PLAYOUTS_PER_ROUND // (4 if solvable else 1), rng):
        yield next(estimates), notation(ranked[0])
    if not solvable:
        yield from ((values, notation(ranked[0])) for values in islice(estimates, _LAST_SLICES))
        return

    solver, winner, best = EndgameSolver(memory), 1 - board.turn, ranked[0]
    for move in dict.fromkeys([*ranked, *moves(board)]):
        if (yield from solver.winner(lay(board, *move))) == board.turn:
            winner, best = board.turn, move
            break
    yield (1, -1) if winner == MORE else (-1, 1), notation(best)


def _estimate(board: Bitboard, rng: Random) -> Iterator[tuple[float, float]]:
    lead = 0.5  # So that it never comes to a whole number, which would claim a proof.
    for played in count(1):
        end = board
        while end.free:
            end = lay(end, *greedy_move(end, rng))
        lead += 1 if end.regions >= REGIONS_FOR_MORE else -1
        if played % _PLAYOUTS_PER_SLICE == 0:
            value = 0.9 * lead / (played + 1)
            yield value, -value
