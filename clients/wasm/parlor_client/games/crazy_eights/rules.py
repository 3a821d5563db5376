"""Crazy Eights. A move is a card, an eight and the suit it names ("8CH"), "draw" or "pass"."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from parlor_client.games.cards import DECK, SUITS, card_name, in_order, suit_name, take
from parlor_client.games.kit import CHANCE, HIDDEN
from parlor_client.words import listed, say, say_count

DRAW, PASS = "draw", "pass"
EIGHT = "8"


class Player(NamedTuple):
    hand: tuple[str, ...] = ()
    """In the order drawn. On the screens of the others, each card is `HIDDEN`."""
    last: str = ""
    """What their latest turn came to: a card, `DRAW`, or `PASS` with nothing to draw."""
    drew_on: str = ""
    """The suit to follow when they last drew, which they may well lack."""
    is_out: bool = False


@dataclass(frozen=True)
class Position:
    players: tuple[Player, ...]
    stock: tuple[str, ...] = DECK
    """Every card that this screen has not seen leave the stock."""
    left: int = len(DECK)
    """How many cards are really in it."""
    shuffles: int = 0
    discards: tuple[str, ...] = ()
    """The top one is last. Empty during the deal."""
    suit: str = ""
    """The one to follow. Any will do after an eight that was turned up."""
    mover: int = 0
    drawing: bool = False
    """The mover has asked for a card, which is yet to come."""
    has_drawn: bool = False
    passes: int = 0
    """In a row, with nothing to draw."""

    @property
    def turn(self) -> int:
        return CHANCE if self.drawing or not self.discards else self.mover

    @property
    def draws_from(self) -> str:
        """The table shuffles each pile once, so every new stock has a new name."""
        return f"stock {self.shuffles}"

    @property
    def secret_of(self) -> int | None:
        if self.discards:
            return self.mover if self.drawing else None
        next_served = min(self.staying, key=self._count)
        hand_size = 7 if len(self.players) == 2 else 5
        return next_served if self._count(next_served) < hand_size else None

    @cached_property
    def staying(self) -> list[int]:
        return [number for number, player in enumerate(self.players) if not player.is_out]

    @cached_property
    def over(self) -> bool:
        staying = self.staying
        is_rid = bool(self.discards) and not all(map(self._count, staying))
        return is_rid or len(staying) == 1 or self.passes == len(staying)

    @property
    def winners(self) -> tuple[int, ...]:
        fewest = min(map(self._count, self.staying))
        return tuple(n for n in self.staying if self._count(n) == fewest) if self.over else ()

    @property
    def winner(self) -> int | None:
        return self.winners[0] if len(self.winners) == 1 else None

    @property
    def standing(self) -> tuple[int, ...]:
        return tuple(0 if player.is_out else len(player.hand) for player in self.players)

    @property
    def can_draw(self) -> bool:
        return not self.has_drawn and (self.left > 0 or len(self.discards) > 1)

    def fits(self, card: str) -> bool:
        return card[0] in (EIGHT, self.discards[-1][0]) or self.suit in ("", card[1])

    def playable(self) -> list[str]:
        """The cards that the mover may play. Where their hand is hidden, all that they might."""
        hand = self.players[self.mover].hand
        cards = hand[-1:] if self.has_drawn else hand
        if HIDDEN in cards:
            return [card for card in DECK if self.fits(card) and card not in self.discards]
        return list(filter(self.fits, cards))

    def moves(self) -> Sequence[str]:
        if self.over:
            return ()
        if self.turn == CHANCE:
            return self.stock
        plays = (move for card in self.playable() for move in ways_to_play(card))
        return (*plays, DRAW if self.can_draw else PASS)

    def cards_shown(self, move: str) -> tuple[str, ...]:
        return () if move in (DRAW, PASS) else (move[:2],)

    def play(self, move: str) -> "Position":
        if move not in self.moves() and (move != HIDDEN or self.over or self.secret_of is None):
            raise ValueError(self._why_not(move))
        if self.turn == CHANCE:
            return self._deal(move)
        if move == DRAW:
            return self._draw()
        if move == PASS:
            return self._end_turn(DRAW) if self.has_drawn else self._end_turn(PASS, self.passes + 1)
        return self._discard(move)

    def without(self, player: int) -> "Position":
        """Nobody may know their cards, so those stay out of the game."""
        if self.players[player].is_out:
            return self
        rest = replace(self._with(player, self.players[player]._replace(is_out=True)), passes=0)
        return rest._end_turn("") if player == self.mover else rest

    def describe(self, names: tuple[str, ...]) -> list[str]:
        hands = list(map(_describe_hand, names, self.players))
        if not self.discards:
            return hands
        stock = say_count("The stock has {count} card.", "The stock has {count} cards.", self.left)
        sentences = [self.describe_top(), *hands, stock]
        for name, player in zip(names, self.players, strict=False):
            if player.last == PASS:
                sentences.append(say("{name} passes", name=name))
        if self.drawing:
            sentences.append(say("{name} draws", name=names[self.mover]))
        if self.has_drawn:
            name, card = names[self.mover], self.players[self.mover].hand[-1]
            sentences.append(
                say("{name} has drawn a card, and may play it or pass.", name=name)
                if card == HIDDEN
                else say("{name} has drawn the {card}.", name=name, card=card_name(card))
            )
        return sentences

    def describe_top(self) -> str:
        top = card_name(self.discards[-1])
        if self.discards[-1][0] != EIGHT:
            return say("The top card is the {card}.", card=top)
        if not self.suit:
            return say("The top card is the {card}, and any card may follow.", card=top)
        suit = suit_name(self.suit)
        return say("The top card is the {card}, which asks for {suit}.", card=top, suit=suit)

    def _why_not(self, move: str) -> str:
        if self.over:
            return say("The game is over.")
        if self.turn == CHANCE:
            return say("The cards are being dealt.")
        if move == PASS:
            return say("Draw a card before you pass.")
        if move == DRAW:
            if self.has_drawn:
                return say("You have drawn already. Play that card, or pass.")
            return say("There is nothing to draw. Play a card, or pass.")
        card, hand = str(move)[:2], self.players[self.mover].hand
        if card not in DECK or move not in (card, *ways_to_play(card)):
            return say("A move is a card like QS, an eight and a suit like 8CH, draw or pass.")
        if card not in hand and (HIDDEN not in hand or card in self.discards):
            return say("You do not hold that card.")
        if self.has_drawn and hand[-1] not in (card, HIDDEN):
            return say("After drawing, you may play only the card that you drew.")
        if card[0] == EIGHT:
            return say("Name the suit to follow too, like {move} for hearts.", move=f"{card}H")
        if self.discards[-1][0] == EIGHT:
            return say("Play {suit} or an eight.", suit=suit_name(self.suit))
        top = card_name(self.discards[-1])
        return say("Match the suit or rank of the {card}, or play an eight.", card=top)

    def _deal(self, card: str) -> "Position":
        rest = replace(self, stock=_less(self.stock, card), left=self.left - 1)
        if (number := self.secret_of) is None:
            return replace(rest, discards=(card,), suit="" if card[0] == EIGHT else card[1])
        player = self.players[number]
        rest = rest._with(number, player._replace(hand=(*player.hand, card)))
        return replace(rest, drawing=False, has_drawn=self.drawing)

    def _draw(self) -> "Position":
        player = self.players[self.mover]._replace(last=DRAW, drew_on=self.suit)
        asked = replace(self._with(self.mover, player), drawing=True, passes=0)
        if self.left:
            return asked
        stock, top, shuffles = self.discards[:-1], self.discards[-1:], self.shuffles + 1
        return replace(asked, stock=stock, left=len(stock), shuffles=shuffles, discards=top)

    def _discard(self, move: str) -> "Position":
        card, player = move[:2], self.players[self.mover]
        hand = player.hand[:-1] if self.has_drawn else take(player.hand, card)
        played = replace(
            self._with(self.mover, player._replace(hand=hand)),
            stock=_less(self.stock, card),
            discards=(*self.discards, card),
            suit=move[-1],
        )
        return played._end_turn(card)

    def _end_turn(self, last: str, passes: int = 0) -> "Position":
        following = next((n for n in self.staying if n > self.mover), self.staying[0])
        done = self._with(self.mover, self.players[self.mover]._replace(last=last))
        return replace(done, mover=following, drawing=False, has_drawn=False, passes=passes)

    def _with(self, number: int, player: Player) -> "Position":
        return replace(self, players=(*self.players[:number], player, *self.players[number + 1 :]))

    def _count(self, player: int) -> int:
        return len(self.players[player].hand)


def ways_to_play(card: str) -> list[str]:
    return [card + suit for suit in SUITS] if card[0] == EIGHT else [card]


def _describe_hand(name: str, player: Player) -> str:
    if player.is_out:
        return say("{name} is out.", name=name)
    if not player.hand:
        return say("{name} has no cards.", name=name)
    if HIDDEN in player.hand:
        count = len(player.hand)
        return say_count("{name} has {count} card.", "{name} has {count} cards.", count, name=name)
    return say(
        "{name} has {cards}.", name=name, cards=listed(map(card_name, in_order(player.hand)))
    )


def _less(cards: tuple[str, ...], card: str) -> tuple[str, ...]:
    return tuple(each for each in cards if each != card)


def start(seats: int = 2) -> Position:
    return Position((Player(),) * seats)
