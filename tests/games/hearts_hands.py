"""Games of Hearts to test with, and what each player sees of them."""

from functools import reduce
from random import Random

from parlor_client.games.hearts.rules import Position
from parlor_client.games.kit import HIDDEN
from parlor_client.games.queries import seen_by

NO_PASS = Position(goal=50, hands_played=3)


def after(position, moves):
    return reduce(Position.play, moves.split() if isinstance(moves, str) else moves, position)


def deal(*hands):
    """The draws that give each player these cards."""
    return [card for cards in zip(*map(str.split, hands), strict=True) for card in cards]


def random_moves(position, seed, until=lambda position: False):
    rng, moves = Random(seed), []
    while not (position.over or until(position)):
        moves.append(rng.choice(position.moves()))
        position = position.play(moves[-1])
    return moves


def as_seen(position, moves, player):
    """Hands that have been played to their end are shown, unless the moves stop just there."""
    seen, shown = [], 0
    for place, move in enumerate(moves):
        if not position.dealt:
            shown = place
        seen.append(move if player in (seen_by(position) or [player]) else HIDDEN)
        position = position.play(move)
    return [*moves[:shown], *seen[shown:]]
