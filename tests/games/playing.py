"""Ways to reach a position."""

from random import Random

from benchmarks.bots.players import at_random, play_game
from parlor_client.games import GAMES
from parlor_client.games.kit import CHANCE
from parlor_client.games.queries import MOST_SEATS


def after(slug, moves):
    position = GAMES[slug].start()
    for move in moves:
        position = position.play(move)
    return position


def random_game(slug, seed, **terms):
    return play_game(GAMES[slug].start(**terms), [at_random] * MOST_SEATS, Random(seed))


def rolled(slug):
    """The moves to the first position at which a player moves, and that position."""
    position, moves = GAMES[slug].start(), []
    while position.turn == CHANCE:
        moves.append(position.moves()[-1])
        position = position.play(moves[-1])
    return moves, position
