"""Deals the cards that a player has not seen, so that they fit what has happened since.

Late in a hand, not one blind deal in millions would. But each card that somebody showed must be one
that they drew. And if the rules refuse a move that was really made, the guess gave its maker a card
that they cannot have held, such as one of a suit that they did not follow.

A *draw* here is a hidden one, and goes by its place among the moves.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import NamedTuple

from parlor_client.games.kit import CHANCE, HIDDEN, Position
from parlor_client.games.queries import LEFT, cards_go_to, cards_shown, draws_from, seen_by

_MISSES_BEFORE_DOUBT = 20


class _Event(NamedTuple):
    """A move, with the position before it as a spectator sees it."""

    place: int
    public: Position
    move: str
    player: int
    shown: tuple[str, ...] = ()
    receiver: int | None = None
    is_secret: bool = False
    choices: Sequence[str] = ()
    """What it may have been, if it handed cards over unseen."""


class _Shown(NamedTuple):
    """A card that came to light, and the draws that could have brought it."""

    place: int
    card: str
    draws: list[int]


class UnseenCards:
    """Hears a game's moves through `note`, and then deals as often as it is asked."""

    def __init__(self) -> None:
        self.events: dict[int, _Event] = {}
        self.lacked: defaultdict[int, set[str]] = defaultdict(set)
        """By the place of a move, cards that its maker did not hold."""
        self._piles: dict[str, Counter[str]] = {}
        self._pile_of: dict[int, str] = {}
        self._misses = 0

    def note(self, place: int, public: Position, move: str) -> None:
        if move.startswith(LEFT):
            return
        seers, pile = seen_by(public), draws_from(public)
        if pile is not None:
            if pile not in self._piles:
                self._piles[pile] = Counter(public.moves())
            if move == HIDDEN:
                self._pile_of[place] = pile
            else:
                self._piles[pile][move] -= 1
            if seers:
                self.events[place] = _Event(place, public, move, seers[0])
        elif public.turn != CHANCE and self._piles:
            shown, to = () if move == HIDDEN else cards_shown(public, move), cards_go_to(public)
            choices = public.moves() if move == HIDDEN and to is not None else ()
            self.events[place] = _Event(
                place, public, move, public.turn, shown, to, bool(seers), choices
            )

    def deal(self, rng: Random) -> "Deal | None":
        """None if this try has come to a dead end."""
        hands = _Hands(rng)
        for place, event in self.events.items():
            hands.follow(event, self.lacked.get(place, ()))
        cards = self._fill(hands, rng)
        self._misses = self._misses + 1 if cards is None else 0
        if self._misses > _MISSES_BEFORE_DOUBT:
            self.lacked.clear()  # A move may have been refused for some other reason.
        return None if cards is None else Deal(self, cards, hands.passed)

    def _fill(self, hands: "_Hands", rng: Random) -> dict[int, str] | None:
        left = {name: +pile for name, pile in self._piles.items()}

        def sources(number: int) -> list[int]:
            """The latest first: earlier draws suit more cards, and some games play the last."""
            place, card, draws = hands.shown[number]
            piles = {name for name, pile in left.items() if card in pile}
            return [
                draw
                for draw in reversed(draws)
                if self._pile_of[draw] in piles and hands.lacked[draw].get(card, place) >= place
            ]

        if (found := _match(range(len(hands.shown)), sources)) is None:
            return None
        cards = {draw: hands.shown[number].card for draw, number in found.items()}
        for name, pile in left.items():
            draws = [draw for draw, source in self._pile_of.items() if source == name]
            rest = list((pile - Counter(cards[d] for d in draws if d in cards)).elements())
            open_draws = [draw for draw in draws if draw not in cards]
            if (dealt := _deal_out(rest, open_draws, hands.lacked, rng)) is None:
                return None
            cards |= dealt
        return cards


class Deal(NamedTuple):
    """One guess, to be tried against the rules."""

    unseen: UnseenCards
    cards: dict[int, str]
    """By draw."""
    passed: dict[int, list[int | str]]
    """By the place of a hidden move, the draws and known cards that it hands over."""

    def fitting(self, place: int, moves: Sequence[str]) -> Sequence[str]:
        """Those of a player's moves that hand over what this deal has them hand over."""
        if place not in self.passed:
            return moves
        public = self.unseen.events[place].public
        cards = sorted(self.cards[it] if isinstance(it, int) else it for it in self.passed[place])
        return [move for move in moves if sorted(cards_shown(public, move)) == cards]

    def refuted(self, place: int, guessed: Position) -> None:
        """The move made here is illegal in this guess. So the cards that are legal were absent."""
        if (event := self.unseen.events.get(place)) and event.public.turn == guessed.turn >= 0:
            legal = {card for move in guessed.moves() for card in cards_shown(event.public, move)}
            self.unseen.lacked[place] |= legal - {*event.shown}


class _Hands:
    """Follows who holds which draws. Where cards change hands unseen, it picks some at random."""

    def __init__(self, rng: Random) -> None:
        self.shown: list[_Shown] = []
        self.passed: dict[int, list[int | str]] = {}
        self.lacked: defaultdict[int, dict[str, int]] = defaultdict(dict)
        """By draw, each card that it is not, unless that card was shown by this place."""
        self._held: defaultdict[int, list[int | str]] = defaultdict(list)
        """By player: their draws, whether shown since or not, and the cards known to be theirs."""
        self._on_the_way: list[tuple[int, Sequence[int | str]]] = []
        self._rng = rng

    def follow(self, event: _Event, lacked: Iterable[str]) -> None:
        if not event.is_secret:  # Secret moves in a row are made at the same time.
            for receiver, cards in self._on_the_way:
                self._held[receiver] += cards
            self._on_the_way.clear()
        hand = self._held[event.player]
        if event.public.turn == CHANCE:
            hand.append(event.place if event.move == HIDDEN else event.move)
            return
        draws = [each for each in hand if isinstance(each, int)]
        for card in lacked:
            for draw in draws:
                self.lacked[draw].setdefault(card, event.place)
        for card in event.shown:
            if card in hand:
                hand.remove(card)
            else:
                self.shown.append(_Shown(event.place, card, list(draws)))
        if event.choices and event.receiver is not None:
            self._on_the_way.append((event.receiver, self._give_away(event)))
        elif event.is_secret and event.receiver is not None:
            self._on_the_way.append((event.receiver, event.shown))
        elif event.is_secret:
            hand += event.shown

    def _give_away(self, event: _Event) -> list[int | str]:
        hand = self._held[event.player]
        size = len(cards_shown(event.public, self._rng.choice(event.choices)))
        given = self.passed[event.place] = self._rng.sample(hand, min(size, len(hand)))
        for each in given:
            hand.remove(each)
        for shown in self.shown:
            shown.draws[:] = (draw for draw in shown.draws if draw not in given)
        return given


def _deal_out(
    cards: list[str], draws: list[int], lacked: dict[int, dict[str, int]], rng: Random
) -> dict[int, str] | None:
    """A card for each draw. Those with the fewest to choose from come first."""
    rng.shuffle(cards)
    rng.shuffle(draws)
    draws.sort(key=lambda draw: -len(lacked[draw]))
    found = _match(draws, lambda at: [n for n, card in enumerate(cards) if card not in lacked[at]])
    return None if found is None else {draw: cards[number] for number, draw in found.items()}


def _match(takers: Iterable[int], choices: Callable[[int], list[int]]) -> dict[int, int] | None:
    """Gives each taker one of its choices, the first that is free. Returns the takers by choice.

    If none is free, an earlier taker makes way: this is bipartite matching, by augmenting paths.
    """
    taken: dict[int, int] = {}

    def seat(taker: int, tried: set[int]) -> bool:
        wanted = choices(taker)
        for choice in [each for each in wanted if each not in taken][:1] or wanted:
            if choice not in tried:
                tried.add(choice)
                if choice not in taken or seat(taken[choice], tried):
                    taken[choice] = taker
                    return True
        return False

    return taken if all(seat(taker, set()) for taker in takers) else None
