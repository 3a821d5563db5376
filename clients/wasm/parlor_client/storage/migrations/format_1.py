"""Reads the tickets, records and clocks of Parlor 1, in which one host kept an unsigned log."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from parlor_client.games.queries import MAX_MOVE, MOST_SEATS, Clock, Terms
from parlor_client.platforms.interface import Storage
from parlor_client.storage import values
from parlor_client.storage.ticket_format import read_load
from parlor_client.table.log.commitments import digest
from parlor_client.table.log.marks import Mark
from parlor_client.table.log.occupants import Occupant
from parlor_client.table.wire.entries import read_hex, read_name, read_seat
from parlor_protocol.fields import Fields, MalformedError
from parlor_protocol.identity import member_id, room_id
from parlor_protocol.names import room_name

TICKET, _RECORD, _PAGE, _TIME = "parlor.ticket.", "parlor.record.", "parlor.page.", "parlor.time."
_PAGED, _MAX_PAGES, _MAX_ENTRIES, _MAX_OPTIONS, _MAX_SECONDS = 2, 406, 1000, 16, 24 * 3600

OldEntry = tuple[Any, ...]
"""Its type, and then its fields in the order of `_FIELDS`."""
_FIELDS = {
    "choose": ("seat", "side", "starts"),
    "move": ("seat", "move", "spent"),
    "resign": ("seat",),
    "ask": ("seat",),
    "answer": ("seat", "agreed"),
    "pledge": ("seat", "nonce", "digest"),
    "share": ("seat", "share"),
    "seal": ("seat", "nonce", "digest", "spent"),
    "open": ("seat", "key"),
    "charge": ("seat", "against", "ms"),
    "sit": ("seat", "member", "name"),
    "vacate": ("seat",),
    "next": (),
    "start": (),
    "reset": (),
}
_READERS: dict[str, Callable[[Fields, str], object]] = {
    **dict.fromkeys(("seat", "side", "against"), read_seat),
    **dict.fromkeys(("starts", "agreed"), Fields.flag),
    **dict.fromkeys(("member", "key"), Fields.id),
    **dict.fromkeys(("ms", "spent"), Fields.number),
    **dict.fromkeys(("digest", "share"), lambda fields, key: read_hex(fields, key, 64)),
    "nonce": lambda fields, key: read_hex(fields, key, 16),
    "move": lambda fields, key: fields.text(key, MAX_MOVE),
    "name": read_name,
}


class OldTicket(NamedTuple):
    secret: str
    seed: str | None
    """The first release had no dice, and so no seed."""
    player: str
    load: int
    game: str
    terms: Terms | None
    level: str | None
    room: str | None
    room_name: str | None
    strangers: bool
    closed: bool
    host: str
    peers: tuple[str, ...]
    """A host's guests, or a seated guest's host."""

    @property
    def member(self) -> str:
        return member_id(self.secret)


class OldCheckpoint(NamedTuple):
    mark: Mark
    terms: Terms
    seats: tuple[Occupant | None, ...]
    wins: tuple[int, ...]
    """By seat, whoever sat there."""
    draws: int
    starter: int


class Record(NamedTuple):
    base: OldCheckpoint
    entries: tuple[OldEntry, ...]
    proposal: OldEntry | None
    """What a guest has done, and its host had yet to confirm."""
    names: dict[str, str]
    """By member. A change of name was on a card, and in no log."""
    rules: str | None


class Stopwatches(NamedTuple):
    length: int
    """Of the log that they go with."""
    epoch_ms: int
    doubt: int
    turns: dict[int, tuple[int, int]]
    """By seat: the milliseconds that its turn has taken, and those of them that the page saw."""


def mark_after(mark: Mark, entry: OldEntry) -> Mark:
    spelt = (int(part) if isinstance(part, bool) else part for part in entry)
    return Mark(mark.length + 1, digest(mark.digest, *spelt)[:32])


def read_ticket(fields: Fields) -> OldTicket:
    secret, company, host = fields.id("secret"), fields.text("company"), fields.id("host")
    member, partner = member_id(secret), fields.optional("partner", fields.id)
    guests = fields.optional("guests", lambda key: fields.each(key, Fields.id, MOST_SEATS - 1))
    peers = guests or ((partner,) if partner else ())
    if company in ("friend", "stranger") and member not in peers:
        room = room_id(member, fields.id("nonce")) if host == member else fields.id("room")
    elif company in ("computer", "device") and host == member and not peers:
        room = None
    else:
        raise MalformedError("this ticket leads to no table")
    return OldTicket(
        secret=secret,
        seed=fields.optional("seed", fields.id),
        player=read_name(fields, "player"),
        load=read_load(fields),
        game=fields.slug("game"),
        terms=_read_terms(fields),
        level=fields.slug("level") if company == "computer" else None,
        room=room,
        room_name=fields.optional("room_name", lambda key: room_name(fields.text(key))),
        strangers=company == "stranger",
        closed=bool(room) and fields.flag("closed"),
        host=host,
        peers=peers,
    )


def read_record(fields: Fields, older: tuple[OldEntry, ...] = ()) -> Record:
    history = fields.nested("history")
    cards = fields.optional("cards", lambda key: fields.each(key, Fields.nested, MOST_SEATS))
    record = Record(
        _read_checkpoint(history.nested("base")),
        older + history.each("entries", _read_entry, _MAX_ENTRIES),
        fields.optional("proposal", lambda key: _read_entry(fields, key)),
        {card.id("member"): read_name(card, "name") for card in cards or ()},
        fields.optional("rules", fields.text),
    )
    if fields.has("end"):
        end = record.base.mark
        for entry in record.entries:
            end = mark_after(end, entry)
        if end != _read_mark(fields.nested("end")):
            raise MalformedError("this record is damaged")
    return record


def saved_ticket(storage: Storage, member: str) -> OldTicket | None:
    with suppress(OSError, ValueError):
        ticket = read_ticket(values.load(storage, TICKET + member, 1))
        return ticket if ticket.member == member else None
    return None


def saved_record(storage: Storage, member: str) -> Record | None:
    with suppress(OSError, ValueError):
        fields = values.load(storage, _RECORD + member, _PAGED)
        count = fields.number("pages", most=_MAX_PAGES) if fields.number("format") == _PAGED else 0
        pages = (values.load(storage, f"{_PAGE}{member}.{n}", 1) for n in range(count))
        older = (e for page in pages for e in page.each("entries", _read_entry, _MAX_ENTRIES))
        return read_record(fields, tuple(older))
    return None


def saved_stopwatches(storage: Storage, member: str) -> Stopwatches | None:
    with suppress(OSError, ValueError):
        fields = values.load(storage, _TIME + member, 1)
        turns = {
            read_seat(watch, "seat"): (watch.number("elapsed"), watch.number("seen"))
            for watch in fields.each("watches", Fields.nested, MOST_SEATS)
        }
        length, epoch_ms, doubt = map(fields.number, ("length", "at", "doubt"))
        return Stopwatches(length, epoch_ms, doubt, turns)
    return None


def remove(storage: Storage, member: str) -> None:
    """The ticket goes first. Left with no record, it would read as a game that was lost."""
    for key in (TICKET, _RECORD, _TIME):
        values.remove(storage, key + member)
    for number in values.names_after(storage, f"{_PAGE}{member}."):
        values.remove(storage, f"{_PAGE}{member}.{number}")


def _read_entry(parent: Fields, key: str) -> OldEntry:
    fields = parent.nested(key)
    if (kind := fields.text("type")) not in _FIELDS:
        raise MalformedError("unknown entry")
    names = (name for name in _FIELDS[kind] if name != "spent" or fields.has(name))
    return kind, *(_READERS[name](fields, name) for name in names)


def _read_checkpoint(fields: Fields) -> OldCheckpoint:
    terms = _read_terms(fields) or Terms()
    seats = fields.each("seats", _read_occupant, MOST_SEATS)
    wins, members = fields.each("wins", Fields.number, MOST_SEATS), [w.member for w in seats if w]
    if not len(seats) == len(wins) == terms.seats or len(set(members)) < len(members):
        raise MalformedError("a table has the seats that its terms give, one for each member")
    mark, starter = _read_mark(fields.nested("mark")), fields.number("starter", most=len(seats) - 1)
    return OldCheckpoint(mark, terms, seats, wins, fields.number("draws"), starter)


def _read_mark(fields: Fields) -> Mark:
    return Mark(fields.number("length"), fields.id("digest"))


def _read_occupant(parent: Fields, key: str) -> Occupant | None:
    fields = parent.optional(key, parent.nested)
    return Occupant(fields.id("member"), read_name(fields, "name")) if fields else None


def _read_terms(parent: Fields) -> Terms | None:
    if not (fields := parent.optional("terms", parent.nested)):
        return None
    chosen = fields.each("options", Fields.nested, _MAX_OPTIONS)
    options = tuple((option.text("name", 32), option.slug("choice")) for option in chosen)
    terms = Terms(fields.number("seats", least=1, most=MOST_SEATS), options)
    if not (clock := fields.optional("clock", fields.nested)):
        return terms
    seconds = clock.number("seconds", least=1, most=_MAX_SECONDS)
    return terms._replace(clock=Clock(seconds, clock.number("increment", most=_MAX_SECONDS)))
