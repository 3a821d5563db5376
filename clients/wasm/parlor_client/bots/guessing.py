"""Guesses at the others' secrets that fit all that a player has seen."""

from collections.abc import Generator, Iterator, Sequence
from random import Random

from parlor_client.bots.searching import Past
from parlor_client.bots.unseen_cards import Deal, UnseenCards
from parlor_client.games.kit import HIDDEN, REVEAL, Position
from parlor_client.games.queries import LEFT, after, secret_of

_MOVES_PER_SLICE = 20
_MOST_MISSES = 2000


def guesses(past: Past, seen: Position, rng: Random) -> Iterator[Position | None]:
    """Positions that `seen` could truly be, with None between slices of work.

    What the others did may rule out nearly all guesses. So it keeps the one that explains the most
    moves, and every other time changes only one secret of that. Cards are too many for this, and
    are dealt to fit each time. It ends if no guess explains all moves.
    """
    start, moves, cards = yield from _since_last_reveal(*past)
    # A player who has left takes their secrets along, and the rules do without.
    gone = {int(move[1:]) for move in past[1] if move.startswith(LEFT)}
    best: dict[int, str] = {}
    furthest, world, attempts = -1, None, 0
    while world is not None or attempts < _MOST_MISSES:
        attempts += 1
        secrets = dict(best) if attempts % 2 else {}
        if secrets:
            del secrets[rng.choice(list(secrets))]
        if (deal := cards.deal(rng)) is not None:
            explained, position = yield from _replay(start, moves, secrets, deal, gone, rng)
            fits = explained == len(moves) and not position.over and position.turn == seen.turn
            if fits or (world is None and explained >= furthest):
                best, furthest, world = secrets, explained, position if fits else None
        yield world


def _since_last_reveal(
    position: Position, moves: Sequence[str]
) -> Generator[None, None, tuple[Position, Sequence[str], UnseenCards]]:
    """The last position that was the same for all, the moves since, and what they say of cards."""
    start = public = position
    first, cards = 0, UnseenCards()
    for place, move in enumerate(moves):
        is_secret = secret_of(public) is not None and not move.startswith(LEFT)
        cards.note(place - first, public, move)
        public = after(public, HIDDEN if is_secret else move)
        position = after(position, move)
        if public.turn == REVEAL:
            start = public = position
            first, cards = place + 1, UnseenCards()
        if place % (_MOVES_PER_SLICE // 2) == 0:
            yield None
    return start, moves[first:], cards


def _replay(
    position: Position,
    moves: Sequence[str],
    secrets: dict[int, str],
    deal: Deal,
    gone: set[int],
    rng: Random,
) -> Generator[None, None, tuple[int, Position]]:
    """Fills in the `secrets` that it lacks. Returns how many moves were legal, and their end."""
    for place, move in enumerate(moves):
        if position.over:
            return place, position
        if place in deal.cards:
            move = deal.cards[place]
        elif move == HIDDEN and secret_of(position) not in gone:
            if not (choices := deal.fitting(place, position.moves())):
                return place, position
            if place not in secrets or secrets[place] not in choices:
                secrets[place] = rng.choice(choices)
            move = secrets[place]
        try:
            position = after(position, move)
        except ValueError:
            deal.refuted(place, position)
            return place, position
        if place % _MOVES_PER_SLICE == _MOVES_PER_SLICE - 1:
            yield None
    return len(moves), position
