"""The computer at Crazy Eights. Luck is most of this game, so it weighs moves and searches none."""

from collections.abc import Iterator
from random import Random

from parlor_client.games.cards import DECK, take, unseen

from .rules import DRAW, EIGHT, PASS, Position

_OVERLOOKS = 0.15
"""How often easy draws although it could play."""


def search(position: Position, level: str, rng: Random) -> Iterator[str | None]:
    moves = list(position.moves())
    plays = [move for move in moves if move not in (DRAW, PASS)]
    rng.shuffle(plays)
    if not plays or (level == "easy" and DRAW in moves and _overlooks(position, rng)):
        yield moves[-1]
    elif level == "easy":
        yield plays[0]
    else:
        merit = _own_suit if level == "medium" else _chances
        # An eight can always be played later, so it is the best card to be left with.
        yield max(plays, key=lambda move: (move[0] != EIGHT, merit(position, move)))


def _overlooks(position: Position, rng: Random) -> bool:
    """Nobody overlooks their last card."""
    return len(position.players[position.mover].hand) > 1 and rng.random() < _OVERLOOKS


def _own_suit(position: Position, move: str) -> float:
    """How many cards it keeps of the suit that is then to follow."""
    rest = take(position.players[position.mover].hand, move[:2])
    return sum(card[1] == move[-1] and card[0] != EIGHT for card in rest)


def _chances(position: Position, move: str) -> float:
    """It turns to a suit that the others are short of, and keeps pairs, which can change the suit.

    It counts the cards that are gone, and takes a player who drew on a suit to have none of it.
    The weights were fitted in games against medium.
    """
    after, hand = position.play(move), position.players[position.mover].hand
    rest, rival = take(hand, move[:2]), after.players[after.mover]
    others = unseen(DECK, (*hand, *position.discards))
    answers = sum(after.fits(card) and card[1] != rival.drew_on for card in others)
    is_stuck = (1 - answers / len(others)) ** len(rival.hand)
    of_the_suit = sum(card[1] == move[-1] for card in others)
    of_the_rank = sum(card[0] == move[0] for card in rest)
    names_a_void = move[0] == EIGHT and not _own_suit(position, move)
    return 12 * is_stuck - of_the_suit - 3 * of_the_rank - 14 * names_a_void
