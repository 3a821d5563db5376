"""Hard against players that take every box and avoid third sides, and level against level."""

from collections.abc import Iterator
from random import Random

from benchmarks.bots.players import computer, match, play_game
from benchmarks.bots.rows import Figure, share
from parlor_client.games.dots_and_boxes.rules import Position, start


def _closing(position: Position) -> list[str]:
    return [move for move in position.moves() if position.play(move).owners != position.owners]


def _safe(position: Position) -> list[str]:
    lattice = position.lattice

    def sides_drawn(move: str) -> int:
        boxes = lattice.beside[lattice.lines[move]]
        return max((lattice.sides[box] & position.drawn).bit_count() for box in boxes)

    return [move for move in position.moves() if sides_drawn(move) < 2]


def greedy(position: Position, rng: Random) -> str:
    return rng.choice(_closing(position) or _safe(position) or position.moves())


def thrifty(position: Position, rng: Random) -> str:
    """As `greedy`, but when it must give boxes away, it gives the fewest."""

    def left_after(move: str) -> int:
        after = position.play(move)
        while closing := _closing(after):
            after = after.play(closing[0])
        return after.owners.count(None)

    moves = _closing(position) or _safe(position)
    return rng.choice(moves) if moves else max(position.moves(), key=left_after)


def measure(slices: int) -> Iterator[Figure]:
    easy, medium, hard = (computer(level, slices) for level in ("easy", "medium", "hard"))
    for size in "345":
        for name, opponent, target in ("greedy", greedy, 0.9), ("thrifty", thrifty, 0):
            games = match(start(size=size), hard, opponent, 100)
            won = [history[-1].winner == seat for seat, history in games]
            yield share(f"{size} x {size}: hard beats {name}", won, target)
    games = match(start(), medium, easy, 100)
    yield share("4 x 4: medium beats easy", [history[-1].winner == seat for seat, history in games])
    won = []
    for seed in range(60):
        players = [hard if seat == seed % 3 else thrifty for seat in range(3)]
        won.append(play_game(start(seats=3), players, Random(seed))[-1].winner == seed % 3)
    yield share("4 x 4: hard beats two thrifty players", won)
