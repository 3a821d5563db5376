"""Checks what entries claim of cards, and at the end of a hand every step of the shuffle.

The rules take such claims as they come, so a page replays its own saved log with no curve.
"""

from collections.abc import Generator
from typing import TypeVar, cast

from parlor_client.games import queries
from parlor_client.platforms.interface import Crypto
from parlor_client.table.fair import masks, whispers
from parlor_client.table.fair.masks import FalseCardError
from parlor_client.table.log.deck import Deck, SharedSecret
from parlor_client.table.log.entries import Audit, CardMove, TurnUp
from parlor_client.table.log.progress import Progress

T = TypeVar("T")


def check_claim(crypto: Crypto, before: Progress, entry: CardMove | TurnUp | Audit) -> None:
    """For an entry that the rules have accepted. Raises a `ValueError` if it lies."""
    deck = before.deck
    assert deck
    match entry:
        case CardMove(_, move, _, draws, keys):
            shown = zip(filter(None, map(deck.draw_at, draws)), keys, strict=True)
            cards = tuple(masks.card_of(crypto, deck, draw, key) for draw, key in shown)
            is_true = cards == queries.cards_shown(before.position, move)
        case TurnUp(_, card):
            is_true = card == masks.card_of(crypto, deck, deck.pending[-1])
        case Audit(_, moves, cheats):
            # One who finds no fault speaks only for themselves. Each page makes its own audit.
            is_true = (
                cheats == (finish(first_cheat(crypto, deck)),)
                if cheats
                else moves == finish(unknown_moves(crypto, deck))
            )
    if not is_true:
        raise ValueError("That is not what the keys show.")


def first_cheat(crypto: Crypto, deck: Deck) -> Generator[None, None, int | None]:
    """Who has taken the first false step, now that the keys are open. It pauses at each card."""
    keys = {who.player: who.key for who in deck.keyholders}
    for who in deck.keyholders:
        if who.key and who.public_key != whispers.public_key(crypto, who.key):
            return who.player
    for pile in deck.piles:
        for number, (player, locks, _, points) in enumerate(pile.passes):
            right = []
            for point in masks.masked(crypto, pile, number, keys[player]):
                right.append(point)
                yield
            if points != tuple(right if locks else sorted(right)):
                return player
    for draw in deck.draws + deck.pending:
        for player, key in draw.keys:
            if key != masks.slot_key(deck, draw, player, keys[player]):
                return player
    for secret in deck.whispers:
        if not _is_sound(crypto, deck, secret, keys):
            return secret.speaker
    return None


def unknown_moves(crypto: Crypto, deck: Deck) -> Generator[None, None, tuple[str, ...]]:
    """The cards that were never shown, and then what was whispered."""
    moves = []
    for draw in deck.draws:
        if not draw.card:
            moves.append(masks.card_of(crypto, deck, draw))
            yield
    keys = {who.player: who.key for who in deck.keyholders}
    for secret in deck.whispers:
        listener = secret.listeners[0]
        moves.append(whispers.heard(crypto, deck, secret, listener, keys[listener]).move)
    return tuple(moves)


def finish(work: Generator[None, None, T]) -> T:
    while True:
        try:
            next(work)
        except StopIteration as done:
            return cast("T", done.value)


def _is_sound(crypto: Crypto, deck: Deck, secret: SharedSecret, keys: dict[int, str]) -> bool:
    """Whether all were told the same, with the true keys. The rules then judge the move."""
    try:
        told = {whispers.heard(crypto, deck, secret, who, keys[who]) for who in secret.listeners}
    except FalseCardError:
        return False
    draws = filter(None, map(deck.draw_at, secret.draws))
    true_keys = tuple(masks.kept_key(deck, draw, keys.get(draw.owner or 0, "")) for draw in draws)
    return len(told) == 1 and told.pop().keys == true_keys
