"""What a trick allows, who takes it, and what it costs. The rules and the computer share this."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from parlor_client.games.cards import DECK, RANKS

PLAYERS, ALL_POINTS = 4, 26
QUEEN, FIRST_LEAD = "QS", "2C"
RANK = {card: RANKS.index(card[0]) for card in DECK}
COST = {card: 13 if card == QUEEN else int(card[1] == "H") for card in DECK}


class Trick(NamedTuple):
    leader: int
    cards: tuple[str, ...] = ()

    @property
    def plays(self) -> list[tuple[int, str]]:
        return [((self.leader + n) % PLAYERS, card) for n, card in enumerate(self.cards)]

    @property
    def taker(self) -> int:
        return (self.leader + self.cards.index(highest(self.cards))) % PLAYERS

    @property
    def cost(self) -> int:
        return cost(self.cards)


class HandResult(NamedTuple):
    """Of a hand."""

    taken: tuple[int, ...]
    last_trick: Trick


def highest(trick: Sequence[str]) -> str:
    """Of the suit that was led."""
    return max([card for card in trick if card[1] == trick[0][1]], key=RANK.__getitem__)


def cost(cards: Iterable[str]) -> int:
    return sum(map(COST.__getitem__, cards))


def allowed(hand: Sequence[str], trick: Sequence[str], is_first: bool, broken: bool) -> list[str]:
    """`broken` says that a heart or the queen has been played."""
    if not trick:
        cards = [] if broken else [card for card in hand if card[1] != "H"]
    elif not (cards := [card for card in hand if card[1] == trick[0][1]]) and is_first:
        cards = [card for card in hand if not COST[card]]
    return cards or list(hand)


def scored(taken: Sequence[int]) -> tuple[int, ...]:
    """What a hand adds to each score. To take every point is to shoot the moon."""
    return tuple(ALL_POINTS - points for points in taken) if ALL_POINTS in taken else tuple(taken)
