"""Tickets as JSON."""

from parlor_client.games import GAMES
from parlor_client.games.queries import MOST_SEATS
from parlor_client.storage.tickets import RoomAddress, Ticket
from parlor_client.table.sync.traces import LastSignature, Traces
from parlor_client.table.wire.entries import Json, read_hex, read_name, read_setup, write_setup
from parlor_client.table.wire.history import read_entries, read_mark, write_entries, write_mark
from parlor_protocol.fields import Fields, MalformedError
from parlor_protocol.limits import MAX_COUNTER
from parlor_protocol.names import room_name

MAX_SEEDS = 8


def write_ticket(ticket: Ticket) -> Json:
    optional = {
        "own_entries": write_entries(ticket.traces.own_entries),
        "last_signatures": [each._asdict() for each in ticket.traces.last_signatures],
        "put_out": ticket.is_put_out,
    }
    return {
        "secret": ticket.secret,
        "private_key": ticket.private_key,
        "seeds": ticket.seeds,
        "player": ticket.player,
        "load": ticket.load,
        "room": ticket.room and ticket.room._asdict(),
        "level": ticket.level,
        "heir_key": ticket.heir_key,
        "imported": ticket.imported,
        "setup": ticket.setup and write_setup(ticket.setup),
        "people": ticket.people,
        "changed_at": ticket.changed_at,
        "floor": write_mark(ticket.traces.floor),
    } | {key: value for key, value in optional.items() if value}


def read_ticket(fields: Fields) -> Ticket:
    """Raises a `ValueError` for a ticket that leads to no table of this site."""
    ticket = Ticket(
        secret=fields.id("secret"),
        private_key=read_hex(fields, "private_key", 0, 64),
        seeds=fields.each("seeds", Fields.id, MAX_SEEDS),
        player=read_name(fields, "player"),
        load=read_load(fields),
        room=_read_room(fields.nested("room")) if fields.has("room") else None,
        level=fields.optional("level", fields.slug),
        heir_key=read_hex(fields, "heir_key", 0, 64),
        imported=fields.flag("imported"),
        setup=read_setup(fields, "setup") if fields.has("setup") else None,
        people=fields.each("people", Fields.id, MOST_SEATS),
        changed_at=fields.number("changed_at"),
        traces=_read_traces(fields),
        is_put_out=fields.has("put_out") and fields.flag("put_out"),
    )
    has_game = ticket.setup.game in GAMES if ticket.setup else ticket.room and not ticket.people
    if not (has_game and ticket.seeds) or bool(ticket.room) != bool(ticket.private_key):
        raise MalformedError("this ticket leads to no table")
    return ticket


def read_load(fields: Fields) -> int:
    return fields.number("load", most=MAX_COUNTER // 2)


def _read_traces(fields: Fields) -> Traces:
    return Traces(
        read_mark(fields, "floor") if fields.has("floor") else None,
        read_entries(fields, "own_entries") if fields.has("own_entries") else (),
        fields.each("last_signatures", _read_signature, MOST_SEATS)
        if fields.has("last_signatures")
        else (),
    )


def _read_signature(parent: Fields, key: str) -> LastSignature:
    fields = parent.nested(key)
    signature = read_hex(fields, "signature", 128)
    return LastSignature(fields.number("seat"), fields.number("place"), signature)


def _read_room(fields: Fields) -> RoomAddress:
    return RoomAddress(
        fields.id("id"),
        fields.optional("name", lambda key: room_name(fields.text(key))),
        fields.optional("nonce", fields.id),
        fields.optional("key", fields.id),
        fields.flag("strangers"),
        fields.optional("replaces", fields.id),
    )
