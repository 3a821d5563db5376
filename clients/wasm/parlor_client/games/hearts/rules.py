"""Hearts. A hand is dealt, passed, searched for the two of clubs, played, and scored.

Whose turn it is must not depend on a secret, but the holder of the two of clubs leads. So each
player in turn leads it or says `NOT_MINE`. There is no choice in that, so their page does it.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations

from parlor_client.games.cards import DECK, card_name, in_order, read_cards, suit_name, take, unseen
from parlor_client.games.kit import CHANCE, HIDDEN, REVEAL
from parlor_client.words import say

from . import phrases
from .tricks import FIRST_LEAD, PLAYERS, HandResult, Trick, allowed, scored

Cards = tuple[str, ...]

NOT_MINE = "no"
PASSED = 3
_PASS_STEPS = 1, 3, 2, 0
"""How many places further round the table the cards go, in each hand."""


@dataclass(frozen=True)
class Position:
    goal: int
    """The score that ends the game. Any hand reaches 1."""
    scores: tuple[int, ...] = (0,) * PLAYERS
    hands_played: int = 0
    result: HandResult | None = None
    """Of the hand before this one."""
    unchecked: bool = False
    """The hand has ended, but some of its cards were hidden."""
    dealt: Cards = ()
    hands: tuple[Cards, ...] = ((),) * PLAYERS
    passes: tuple[Cards, ...] = ()
    """What each player has given away."""
    tricks: tuple[Trick, ...] = ()
    trick: Trick = Trick(0)  # noqa: RUF009
    """The one under way. Until the first lead, its leader is whoever is being asked."""

    @property
    def is_dealt(self) -> bool:
        return len(self.dealt) == len(DECK)

    @property
    def is_passing(self) -> bool:
        return self.is_dealt and self.receiver(0) != 0 and len(self.passes) < PLAYERS

    @property
    def seeks_lead(self) -> bool:
        return self.is_dealt and not (self.is_passing or self.tricks or self.trick.cards)

    @property
    def turn(self) -> int:
        if self.unchecked:
            return REVEAL
        if not self.is_dealt:
            return CHANCE
        if self.is_passing:
            return len(self.passes)
        return (self.trick.leader + len(self.trick.cards)) % PLAYERS

    @property
    def draws_from(self) -> str:
        return "deck"

    @property
    def secret_of(self) -> int | tuple[int, int] | None:
        if self.is_passing:
            return self.turn, self.receiver(self.turn)
        return len(self.dealt) % PLAYERS if self.turn == CHANCE and not self.over else None

    @property
    def cards_go_to(self) -> int | None:
        return self.receiver(self.turn) if self.is_passing else None

    def cards_shown(self, move: str) -> Cards:
        return () if move == NOT_MINE else cards_in(move)

    @property
    def is_decided(self) -> bool:
        return max(self.scores) >= self.goal

    @property
    def over(self) -> bool:
        return self.is_decided and not self.unchecked

    @property
    def winners(self) -> tuple[int, ...]:
        best = min(self.scores)
        return tuple(n for n, score in enumerate(self.scores) if score == best and self.over)

    @property
    def winner(self) -> int | None:
        return self.winners[0] if len(self.winners) == 1 else None

    @property
    def standing(self) -> tuple[int, ...]:
        return self.scores

    @property
    def taken(self) -> tuple[int, ...]:
        """The points in each player's tricks of this hand."""
        points = [0] * PLAYERS
        for trick in self.tricks:
            points[trick.taker] += trick.cost
        return tuple(points)

    @property
    def played(self) -> list[str]:
        return [card for trick in (*self.tricks, self.trick) for card in trick.cards]

    def receiver(self, giver: int) -> int:
        return (giver + _PASS_STEPS[self.hands_played % len(_PASS_STEPS)]) % PLAYERS

    def giver(self, receiver: int) -> int:
        return (receiver - self.receiver(0)) % PLAYERS

    def received(self, player: int) -> Cards:
        return self.passes[self.giver(player)] if len(self.passes) == PLAYERS else ()

    def sees(self, player: int) -> bool:
        """Whether this is a hand that we were shown, and not only cards that we passed to it."""
        return HIDDEN not in self.dealt[player::PLAYERS]

    def moves(self) -> Sequence[str]:
        if self.over or self.unchecked:
            return []
        if not self.is_dealt:
            return unseen(DECK, self.dealt)
        hand = self.hands[self.turn]
        is_seen = self.sees(self.turn) and HIDDEN not in hand
        if self.is_passing:
            return _passes_from(hand) if is_seen else _all_passes()
        if self.seeks_lead and is_seen:
            return [FIRST_LEAD if FIRST_LEAD in hand else NOT_MINE]
        if self.seeks_lead:
            return [FIRST_LEAD, NOT_MINE]
        if is_seen:
            return allowed(hand, self.trick.cards, not self.tricks, any(self.taken))
        gone = set(self.played)
        return [card for card in DECK if card not in gone] if HIDDEN in hand else list(hand)

    def play(self, move: str) -> "Position":
        if self.over or self.unchecked:
            raise ValueError(say("The hand is over."))
        if not self.is_dealt:
            return self._deal(move)
        if self.is_passing:
            return self._pass(move)
        if move not in self.moves():
            raise ValueError(self._why_not(move))
        if move == NOT_MINE:
            # If all four say so, one has lied. Showing the cards finds out who.
            return replace(self, trick=Trick(self.turn + 1), unchecked=self.turn == PLAYERS - 1)
        hands = self._with(self.turn, take(self.hands[self.turn], move))
        trick = Trick(self.trick.leader, (*self.trick.cards, move))
        if len(trick.cards) < PLAYERS:
            return replace(self, hands=hands, trick=trick)
        after = replace(self, hands=hands, tricks=(*self.tricks, trick), trick=Trick(trick.taker))
        return after if any(hands) else after._next_hand()

    def describe(self, names: tuple[str, ...]) -> list[str]:
        told = [
            say("{name} holds: {cards}.", name=names[player], cards=phrases.named(hand))
            for player, hand in enumerate(self.hands)
            if hand and self.sees(player)
        ]
        if self.is_passing:
            name, to = names[self.turn], names[self.receiver(self.turn)]
            told.append(say("{name} is to pass three cards to {to}.", name=name, to=to))
        elif self.turn >= 0:
            told.append(say("{name} is to play.", name=names[self.turn]))
        if self.trick.cards:
            told.append(say("On the table: {plays}.", plays=phrases.plays(self.trick, names)))
        if self.tricks:
            told.append(phrases.last_trick(self.tricks[-1], names))
            told.append(
                say("Points in this hand: {points}.", points=phrases.each(self.taken, names))
            )
        elif self.result:
            told.append(phrases.outcome(self.result, names))
        return [*told, say("Score: {points}.", points=phrases.each(self.scores, names))]

    def _deal(self, card: str) -> "Position":
        if card != HIDDEN and (card not in DECK or card in self.dealt):
            raise ValueError(say("The cards are being dealt."))
        player = len(self.dealt) % PLAYERS
        hands = self._with(player, (*self.hands[player], card))
        return replace(self, hands=hands, dealt=(*self.dealt, card))

    def _pass(self, move: str) -> "Position":
        hand, cards = self.hands[self.turn], cards_in(move)
        if move == HIDDEN:
            hand, cards = (HIDDEN,) * len(hand), (HIDDEN,) * PASSED
        elif len(cards) != PASSED or len(set(cards) & set(DECK)) != PASSED:
            raise ValueError(say("Pick three cards to pass."))
        for card in cards:
            hand = take(hand, card)
        after = replace(
            self, hands=self._with(self.turn, hand), passes=(*self.passes, in_order(cards))
        )
        hands = tuple(hand + after.received(player) for player, hand in enumerate(after.hands))
        return replace(after, hands=hands)

    def _next_hand(self) -> "Position":
        scores = tuple(map(sum, zip(self.scores, scored(self.taken), strict=True)))
        was_hidden = HIDDEN in self.dealt or any(HIDDEN in cards for cards in self.passes)
        result = HandResult(self.taken, self.tricks[-1])
        return Position(self.goal, scores, self.hands_played + 1, result, was_hidden)

    def _with(self, player: int, hand: Cards) -> tuple[Cards, ...]:
        return (*self.hands[:player], hand, *self.hands[player + 1 :])

    def _why_not(self, move: str) -> str:
        hand = self.hands[self.turn]
        if self.seeks_lead:
            return say("The two of clubs leads.")
        if move not in DECK:
            return say("Play one card, like QS or 10h.")
        if move not in hand:
            return say("You do not hold the {card}.", card=card_name(move))
        if not self.trick.cards:
            return say("Hearts cannot be led until a heart or the queen of spades has been played.")
        if any(card[1] == self.trick.cards[0][1] for card in hand):
            return say("You must follow suit: {suit}.", suit=suit_name(self.trick.cards[0][1]))
        return say("Hearts and the queen of spades cannot be played to the first trick.")


def start(length: str = "50") -> Position:
    return Position(1 if length == "hand" else int(length))


def cards_in(move: str) -> Cards:
    return tuple(re.findall("..?", str(move), re.DOTALL))


def read_move(typed: str) -> str:
    cards = cards_in(move := read_cards(typed))
    return "".join(in_order(cards)) if set(cards) <= set(DECK) else move


def _passes_from(hand: Cards) -> Cards:
    return tuple(map("".join, combinations(in_order(hand), PASSED)))


@cache
def _all_passes() -> Cards:
    return _passes_from(DECK)
