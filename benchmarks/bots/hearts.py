"""The points that one player takes in single hands, against three of another kind."""

from collections.abc import Iterator
from random import Random

from benchmarks.bots.players import Player, at_random, computer
from benchmarks.bots.rows import Figure
from parlor_client.games.hearts.rules import Position
from parlor_client.games.kit import CHANCE, HIDDEN


def points(player: Player, opponent: Player, seed: int) -> tuple[int, ...]:
    """The player's, and then the others'. Seeds go through every seat and every way of passing."""
    rng, seat = Random(seed), seed % 4
    position = Position(goal=1, hands_played=seed // 4 % 4)
    views = [position] * 4
    while not position.over:
        if (turn := position.turn) == CHANCE:
            move = rng.choice(position.moves())
        else:
            move = (player if turn == seat else opponent)(views[turn], rng)
        secret = position.secret_of
        seen_by = range(4) if secret is None else secret if isinstance(secret, tuple) else [secret]
        views = [view.play(move if n in seen_by else HIDDEN) for n, view in enumerate(views)]
        position = position.play(move)
    return position.scores[seat:] + position.scores[:seat]


def _row(what: str, player: Player, opponent: Player, hands: int, most: float = 0) -> Figure:
    """`most` is the target: a share of what the best of the others takes."""
    results = zip(*(points(player, opponent, seed) for seed in range(hands)), strict=True)
    own, *others = (sum(each) / hands for each in results)
    figure = f"{own:.2f} against {', '.join(f'{each:.2f}' for each in others)} in {hands} hands"
    missed = bool(most) and own > most * min(others)
    return Figure(what, f"{figure}, target {most:.0%} of each" if most else figure, missed)


def measure(slices: int) -> Iterator[Figure]:
    easy, medium, hard = (computer(level, slices) for level in ("easy", "medium", "hard"))
    yield _row("points a hand: hard against random", hard, at_random, 1000, most=0.5)
    yield _row("hard against medium", hard, medium, 400)
    yield _row("medium against easy", medium, easy, 400)
