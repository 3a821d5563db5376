"""The cards that one player can read, and the keys with which they can show them."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from parlor_client.platforms.interface import Crypto
from parlor_client.table.fair import masks, whispers
from parlor_client.table.fair.masks import FalseCardError
from parlor_client.table.log.deck import Deck
from parlor_client.table.log.progress import Progress
from parlor_client.words import say


class KnownCards(NamedTuple):
    """Each goes by the place among the moves at which it was drawn or made."""

    moves: dict[int, str]
    """The hidden moves that the player may see: their own draws, and what they were told."""
    cards: dict[int, str]
    keys: dict[int, str]

    @classmethod
    def of(cls, crypto: Crypto, progress: Progress, player: int, deck_key: str) -> "KnownCards":
        """Raises a `ValueError` if somebody has cheated. Only an audit can say who."""
        deck = progress.deck
        assert deck
        own = [draw for draw in deck.draws if draw.owner == player]
        keys = {draw.place: masks.kept_key(deck, draw, deck_key) for draw in own}
        heard = {
            secret: whispers.heard(crypto, deck, secret, player, deck_key)
            for secret in deck.whispers
            if player in secret.listeners
        }
        for secret, told in heard.items():
            keys |= zip(secret.draws, told.keys, strict=True)
        cards = {
            draw.place: draw.card or masks.card_of(crypto, deck, draw, keys[draw.place])
            for draw in deck.draws
            if draw.card or draw.place in keys
        }
        moves = {draw.place: cards[draw.place] for draw in own}
        for secret, told in heard.items():
            position = progress.positions[secret.place]
            position.play(told.move)  # A game's `cards_shown` need not cope with nonsense.
            if not secret.fits(position, told.move, cards):
                raise FalseCardError
            moves[secret.place] = told.move
        for number, pile in enumerate(deck.piles):
            seen = (cards[d.place] for d in deck.draws if d.pile == number and d.place in cards)
            if Counter(seen) - Counter(pile.cards):
                raise FalseCardError  # A card has been put in twice.
        return cls(moves, cards, keys)

    def showing(self, deck: Deck, player: int, cards: Sequence[str]) -> tuple[int, ...]:
        """The draws to name for these cards. Raises a `ValueError` for the player."""
        held = [draw.place for draw in deck.draws if draw.holder == player and not draw.card]
        places = list[int]()
        for card in cards:
            fitting = (at for at in held if self.cards.get(at) == card and at not in places)
            if (place := next(fitting, None)) is None:
                raise ValueError(say("You do not hold that card."))
            places.append(place)
        return tuple(places)
