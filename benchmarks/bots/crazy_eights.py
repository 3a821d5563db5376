"""Level against level at Crazy Eights. Luck is most of this game, so it takes thousands."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from benchmarks.bots.players import Player, at_random, computer
from benchmarks.bots.rows import Figure, share
from parlor_client.games.crazy_eights.rules import Position, start
from parlor_client.games.kit import CHANCE, HIDDEN

GAMES = 4000


def as_seen(position: Position) -> Position:
    """By the mover. The stock is emptied, as what it lists would give the other hands away."""
    players = [player._replace(hand=(HIDDEN,) * len(player.hand)) for player in position.players]
    players[position.mover] = position.players[position.mover]
    return replace(position, players=tuple(players), stock=())


def wins(player: Player, opponent: Player, seed: int, seats: int = 2) -> bool:
    """Each deal is played from every seat in turn."""
    position, dealer, rng = start(seats), Random(seed // seats), Random(seed)
    while not position.over:
        if position.turn == CHANCE:
            move = dealer.choice(position.moves())
        else:
            move = (player if position.turn == seed % seats else opponent)(as_seen(position), rng)
        position = position.play(move)
    return position.winner == seed % seats


def measure(slices: int) -> Iterator[Figure]:
    easy, medium, hard = (computer(level, slices) for level in ("easy", "medium", "hard"))
    for what, player, opponent, seats, target in (
        ("easy beats random", easy, at_random, 2, 0.6),
        ("medium beats easy", medium, easy, 2, 0.6),
        ("hard beats medium", hard, medium, 2, 0.55),
        ("hard beats three of easy", hard, easy, 4, 0.35),
        ("hard beats three of medium", hard, medium, 4, 0.25),
    ):
        yield share(what, [wins(player, opponent, seed, seats) for seed in range(GAMES)], target)
