"""Hard, judged by a perfect solver in positions reached by random moves."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from bitbully import BitBully, Board

from benchmarks.bots.players import computer, safe_moves, wins_in_one
from benchmarks.bots.rows import Figure, share
from parlor_client.games.four_in_a_row.rules import MOVES, Position


def measure(slices: int) -> Iterator[Figure]:
    hard, rng, solver = computer("hard", slices), Random(0), BitBully()

    wins, blocks = [], []
    hurried = computer("hard", 1)
    for position, _ in islice(random_positions(range(5, 42)), 20_000):
        if winning := wins_in_one(position):
            wins.append(hurried(position, rng) in winning)
        elif len(safe := safe_moves(position)) == 1:
            blocks.append(hurried(position, rng) in safe)
    yield share("takes a win in one, in one slice", wins, 1)
    yield share("finds the only move that stops one, in one slice", blocks, 1)

    for what, discs, count, tricky in (
        ("14 to 41 discs", range(14, 42), 1000, False),
        ("14 to 41 discs, tricky only", range(14, 42), 500, True),
        ("14 discs", range(14, 15), 500, False),
        ("14 discs, tricky only", range(14, 15), 500, True),
    ):
        cases = islice(_judged(solver, discs, tricky), count)
        kept = [hard(position, rng) in keeping for position, keeping in cases]
        yield share(f"keeps a win or draw, {what}", kept, 0 if tricky else 0.95)


def _judged(solver: BitBully, discs: range, tricky: bool) -> Iterator[tuple[Position, set[str]]]:
    """Positions that are not lost, each with the moves that keep its value.

    A tricky one has no win in one, and a move that looks safe but throws the value away.
    """
    for position, columns in random_positions(discs):
        if tricky and (wins_in_one(position) or len(safe_moves(position)) < 2):
            continue
        scores = solver.score_all_moves(Board(columns))
        values = {MOVES[column]: (score > 0) - (score < 0) for column, score in scores.items()}
        best = max(values.values())
        keeping = {move for move, value in values.items() if value == best}
        if best >= 0 and not (tricky and keeping.issuperset(safe_moves(position))):
            yield position, keeping


def random_positions(discs: range) -> Iterator[tuple[Position, list[int]]]:
    rng = Random(1)
    while True:
        position, columns, wanted = Position(), [], rng.choice(discs)
        while len(columns) < wanted and not position.over:
            move = rng.choice(position.moves())
            position = position.play(move)
            columns.append(MOVES.index(move))
        if not position.over:
            yield position, columns
