"""What `evaluate` adds, at chess: the same rules with it, and with the general search."""

from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.bots.players import at_random, computer, match
from benchmarks.bots.rows import Figure, share
from parlor_client.bots import allow, at_once, general, run
from parlor_client.games.kit import Position
from parlor_client.outside import load

POSITIONS, GAMES = 40, 6


def measure(slices: int) -> Iterator[Figure]:
    start = load(Path(__file__).parents[2] / "examples/chess").start()

    def without(position: Position, rng: Random) -> str:
        return at_once(run(general.search(position, "hard", rng), allow(slices)))

    hard, cases = computer("hard", slices), list(_free_queens(start))
    for name, player, target in ("with", hard, 0.9), ("without", without, 0):
        taken = [player(position, Random(0)) in captures for position, captures in cases]
        yield share(f"hard takes a free queen, {name} evaluate", taken, target)
    for name, other in ("random moves", at_random), ("medium", computer("medium", slices)):
        ends = [(seat, history[-1]) for seat, history in match(start, hard, other, GAMES)]
        won, lost = (sum(end.winner == seat ^ side for seat, end in ends) for side in (0, 1))
        yield Figure(f"hard against {name}", f"{won} won, {GAMES - won - lost} drawn, {lost} lost")


def _free_queens(start: Any) -> Iterator[tuple[Any, list[str]]]:
    """From random games, the first position with a capture of a queen that cannot be answered."""
    random = Random(0)
    for _ in range(POSITIONS):
        position = start
        while not (captures := [move for move in position.moves() if _is_free(position, move)]):
            position = start if position.over else position.play(random.choice(position.moves()))
        yield position, captures


def _is_free(position: Any, move: str) -> bool:
    square = move[2:4]
    return position.holds(square).endswith("queen") and not any(
        reply[2:4] == square for reply in position.play(move).moves()
    )
