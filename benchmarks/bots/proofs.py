"""What `analyse` proves at Four in a Row, judged by a perfect solver."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from bitbully import BitBully

from benchmarks.bots.coach import move_values
from benchmarks.bots.four_in_a_row import random_positions
from benchmarks.bots.rows import Figure, share
from parlor_client.bots import analyse


def measure(slices: int) -> Iterator[Figure]:
    solver, right = BitBully(), []
    for discs, count, target in ((26, 500, 0.9), (20, 100, 0), (14, 100, 0)):
        proven = []
        for position, columns in islice(random_positions(range(discs, discs + 1)), count):
            truth = move_values(solver, columns)
            for move, value in analyse(position, rng=Random(0), slices=slices).items():
                proven.append(value in (-1, 0, 1))
                right += [value == truth[move]] if proven[-1] else []
        yield share(f"moves proven, {discs} discs", proven, target)
    yield share("proofs that are right", right, 1)
