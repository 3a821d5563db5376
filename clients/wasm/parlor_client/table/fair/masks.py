"""Cards as points on the Edwards curve. To mask one is to multiply it by a secret number.

Masks come off in any order, so a player can take theirs off a card that others have masked since.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from itertools import count
from math import prod

from parlor_client.platforms.interface import Crypto
from parlor_client.table.log.commitments import digest
from parlor_client.table.log.deck import Deck
from parlor_client.table.log.piles import Draw, Pile

_ORDER = 2**252 + 27742317777372353535851937790883648493
_EIGHTH = pow(8, -1, _ORDER)


class FalseCardError(ValueError):
    """A point is off the curve or of small order, or keys open it to no card."""


def masked(crypto: Crypto, pile: Pile, number: int, deck_key: str) -> Iterator[bytes]:
    """What this pass must make of each point before it, one by one, as each takes a while.

    A pass that mixes has them sorted afterwards.
    """
    this = pile.passes[number]
    points = pile.passes[number - 1].points if number else _card_points(crypto, pile)
    mix = pile.pass_of(this.player, locks=False)
    assert mix
    mask = _scalar(mix.mask_key(deck_key))
    unmask = pow(mask, -1, _ORDER)
    for slot, point in enumerate(points):
        scalar = unmask * _scalar(this.slot_key(deck_key, slot)) if this.locks else mask
        yield _times(crypto, scalar % _ORDER, point)


def slot_key(deck: Deck, draw: Draw, player: int, deck_key: str) -> str:
    """What the player's mask on this card is made from, or "" if it has none of theirs."""
    pile = deck.piles[draw.pile]
    if lock := pile.pass_of(player, locks=True):
        return lock.slot_key(deck_key, draw.slot)
    mix = pile.pass_of(player, locks=False)  # One who has left between the two passes.
    return mix.mask_key(deck_key) if mix else ""


def kept_key(deck: Deck, draw: Draw, owners_deck_key: str) -> str:
    """The one key that the others lack. An owner who has not shuffled has none."""
    lock = None if draw.owner is None else deck.piles[draw.pile].pass_of(draw.owner, locks=True)
    return lock.slot_key(owners_deck_key, draw.slot) if lock else ""


def card_of(crypto: Crypto, deck: Deck, draw: Draw, owners_key: str = "") -> str:
    """Takes every mask off, with the keys that all know and the one that the owner has kept."""
    pile = deck.piles[draw.pile]
    given: Mapping[int | None, str] = {draw.owner: owners_key} | dict(draw.keys)
    keys = (
        slot_key(deck, draw, who.player, who.key) if who.key else given.get(who.player, "")
        for who in deck.keyholders
        if pile.pass_of(who.player, locks=False)
    )
    return _unmasked(crypto, pile.cards, pile.passes[-1].points[draw.slot], tuple(keys))


@lru_cache(maxsize=1024)
def _unmasked(crypto: Crypto, cards: tuple[str, ...], point: bytes, keys: tuple[str, ...]) -> str:
    plain = _times(crypto, pow(prod(map(_scalar, keys)), -1, _ORDER), point)
    for number, card in enumerate(cards):
        if card_point(crypto, number) == plain:
            return card
    raise FalseCardError


def _card_points(crypto: Crypto, pile: Pile) -> Iterable[bytes]:
    return (card_point(crypto, number) for number in range(len(pile.cards)))


@cache
def card_point(crypto: Crypto, number: int) -> bytes:
    """From a hash, so that nobody knows a number that turns one card into another."""
    tries = (bytes.fromhex(digest("card", number, attempt)) for attempt in count())
    return next(filter(None, (crypto.multiply(1, each) for each in tries)))


def _scalar(key: str) -> int:
    return int(digest("scalar", key), 16) % (_ORDER - 1) + 1


@lru_cache(maxsize=2048)
def _times(crypto: Crypto, scalar: int, point: bytes) -> bytes:
    """The library also multiplies by 8, which wipes off any mark that a cheat has put on a card."""
    if not (product := crypto.multiply(scalar * _EIGHTH % _ORDER, point)):
        raise FalseCardError
    return product
