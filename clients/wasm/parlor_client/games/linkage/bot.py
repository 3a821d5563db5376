"""The computer at Linkage: it ranks moves by playing games out, then tries to prove the best.

However soon it is stopped, hard is perfect when the game could end within four plates.
"""

from collections.abc import Iterator
from random import Random

from .bot_board import (
    Bitboard,
    Move,
    board_of,
    greedy_move,
    lay,
    moves,
    notation,
)
from .bot_endgame import EndgameSolver, may_end_within
from .rules import MORE, REGIONS_FOR_MORE, Position

_PERFECT_PLATES = 4
_EASY_GREED = 0.3
_CANDIDATES = {"medium": 4, "hard": 64}
_PLAYOUTS_PER_ROUND = {"medium": 16, "hard": 384}
_SOLVABLE_PLACES = 34
_PLATES_PER_SLICE = 200


def search(position: Position, level: str, rng: Random) -> Iterator[str | None]:
    board = board_of(position)
    if level == "easy":
        greedy = rng.random() < _EASY_GREED
        yield notation(greedy_move(board, rng)) if greedy else rng.choice(position.moves())
        return

    # With the end in sight no move is offered before it is proven, so no clock can cut that short.
    perfect = level == "hard" and may_end_within(_PERFECT_PLATES, board.free)
    solvable = level == "hard" and board.free.bit_count() <= _SOLVABLE_PLACES
    ranked = candidates(board, _CANDIDATES[level], rng)
    for _ in rank(board, ranked, _PLAYOUTS_PER_ROUND[level] // (4 if perfect else 1), rng):
        yield None if perfect else notation(ranked[0])
    if not solvable:
        return

    solver = EndgameSolver({})
    for move in dict.fromkeys([*ranked, *moves(board)]):
        if not perfect:
            yield notation(move)  # Not known to lose, unlike those before it.
        if (yield from solver.winner(lay(board, *move))) == board.turn:
            yield notation(move)
            return
    yield notation(ranked[0])  # All lose. This one leaves most room for a mistake.


def candidates(board: Bitboard, count: int, rng: Random) -> list[Move]:
    every = list(moves(board))
    rng.shuffle(every)
    sign = -1 if board.turn == MORE else 1
    every.sort(key=lambda move: sign * lay(board, *move).regions)
    return every[:count]


def rank(board: Bitboard, ranked: list[Move], playouts: int, rng: Random) -> Iterator[None]:
    """Sorts in place by successive halving: each round, the better half shares the playouts."""
    sign = -1 if board.turn == MORE else 1
    totals = dict.fromkeys(ranked, 0.0)
    running = len(ranked)
    work = 0
    while running > 1:
        for move in ranked[:running]:
            after = lay(board, *move)
            for _ in range(max(1, playouts // running)):
                end = after
                while end.free:
                    end = lay(end, *greedy_move(end, rng))
                    work += 1
                margin = end.regions - REGIONS_FOR_MORE + 0.5
                totals[move] += sign * margin / (1 + abs(margin))
                work += 1
                if work >= _PLATES_PER_SLICE:
                    work = 0
                    yield None
        ranked[:running] = sorted(ranked[:running], key=totals.__getitem__)
        running = (running + 1) // 2
    yield None
