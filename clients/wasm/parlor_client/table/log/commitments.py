"""Dice and secrets from hashes alone. docs/fair-play.md says why each step is as it is."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

from parlor_client.games.kit import Position
from parlor_client.games.queries import check_spelling

_LONGEST_CHARACTER = 4
"""Bytes, in UTF-8."""
COMPUTERS_SEED = "computer"
"""Any seat's page must be able to play the computer, so this is no secret from a modified one."""


def digest(*parts: object) -> str:
    return hashlib.sha256(":".join(map(str, parts)).encode()).hexdigest()


def key_of(seed: str, start: tuple[int, str], player: int, place: int, nonce: str) -> str:
    """`start` is the mark at which the game began."""
    return digest("key", seed, *start, player, place, nonce)[:32]


def label_of(seed: str) -> str:
    """A nonce begins with this, and so says which seed its key is from."""
    return digest("label", seed)[:8]


def share_of(key: str) -> str:
    return digest("share", key)


def pledge_of(player: int, share: str) -> str:
    return digest("pledge", player, share)


def seal_of(player: int, place: int, key: str, move: str) -> str:
    return digest("seal", player, place, key, move)


def masked_digits(longest_text: int) -> int:
    return 2 * _LONGEST_CHARACTER * longest_text


def mask(key: str, text: str, longest_text: int) -> str:
    """Every text comes out equally long. A key masks only one, so its pad is never used twice."""
    return _with_pad(key, text.encode().ljust(_LONGEST_CHARACTER * longest_text, b"\0")).hex()


def unmask(key: str, masked: str) -> str:
    """Raises a `ValueError` if that gives no text that a player could have sent."""
    text = _with_pad(key, bytes.fromhex(masked)).rstrip(b"\0").decode()
    check_spelling(text, len(masked) // masked_digits(1))
    return text


def _with_pad(key: str, data: bytes) -> bytes:
    pad = hashlib.shake_256(f"mask:{key}".encode()).digest(len(data))
    return bytes(one ^ other for one, other in zip(data, pad, strict=True))


def pick(moves: Sequence[str], *parts: object) -> str:
    return moves[int(digest(*parts), 16) % len(moves)]


class Contribution(NamedTuple):
    """One player's part in a roll."""

    player: int
    nonce: str
    pledge: str
    share: str = ""


def roll_of(contributions: Sequence[Contribution]) -> str:
    return digest("roll", *(part.share for part in sorted(contributions)))


class Commitment(NamedTuple):
    """Secret moves that one key opens: a chosen one, or all that a roll has dealt to a player."""

    player: int
    nonce: str
    place: int
    """How many moves the game had at the seal, or at the roll."""
    lock: str
    """The seal, or the owner's share of the roll."""
    roll: str = ""
    dealt: tuple[int, ...] = ()
    key: str = ""
    """Once it is known."""
    masked: str = ""
    """The sealed move, if it is free text."""

    @property
    def places(self) -> tuple[int, ...]:
        return self.dealt or (self.place,)

    def move_at(self, place: int, position: Position) -> str:
        """Raises a `ValueError` if what was sealed is no legal move."""
        if self.dealt:
            return pick(position.moves(), "dealt", self.roll, place, self.key)
        for move in [unmask(self.key, self.masked)] if self.masked else position.moves():
            if seal_of(self.player, place, self.key, move) == self.lock:
                return move
        raise ValueError("No legal move fits the seal.")
