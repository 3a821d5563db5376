"""A secret for several players: its owner tells each of the others, encrypted.

The keys come from the deck keys, so the audit can read every whisper and see who has lied.
"""

from functools import lru_cache
from typing import NamedTuple

from parlor_client.games.queries import MAX_TEXT, check_spelling
from parlor_client.platforms.interface import Crypto
from parlor_client.table.fair.masks import FalseCardError
from parlor_client.table.log.commitments import digest
from parlor_client.table.log.deck import Deck, SharedSecret
from parlor_client.table.wire.entries import read_card_key
from parlor_protocol.fields import Fields, dump

_NONCE_BYTES = 24
_BLOCK = 1024
"""Whispers are padded to a multiple of this, or their length would tell one move from another."""


class Told(NamedTuple):
    move: str
    keys: tuple[str, ...]
    """For each card that the move shows, the key that its owner has kept."""


def public_key(crypto: Crypto, deck_key: str) -> str:
    return crypto.public_key(digest("whisper", deck_key))


def boxes_for(
    crypto: Crypto, deck: Deck, secret: SharedSecret, deck_key: str, told: Told
) -> tuple[bytes, ...]:
    text = dump(told._asdict()).encode()
    text += b" " * (-len(text) % _BLOCK)

    def box(listener: int) -> bytes:
        key = _key_with(crypto, deck_key, _public_key_of(deck, listener))
        nonce = bytes.fromhex(digest("nonce", key, secret.place, text.hex()))[:_NONCE_BYTES]
        return nonce + crypto.encrypt(key, nonce, text, b"")

    return tuple(map(box, secret.listeners))


def heard(crypto: Crypto, deck: Deck, secret: SharedSecret, listener: int, deck_key: str) -> Told:
    """Raises `FalseCardError` if the speaker has sent nonsense."""
    key = _key_with(crypto, deck_key, _public_key_of(deck, secret.speaker))
    return _told(crypto, secret, listener, key)


def audited(crypto: Crypto, deck: Deck, secret: SharedSecret) -> list[Told]:
    """What each listener was told, as far as the open keys show. Either end's key reads a box."""
    keys, found = {who.player: who.key for who in deck.keyholders}, []
    for listener in secret.listeners:
        if listener not in deck.lost:
            found.append(heard(crypto, deck, secret, listener, keys[listener]))
        elif secret.speaker not in deck.lost:
            key = _key_with(crypto, keys[secret.speaker], _public_key_of(deck, listener))
            found.append(_told(crypto, secret, listener, key))
    return found


def _told(crypto: Crypto, secret: SharedSecret, listener: int, key: str) -> Told:
    told = _read(crypto, key, secret.boxes[secret.listeners.index(listener)])
    if len(told.keys) != len(secret.draws):
        raise FalseCardError
    return told


@lru_cache(maxsize=256)
def _read(crypto: Crypto, key: str, box: bytes) -> Told:
    text = crypto.decrypt(key, box[:_NONCE_BYTES], box[_NONCE_BYTES:], b"")
    try:
        fields = Fields.parse(text or b"")
        move = fields.text("move", MAX_TEXT)
        check_spelling(move, MAX_TEXT)
        # A listener may have to put these keys into the log.
        return Told(move, fields.each("keys", read_card_key, len(box)))
    except ValueError:
        raise FalseCardError from None


def _public_key_of(deck: Deck, player: int) -> str:
    return next(who.public_key for who in deck.keyholders if who.player == player)


@lru_cache(maxsize=64)
def _key_with(crypto: Crypto, deck_key: str, their_public_key: str) -> str:
    if not (shared := crypto.shared_secret(digest("whisper", deck_key), their_public_key)):
        raise FalseCardError
    return digest("whisper key", shared)
