"""For the rules of a card game. docs/cards.md shows how they are used."""

import re
from collections import Counter
from collections.abc import Iterable

from parlor_client.games.kit import HIDDEN, squeeze
from parlor_client.words import say

RANKS = "23456789TJQKA"
SUITS = "CDHS"
DECK = tuple(rank + suit for suit in SUITS for rank in RANKS)

_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤❤", "CDHSCDHSH")
_SHOWN = {card: "CDSH".index(card[1]) * len(RANKS) + RANKS.index(card[0]) for card in DECK}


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


def in_order(cards: Iterable[str]) -> tuple[str, ...]:
    """As a player holds them: black and red suits in turn, each from low to high, then the rest."""
    return tuple(sorted(cards, key=lambda card: (_SHOWN.get(card, len(DECK)), card)))


def card_name(card: str) -> str:
    """Such as "queen of spades", in the player's language."""
    if card not in DECK:
        return say("hidden card") if card == HIDDEN else card
    courts = {"J": say("jack"), "Q": say("queen"), "K": say("king"), "A": say("ace")}
    rank = courts.get(card[0]) or RANKS.index(card[0]) + 2
    match card[1]:
        case "C":
            return say("{rank} of clubs", rank=rank)
        case "D":
            return say("{rank} of diamonds", rank=rank)
        case "H":
            return say("{rank} of hearts", rank=rank)
    return say("{rank} of spades", rank=rank)


def suit_name(suit: str) -> str:
    # Translators: a suit of cards.
    return {"C": say("clubs"), "D": say("diamonds"), "H": say("hearts"), "S": say("spades")}[suit]


def read_cards(typed: str) -> str:
    """A `read_move` for cards. "q♠", "♠Q" and "queen of spades" are `QS`, and "10h 2c" is `TH2C`.

    A suit or a digit may follow, as in `8CH` or `QS2`. Anything else, such as "Draw", comes back
    as from `squeeze`.
    """
    plain = text = squeeze(typed.translate(_SYMBOLS))
    if move := _in_notation(plain):
        return move
    for card in DECK:
        text = text.replace(squeeze(card_name(card)), card)
    return _in_notation(text) or plain


def _in_notation(text: str) -> str | None:
    text = text.upper().replace("10", "T")
    if re.fullmatch(f"([{SUITS}][{RANKS}])+", text):
        return re.sub("(.)(.)", r"\2\1", text)
    return text if re.fullmatch(f"([{RANKS}][{SUITS}])+[{SUITS}0-9]?", text) else None
