"""Entries as JSON: a `type`, the entry's fields by name, and the `signature`."""

from collections.abc import Callable
from dataclasses import fields as fields_of
from typing import Any, get_args

from parlor_client.games.queries import MAX_TEXT, MOST_SEATS, Clock, Terms
from parlor_client.table.log.commitments import masked_digits
from parlor_client.table.log.entries import MAX_PLAYER_NAME, Entry, Setup, Signed
from parlor_protocol.fields import Fields, MalformedError, dump

Json = dict[str, object]

MAX_ADMITTED = 100
_MAX_OPTIONS, _MAX_CARDS = 16, 2000
_MAX_SECONDS = 24 * 3600
_MASKED_DIGITS = [masked_digits(longest) for longest in range(1, MAX_TEXT + 1)]


def write_entry(signed: Signed) -> Json:
    entry, by, signature = signed
    values = {"type": type(entry).__name__.lower(), **vars(entry), "signature": signature}
    if setup := values.get("setup"):
        values["setup"] = write_setup(setup)
    if by != entry.seat:
        values["by"] = by
    return {name: value for name, value in values.items() if value or name not in _EMPTY}


def read_entry(parent: Fields, key: str) -> Signed:
    fields = parent.nested(key)
    if not (kind := _KINDS.get(fields.text("type"))):
        raise MalformedError("unknown entry")

    def read(name: str) -> Any:
        if name in _EMPTY and not fields.has(name):
            return _EMPTY[name]
        return _READERS[name](fields, name)

    entry = kind(*(read(field.name) for field in fields_of(kind)))
    return Signed(entry, read("by") if fields.has("by") else entry.seat, read("signature"))


def check_readable(signed: Signed) -> None:
    """Raises a `MalformedError` for an entry that other pages, and our own save, would refuse."""
    read_entry(Fields.parse(dump({"entry": write_entry(signed)})), "entry")


def write_setup(setup: Setup) -> Json:
    seats, options, clock = setup.terms
    chosen = [{"name": name, "choice": choice} for name, choice in options]
    timed = clock and clock._asdict()
    return {"game": setup.game, "seats": seats, "options": chosen, "clock": timed}


def read_setup(parent: Fields, key: str) -> Setup:
    fields = parent.nested(key)
    seats = fields.number("seats", least=1, most=MOST_SEATS)
    options = fields.each("options", _read_option, _MAX_OPTIONS)
    clock = _read_clock(fields.nested("clock")) if fields.has("clock") else None
    return Setup(fields.slug("game"), Terms(seats, options, clock))


def read_seat(fields: Fields, key: str) -> int:
    return fields.number(key, most=MOST_SEATS - 1)


def read_name(fields: Fields, key: str) -> str:
    return fields.text(key, MAX_PLAYER_NAME)


def read_hex(fields: Fields, key: str, *digits: int) -> str:
    """With one of these numbers of digits."""
    text = fields.text(key, max(digits))
    if len(text) not in digits or text.strip("0123456789abcdef"):
        raise MalformedError(f"{key} must be lower-case hex of the right length")
    return text


def read_card_key(fields: Fields, key: str) -> str:
    """It is empty if the card's owner has not shuffled."""
    return read_hex(fields, key, 0, 32)


def _read_option(parent: Fields, key: str) -> tuple[str, str]:
    fields = parent.nested(key)
    return fields.text("name", 32), fields.slug("choice")


def _read_clock(fields: Fields) -> Clock:
    seconds = fields.number("seconds", least=1, most=_MAX_SECONDS)
    return Clock(seconds, fields.number("increment", most=_MAX_SECONDS))


def _read_move(fields: Fields, key: str) -> str:
    return fields.text(key, MAX_TEXT)


def _hex(*digits: int) -> Callable[[Fields, str], str]:
    return lambda fields, key: read_hex(fields, key, *digits)


_KINDS = {kind.__name__.lower(): kind for kind in get_args(Entry)}
_READERS: dict[str, Callable[[Fields, str], object]] = {
    **dict.fromkeys(("seat", "by", "side", "to", "against", "one", "other"), read_seat),
    **dict.fromkeys(("starts", "agreed", "touched", "for_good"), Fields.flag),
    **dict.fromkeys(("spent", "left"), Fields.number),
    **dict.fromkeys(("member", "key", "imported_as"), Fields.id),
    **dict.fromkeys(("digest", "share", "public_key"), _hex(64)),
    "nonce": _hex(16),
    "signature": _hex(128),
    "name": read_name,
    "move": _read_move,
    "masked": lambda fields, key: read_hex(fields, key, *_MASKED_DIGITS),
    **dict.fromkeys(("points", "slot_keys"), Fields.base64),
    "card": _read_move,
    "boxes": lambda fields, key: fields.each(key, Fields.base64, MOST_SEATS),
    "draws": lambda fields, key: fields.each(key, Fields.number, _MAX_CARDS),
    "keys": lambda fields, key: fields.each(key, read_card_key, _MAX_CARDS),
    "moves": lambda fields, key: fields.each(key, _read_move, _MAX_CARDS),
    "cheats": lambda fields, key: fields.each(key, read_seat, 1),
    "away": lambda fields, key: fields.each(key, read_seat, MOST_SEATS),
    "admitted": lambda fields, key: fields.each(key, Fields.id, MAX_ADMITTED),
    "setup": read_setup,
}
_EMPTY: dict[str, object] = {
    **dict.fromkeys(("spent", "left"), 0),
    **dict.fromkeys(("public_key", "imported_as", "signature"), ""),
    **dict.fromkeys(("away", "admitted", "draws", "moves", "cheats"), ()),
    "for_good": False,
    "setup": None,
}
"""The fields that are left out when they have this value."""
