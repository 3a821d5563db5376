"""Guesses at the others' secrets that fit all that a player has seen."""

from collections.abc import Generator, Iterator, Sequence
from random import Random

from parlor_client.bots.searching import Past
from parlor_client.games.asking import LEFT, after, secret_of
from parlor_client.games.kit import HIDDEN, Position

_MOVES_PER_SLICE = 20
_MOST_MISSES = 2000


def guesses(past: Past, seen: Position, rng: Random) -> Iterator[Position | None]:
    """Positions that `seen` could truly be, with None between slices of work.

    What the others did may rule out nearly all guesses. So it keeps the one that explains the most
    moves, and every other time changes only one secret of that. It ends if none explains them all.
    """
    start, moves = past
    # A player who has left takes their secrets along, and the rules do without.
    gone = {int(move[1:]) for move in moves if move.startswith(LEFT)}
    known = 0
    while known < len(moves) and (moves[known] != HIDDEN or secret_of(start) in gone):
        start, known = after(start, moves[known]), known + 1
        if known % _MOVES_PER_SLICE == 0:
            yield None
    moves = moves[known:]
    best: dict[int, str] = {}
    furthest, world, attempts = -1, None, 0
    while world is not None or attempts < _MOST_MISSES:
        attempts += 1
        secrets = dict(best) if attempts % 2 else {}
        if secrets:
            del secrets[rng.choice(list(secrets))]
        explained, position = yield from _replay(start, moves, secrets, gone, rng)
        fits = explained == len(moves) and not position.over and position.turn == seen.turn
        if fits or (world is None and explained >= furthest):
            best, furthest, world = secrets, explained, position if fits else None
        yield world


def _replay(
    position: Position, moves: Sequence[str], secrets: dict[int, str], gone: set[int], rng: Random
) -> Generator[None, None, tuple[int, Position]]:
    """Fills in the `secrets` that it lacks. Returns how many moves were legal, and their end."""
    for place, move in enumerate(moves):
        if position.over:
            return place, position
        if move == HIDDEN and secret_of(position) not in gone:
            if not (choices := position.moves()):
                return place, position
            if place not in secrets or secrets[place] not in choices:
                secrets[place] = rng.choice(choices)
            move = secrets[place]
        try:
            position = after(position, move)
        except ValueError:
            return place, position
        if place % _MOVES_PER_SLICE == _MOVES_PER_SLICE - 1:
            yield None
    return len(moves), position
