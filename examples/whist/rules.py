"""One hand of whist. The same rules run with all cards known, and with some `HIDDEN`."""

from dataclasses import dataclass, replace

from parlor_client.games.cards import DECK, RANKS, card_name, suit_name, take, unseen
from parlor_client.games.kit import CHANCE, HIDDEN


@dataclass(frozen=True)
class Position:
    dealt: tuple[str, ...] = ()
    hands: tuple[tuple[str, ...], ...] = ((), (), (), ())
    played: tuple[str, ...] = ()
    leaders: tuple[int, ...] = (0,)  # Of each trick. All but the first took the trick before.

    draws_from = "deck"

    @property
    def trick(self) -> tuple[str, ...]:
        return self.played[4 * (len(self.leaders) - 1) :]

    @property
    def turn(self) -> int:
        return CHANCE if len(self.dealt) < 52 else (self.leaders[-1] + len(self.trick)) % 4

    @property
    def secret_of(self) -> int | None:
        return len(self.dealt) % 4 if len(self.dealt) < 51 else None  # All see the last card.

    @property
    def over(self) -> bool:
        return len(self.played) == 52

    @property
    def standing(self) -> tuple[int, ...]:
        return tuple(sum(taker % 2 == n % 2 for taker in self.leaders[1:]) for n in range(4))

    @property
    def points(self) -> tuple[int, ...]:
        return tuple(max(tricks - 6, 0) for tricks in self.standing)

    @property
    def winner(self) -> int | None:
        return self.standing.index(max(self.standing)) if self.over else None

    def cards_shown(self, move: str) -> tuple[str, ...]:
        return () if move in self.hands[self.turn] else (move,)  # The turned card needs no proof.

    def moves(self) -> list[str]:
        if self.turn == CHANCE:
            return unseen(DECK, self.dealt)
        if HIDDEN in (hand := self.hands[self.turn]):
            return unseen(DECK, self.played)
        return [card for card in hand if self.trick and card[1] == self.trick[0][1]] or list(hand)

    def play(self, move: str) -> "Position":
        if move not in self.moves() and not (move == HIDDEN and self.secret_of is not None):
            raise ValueError("Play one of your cards, and follow suit if you can.")
        hands = list(self.hands)
        if self.turn == CHANCE:
            hands[len(self.dealt) % 4] += (move,)
            return replace(self, hands=tuple(hands), dealt=(*self.dealt, move))
        hands[self.turn] = take(hands[self.turn], move)
        leaders, trick = self.leaders, (*self.trick, move)
        if len(trick) == 4:
            trumps, led = self.dealt[-1][1], trick[0][1]
            best = max(trick, key=lambda c: (c[1] == trumps, c[1] == led, RANKS.index(c[0])))
            leaders += ((leaders[-1] + trick.index(best)) % 4,)
        return replace(self, hands=tuple(hands), played=(*self.played, move), leaders=leaders)

    def describe(self, names: tuple[str, ...]) -> list[str]:
        if self.turn == CHANCE:
            return ["The cards are being dealt."]
        held = {f"{name} holds": hand for name, hand in zip(names, self.hands, strict=True)}
        return [f"Trumps are {suit_name(self.dealt[-1][1])}."] + [
            f"{where}: {', '.join(map(card_name, cards))}."
            for where, cards in (held | {"On the table": self.trick}).items()
            if cards and HIDDEN not in cards
        ]


def narrate(before: Position, move: str, after: Position, names: tuple[str, ...]) -> str:
    if before.turn == CHANCE:
        return "" if before.secret_of is not None else f"The {card_name(move)} is turned up."
    taken = "" if after.trick else f" {names[after.leaders[-1]]} takes the trick."
    return f"{names[before.turn]} plays the {card_name(move)}.{taken}"
