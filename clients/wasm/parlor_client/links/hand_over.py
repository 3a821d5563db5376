"""A seat and its game as a link, `#seat/<letters and digits>`, for moving to another device.

For a seat in a room, the link does not hold the key that signs. It holds one that the log accepts
once, for the entry that moves the seat. For a table on one device, it holds a copy.
"""

import zlib
from base64 import b32decode, b32encode
from dataclasses import replace

from parlor_client.links import SEAT_PREFIX
from parlor_client.storage.logs import OutdatedError, read_log, write_log
from parlor_client.storage.ticket_format import read_ticket, write_ticket
from parlor_client.storage.tickets import Ticket
from parlor_client.table.log.log import Log
from parlor_client.table.wire.history import MAX_ENTRIES
from parlor_client.words import say
from parlor_protocol.fields import Fields, MalformedError, dump

_VERSION = 2
_MAX_FRAGMENT = 2500
"""What a phone's camera still reads from a screen as a QR code."""
_MAX_UNPACKED = 200_000


def fragment_for(ticket: Ticket, log: Log) -> str:
    """A long game is left out if a page can hand it over. If none can, raises a `ValueError`."""
    if ticket.room:
        ticket = replace(ticket, secret="0" * 32, private_key="0" * 64, load=0, imported=False)
    fields = {"format": _VERSION, "ticket": write_ticket(ticket.shortened)}
    if len(log.entries) <= MAX_ENTRIES:
        fragment = _pack(fields | {"log": write_log(log)})
        if len(fragment) <= _MAX_FRAGMENT:
            return fragment
    if not ticket.room:
        raise ValueError(say("This game is too long for a link."))
    return _pack(fields)


def seat_in(fragment: str) -> tuple[Ticket, Log | None]:
    """Raises a `ValueError` for the player. A ticket with a `heir_key` needs an identity yet."""
    try:
        fields = Fields.parse(_unpack(fragment))
    except (ValueError, zlib.error):
        raise ValueError(say("This hand-over link is incomplete. Copy all of it.")) from None
    try:
        if fields.number("format", least=1, most=_VERSION) < _VERSION:
            from parlor_client.storage.migrations.seats import seat_in_link

            return seat_in_link(fields)
        ticket = read_ticket(fields.nested("ticket"))
        return ticket, read_log(fields.nested("log")) if fields.has("log") else None
    except OutdatedError:
        changed = say("The rules of this game have changed since that link was made.")
        raise ValueError(changed) from None
    except ValueError:
        raise ValueError(say("This link is for a game that this site does not have.")) from None


# Capitals and digits pass through any chat unharmed, and make the smallest QR code.
def _pack(fields: dict[str, object]) -> str:
    return SEAT_PREFIX + b32encode(zlib.compress(dump(fields).encode(), 9)).decode().rstrip("=")


def _unpack(fragment: str) -> bytes:
    letters, unpacker = fragment.removeprefix(SEAT_PREFIX), zlib.decompressobj()
    packed = b32decode(letters + "=" * (-len(letters) % 8), casefold=True)
    text = unpacker.decompress(packed, _MAX_UNPACKED)
    if not unpacker.eof:
        raise MalformedError("the link is cut")
    return text
