"""What a seat leaves in the room's mailbox: its log, for those who are not there to hear it.

A letter is a version, the writer's public key, a nonce, a count of boxes, the boxes, and a
compressed status under the room's key. Each box has that key for one seat, which may have slept
through its change.
"""

import zlib
from collections.abc import Iterator
from itertools import islice
from random import Random

from parlor_client.platforms.interface import Crypto
from parlor_client.table.log import signatures
from parlor_client.table.log.commitments import digest
from parlor_client.table.log.log import Log
from parlor_client.table.log.marks import Mark
from parlor_client.table.privacy.channel import NONCE_BYTES, Channel
from parlor_client.table.wire.history import MAX_ENTRIES
from parlor_client.table.wire.messages import Excerpt, Status, decode, encode
from parlor_protocol.limits import MAX_LETTER_BYTES

_VERSION = b"\x01"
_KEY_END = 1 + 32
_HEAD_BYTES, _BOX_BYTES = _KEY_END + NONCE_BYTES + 1, 32
_MAX_UNPACKED = 400_000


class Letters:
    def __init__(self, crypto: Crypto, me: str, channel: Channel, random: Random) -> None:
        self._crypto, self._me, self._channel, self._random = crypto, me, channel, random

    def write(self, log: Log, status: Status, public_key: str) -> bytes | None:
        """With all of the log if that fits, or else what the others may lack, or else None."""
        for excerpt in self._excerpts(log):
            packed = zlib.compress(encode(status._replace(excerpt=excerpt)), 9)
            if len(letter := self._sealed(log, packed, public_key)) <= MAX_LETTER_BYTES:
                return letter
        return None

    def read(self, writer: str, letter: bytes, keys: list[str]) -> tuple[Status, str] | None:
        """The status, and the key that it was under. None if it is damaged, or not for us."""
        if len(letter) < _HEAD_BYTES or not letter.startswith(_VERSION):
            return None
        nonce, end = (
            letter[_KEY_END : _HEAD_BYTES - 1],
            _HEAD_BYTES + letter[_HEAD_BYTES - 1] * _BOX_BYTES,
        )
        for key in self._keys(writer, letter[:end], nonce, keys):
            if packed := self._crypto.decrypt(_body_key(key), nonce, letter[end:], writer.encode()):
                try:
                    return decode(zlib.decompressobj().decompress(packed, _MAX_UNPACKED)), key
                except (ValueError, zlib.error):
                    return None
        return None

    def _excerpts(self, log: Log) -> Iterator[Excerpt]:
        if len(log.entries) <= MAX_ENTRIES:
            yield Excerpt(log.base, tuple(signatures.thinned(log.steps())))
        state = log.state
        if state.vacancy in state.in_play:
            return  # The game waits for a newcomer, who has none of it.
        others = {seat: member for seat, member in state.people.items() if member != self._me}
        # One who sits this game out signs nothing, and must not hold up those who play it.
        playing = (member for seat, member in others.items() if seat in state.in_play)
        for readers in dict.fromkeys((frozenset(others.values()), frozenset(playing))):
            if start := _held_by(readers, log):
                yield Excerpt(start, tuple(signatures.thinned(log.steps(start.length))))

    def _sealed(self, log: Log, packed: bytes, public_key: str) -> bytes:
        state, crypto, me = log.state, self._crypto, self._me.encode()
        nonce, key = self._random.randbytes(NONCE_BYTES), state.access.key
        others = (who for who in state.seats if who and who.public_key and who.member != self._me)
        pairs = [self._channel.pair_key(who.public_key) for who in others if state.access.is_new]
        boxes = [crypto.encrypt(pair, nonce, bytes.fromhex(key), me) for pair in pairs if pair]
        head = _VERSION + bytes.fromhex(public_key) + nonce + bytes([len(boxes)])
        return head + b"".join(boxes) + crypto.encrypt(_body_key(key), nonce, packed, me)

    def _keys(self, writer: str, head: bytes, nonce: bytes, known: list[str]) -> Iterator[str]:
        yield from known
        for at in range(_HEAD_BYTES, len(head), _BOX_BYTES):
            pair, box = self._channel.pair_key(head[1:_KEY_END].hex()), head[at : at + _BOX_BYTES]
            if pair and (key := self._crypto.decrypt(pair, nonce, box, writer.encode())):
                yield key.hex()


def overflow_token(room_key: str) -> str:
    """Names the mailbox for when the room's own is full. One who was put out cannot find it."""
    return digest("overflow", room_key)[:32]


def _held_by(readers: frozenset[str], log: Log) -> Mark | None:
    """A place that they all have, since each holds the log up to their own last entry."""
    for state, signed in islice(log.steps_back(), MAX_ENTRIES):
        if not (readers := readers - {state.member_at(signed.by)}):
            return state.mark
    return None


def _body_key(room_key: str) -> str:
    return digest("letters", room_key)
