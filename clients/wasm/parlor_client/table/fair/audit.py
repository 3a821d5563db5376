"""Checks what entries claim of cards, and at the end of a hand every step of the shuffle.

The rules take such claims as they come, so a page replays its own saved log with no curve.
"""

from collections.abc import Generator
from typing import TypeVar, cast

from parlor_client.games import queries
from parlor_client.games.kit import HIDDEN
from parlor_client.platforms.interface import Crypto
from parlor_client.table.fair import masks, whispers
from parlor_client.table.fair.masks import FalseCardError
from parlor_client.table.log.deck import Deck, SharedSecret
from parlor_client.table.log.entries import Audit, CardMove, TurnUp
from parlor_client.table.log.piles import Pile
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
        case Audit(_, _, (cheat,)):
            is_true = cheat == finish(first_cheat(crypto, deck))
        case Audit(_, moves, _):
            # One who finds no fault speaks only for themselves, as each player makes an audit.
            # But a cheat may have removed the player whose audit would have found it out.
            has_cheat = (deck.lost or before.parting) and _has_cheat(crypto, deck)
            true = deck.revealed if deck.auditors else finish(unknown_moves(crypto, deck))
            is_true = not has_cheat and moves == true
    if not is_true:
        raise ValueError("That is not what the keys show.")


def first_cheat(crypto: Crypto, deck: Deck) -> Generator[None, None, int | None]:
    """Who has taken the first false step, now that the keys are open. It pauses at each card."""
    keys = {who.player: who.key for who in deck.keyholders if who.player not in deck.lost}
    for who in deck.keyholders:
        if who.key and who.public_key != whispers.public_key(crypto, who.key):
            return who.player
    for pile in deck.piles:
        for number, (player, *_) in enumerate(pile.passes):
            if player in keys and not (yield from _is_true(crypto, pile, number, keys[player])):
                return player
    for draw in deck.draws + deck.pending:
        for player, key in draw.keys:
            if player in keys and key != masks.slot_key(deck, draw, player, keys[player]):
                return player
    for secret in deck.whispers:
        if secret.speaker in keys and not _is_sound(crypto, deck, secret, keys):
            return secret.speaker
    if deck.lost:
        try:
            yield from unknown_moves(crypto, deck)
        except FalseCardError:
            return deck.lost[0]  # Every step of the others was true.
    return None


def unknown_moves(crypto: Crypto, deck: Deck) -> Generator[None, None, tuple[str, ...]]:
    """The cards that were never shown, and then what was whispered. A lost key leaves `HIDDEN`."""
    cards, moves, kept = [], [], dict[int, str]()
    for secret in deck.whispers:
        told = next(iter(whispers.audited(crypto, deck, secret)), whispers.Told(HIDDEN, ()))
        kept |= zip(secret.draws, told.keys, strict=False)
        moves.append(told.move)
    for draw in deck.draws:
        if not draw.card:
            is_lost = draw.owner in deck.lost and draw.place not in kept
            key = kept.get(draw.place, "")
            cards.append(HIDDEN if is_lost else masks.card_of(crypto, deck, draw, key))
            yield
    return *cards, *moves


def finish(work: Generator[None, None, T]) -> T:
    while True:
        try:
            next(work)
        except StopIteration as done:
            return cast("T", done.value)


def _has_cheat(crypto: Crypto, deck: Deck) -> bool:
    return finish(first_cheat(crypto, deck)) is not None


def _is_true(crypto: Crypto, pile: Pile, number: int, key: str) -> Generator[None, None, bool]:
    this, right = pile.passes[number], []
    try:
        for point in masks.masked(crypto, pile, number, key):
            right.append(point)
            yield
    except FalseCardError:
        return False  # Its maker was handed a false point, and has made no challenge.
    return this.points == tuple(right if this.locks else sorted(right))


def _is_sound(crypto: Crypto, deck: Deck, secret: SharedSecret, keys: dict[int, str]) -> bool:
    """Whether all were told the same, with the true keys. The rules then judge the move."""
    try:
        told = set(whispers.audited(crypto, deck, secret))
    except FalseCardError:
        return False
    draws = filter(None, map(deck.draw_at, secret.draws))
    return len(told) == 1 and all(
        draw.owner in deck.lost or key == masks.kept_key(deck, draw, keys.get(draw.owner or 0, ""))
        for draw, key in zip(draws, told.pop().keys, strict=True)
    )
