"""Liar's Dice. A move is a bid, "3x4" for three fours, or "liar". Chance's is a hand: "13356"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple, TypeVar

from parlor_client.games.kit import CHANCE, HIDDEN, REVEAL, squeeze
from parlor_client.words import listed, say, say_count

from .phrases import counted

T = TypeVar("T")

FACES = "123456"
LIAR = "liar"


class Bid(NamedTuple):
    """Ordered as the rules order them."""

    dice: int
    face: str
    player: int

    @property
    def move(self) -> str:
        return f"{self.dice}x{self.face}"

    @property
    def words(self) -> str:
        return counted(self.dice, self.face)


class Showdown(NamedTuple):
    hands: tuple[str, ...]
    bid: Bid
    caller: int

    @property
    def found(self) -> int:
        return "".join(self.hands).count(self.bid.face)

    @property
    def loser(self) -> int:
        return self.caller if self.found >= self.bid.dice else self.bid.player

    def describe(self, names: tuple[str, ...]) -> list[str]:
        caller, bid, loser = names[self.caller], self.bid.words, names[self.loser]
        return [
            say("In the last round, {name} called {bid} a lie.", name=caller, bid=bid),
            *(
                say("{name} had {hand}.", name=name, hand=listed(hand))
                for name, hand in zip(names, self.hands, strict=False)
                if hand
            ),
            say("That made {found}, so {name} lost a die.", found=self.found, name=loser),
        ]


@cache
def rolls(dice: int) -> tuple[str, ...]:
    """Each sorted hand, as often as there are ways to roll it."""
    if not dice:
        return ("",)
    fewer = rolls(dice - 1)
    grown = {hand: ["".join(sorted(hand + face)) for face in FACES] for hand in set(fewer)}
    return tuple(more for hand in fewer for more in grown[hand])


@cache
def bids(dice: int) -> tuple[str, ...]:
    """All that can be bid on this many dice, from the lowest up."""
    return tuple(f"{count}x{face}" for count in range(1, dice + 1) for face in FACES)


@dataclass(frozen=True, slots=True)
class Position:
    dice: tuple[int, ...]
    """How many each player has."""
    hands: tuple[str, ...]
    """Empty until rolled, and `HIDDEN` on the screens of the others."""
    speaker: int = 0
    """Who bids or calls next, or has just called."""
    bids: tuple[Bid, ...] = ()
    """Those of this round."""
    called: bool = False
    """Only while the call waits for the dice to be shown."""
    showdown: Showdown | None = None
    """How the last round ended. The next is rolled at once, so this is all that is left of it."""

    @property
    def secret_of(self) -> int | None:
        """Whose dice are rolled next."""
        for player, dice in enumerate(self.dice):
            if dice and not self.hands[player] and not self.over:
                return player
        return None

    @property
    def turn(self) -> int:
        if self.called:
            return REVEAL
        return self.speaker if self.secret_of is None else CHANCE

    @property
    def over(self) -> bool:
        return self.dice.count(0) == len(self.dice) - 1

    @property
    def winner(self) -> int | None:
        return self.speaker if self.over else None

    def moves(self) -> Sequence[str]:
        if self.over or self.called:
            return ()
        if (roller := self.secret_of) is not None:
            return rolls(self.dice[roller])
        every = bids(sum(self.dice))
        return (*every[every.index(self.bids[-1].move) + 1 :], LIAR) if self.bids else every

    def play(self, move: str) -> "Position":
        if self.over:
            raise ValueError(say("The game is over."))
        if self.called:
            raise ValueError(say("The dice are being shown."))
        if (roller := self.secret_of) is not None:
            if move != HIDDEN and move not in rolls(self.dice[roller]):
                raise ValueError(say("The dice are being rolled."))
            return replace(self, hands=_with(self.hands, roller, move))
        return self._call() if move == LIAR else self._raise(move)

    def without(self, player: int) -> "Position":
        """The bids counted on their dice, so bidding starts again.

        The others keep their hands, or a friend could leave to get them a better roll. After a
        call those have been shown, so they roll again.
        """
        if not self.dice[player]:
            return self
        dice = _with(self.dice, player, 0)
        hands = ("",) * len(dice) if self.called else _with(self.hands, player, "")
        return Position(dice, hands, _first_with_dice(dice, self.speaker))

    def describe(self, names: tuple[str, ...]) -> list[str]:
        sentences = [*map(_describe_hand, names, self.dice, self.hands)]
        if self.bids:
            said = (
                say("{bid} by {name}", bid=bid.words, name=names[bid.player])
                for bid in reversed(self.bids)
            )
            sentences.append(say("Bids, the latest first: {bids}.", bids=listed(said)))
        if self.called:
            sentences.append(say("{name} calls it a lie.", name=names[self.speaker]))
        return sentences + (self.showdown.describe(names) if self.showdown else [])

    def _raise(self, move: str) -> "Position":
        if move not in self.moves():
            raise ValueError(self._why_not(move))
        dice, face = move.split("x")
        bid, following = Bid(int(dice), face, self.speaker), self.speaker + 1
        return replace(self, bids=(*self.bids, bid), speaker=_first_with_dice(self.dice, following))

    def _why_not(self, move: str) -> str:
        if not (isinstance(move, str) and re.fullmatch(r"[1-9][0-9]*x[1-6]", move)):
            return say("A move is a bid, like 3x4 for three fours, or liar.")
        if move not in bids(sum(self.dice)):
            return say_count(
                "Only {count} die is in play.", "Only {count} dice are in play.", sum(self.dice)
            )
        return say(
            "Bid more dice than {bid}, or as many of a higher face.", bid=self.bids[-1].words
        )

    def _call(self) -> "Position":
        if not self.bids:
            raise ValueError(say("There is no bid to call yet."))
        if HIDDEN in self.hands:
            return replace(self, called=True)
        showdown = Showdown(self.hands, self.bids[-1], self.speaker)
        dice = _with(self.dice, showdown.loser, self.dice[showdown.loser] - 1)
        opener = _first_with_dice(dice, showdown.loser)
        return Position(dice, ("",) * len(dice), opener, showdown=showdown)


def _describe_hand(name: str, dice: int, hand: str) -> str:
    if not dice:
        return say("{name} is out.", name=name)
    if hand in ("", HIDDEN):
        return say_count(
            "{name} has {count} hidden die.", "{name} has {count} hidden dice.", dice, name=name
        )
    return say("{name} has {hand}.", name=name, hand=listed(hand))


def _with(values: tuple[T, ...], player: int, value: T) -> tuple[T, ...]:
    return (*values[:player], value, *values[player + 1 :])


def _first_with_dice(dice: tuple[int, ...], player: int) -> int:
    while not dice[player % len(dice)]:
        player += 1
    return player % len(dice)


def start(seats: int = 2, dice: str = "5") -> Position:
    return Position((int(dice),) * seats, ("",) * seats)


def read_move(typed: str) -> str:
    """Takes "3×4", "3 4" and "3 4s" too."""
    parts = [squeeze(part) for part in re.split(r"[\W_xX]+", typed)]
    bid = re.fullmatch(r"([0-9]+) ([0-9])(?: ?s)?", " ".join(filter(None, parts)))
    return f"{bid[1]}x{bid[2]}" if bid else squeeze(typed)
