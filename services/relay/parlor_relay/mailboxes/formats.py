"""Version 1 of the values in a mailbox. They are the same in SQLite and in Redis."""

import re
import struct

from parlor_protocol.fields import Fields, MalformedError, dump
from parlor_protocol.from_client import Subscribe
from parlor_protocol.from_relay import Letter
from parlor_protocol.limits import MAX_LETTER_BYTES

_posted_at = struct.Struct("!Q")
_MEMBER = re.compile("[0-9a-f]{32}")


def pack_letter(letter: bytes, now: float) -> bytes:
    return _posted_at.pack(int(now)) + letter


def unpack_letters(room: str, values: dict[str, bytes], now: float) -> list[Letter]:
    """Leaves out what no relay can have written."""
    start = _posted_at.size
    return [
        Letter(room, member, value[start:], max(0, int(now) - _posted_at.unpack_from(value)[0]))
        for member, value in values.items()
        if _MEMBER.fullmatch(member) and 0 < len(value) - start <= MAX_LETTER_BYTES
    ]


def pack_subscription(subscription: Subscribe) -> bytes:
    names = "endpoint", "p256dh", "auth"
    return dump({name: getattr(subscription, name) for name in names}).encode()


def unpack_subscription(value: bytes) -> Subscribe | None:
    """None if it is damaged."""
    try:
        fields = Fields.parse(value)
        return Subscribe(fields.text("endpoint"), fields.text("p256dh"), fields.text("auth"))
    except MalformedError:
        return None
