"""For the rules of a card game. docs/cards.md shows how they are used."""

from collections import Counter
from collections.abc import Iterable

from parlor_client.games.kit import HIDDEN
from parlor_client.words import say

RANKS = "23456789TJQKA"
SUITS = "CDHS"
DECK = tuple(rank + suit for suit in SUITS for rank in RANKS)


def take(hand: tuple[str, ...], card: str) -> tuple[str, ...]:
    """The hand without this card. Any `HIDDEN` one may be it, which the table has checked."""
    for held in card, HIDDEN:
        if held in hand:
            at = hand.index(held)
            return hand[:at] + hand[at + 1 :]
    raise ValueError(say("You do not hold that card."))


def unseen(cards: Iterable[str], seen: Iterable[str]) -> list[str]:
    """What is left of `cards` without those in `seen`. Equal cards are counted."""
    return list((Counter(cards) - Counter(seen)).elements())
