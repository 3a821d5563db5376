"""What pages say to each other. There is one message, and it says where its sender stands.

So a message that is lost, late or repeated does no harm: the next one says it all again.
"""

from typing import NamedTuple

from parlor_client.games.queries import MOST_SEATS
from parlor_client.table.log.entries import Signed
from parlor_client.table.log.marks import Checkpoint, Mark
from parlor_client.table.wire import history
from parlor_client.table.wire.entries import Json, read_name
from parlor_protocol.fields import Fields, MalformedError, dump

REACTIONS = "hello", "nice", "oops", "good-game"
DOOR_ANSWERS = "knock", "full", "declined"
NOTHING = Mark(0, "0" * 32)
"""How much of a log one holds who holds none of it."""
_FLAGS = "asks", "refuses", "knock", "touched", "hidden", "subscribed", "program"


class Excerpt(NamedTuple):
    """A run of entries, from a place in the log or from its beginning."""

    after: Mark | Checkpoint
    entries: tuple[Signed, ...]


class Status(NamedTuple):
    head: Mark
    """The end of the sender's log."""
    asks: bool = False
    """For the receiver's status in return."""
    fetch: Mark | None = None
    """The sender holds this much of the receiver's log, and asks for the next excerpt."""
    excerpt: Excerpt | None = None
    refuses: bool = False
    """The sender has seen the receiver's log, and keeps its own."""
    name: str | None = None
    """Of a sender who has no seat."""
    proof: str | None = None
    """Shows that the sender knows the room's key."""
    knock: bool = False
    """Asks for a seat."""
    touched: bool = False
    door: str | None = None
    """Why the receiver is told no more. One of `DOOR_ANSWERS`."""
    room_nonce: str | None = None
    """Answers the knock of a seated member, whom it makes an owner of the room."""
    hidden: bool = False
    """The sender's tab is out of sight, and so would make a slow host."""
    subscribed: bool = False
    """To pushes. Only then does a page that is hidden but answers need a letter."""
    program: bool = False
    """The sender's seat ends with its process, so there is no use in waiting long for it."""
    rules: str | None = None
    """The sender's revision of the game, if that is from outside Parlor."""
    readings: tuple[int, ...] = ()
    """For each seat, the milliseconds that the sender has seen it use in this game."""
    slot_keys: bytes | None = None
    """Of the `Unlock` that the sender owes. Pages sign in turn, and a drawer need not wait."""
    says: str | None = None
    """One of `REACTIONS`. It is said once, and may be lost."""


def encode(status: Status) -> bytes:
    values: Json = status._asdict() | {
        "head": history.write_mark(status.head),
        "fetch": history.write_mark(status.fetch),
        "excerpt": None,  # Stored letters have it under the next key.
        "page": status.excerpt and _write_excerpt(status.excerpt),
    }
    return dump({key: value for key, value in values.items() if value or value == ""}).encode()


def decode(payload: bytes) -> Status:
    """Raises `MalformedError`."""
    fields = Fields.parse(payload)
    says, door = fields.optional("says", fields.text), fields.optional("door", fields.text)
    if says not in (None, *REACTIONS) or door not in (None, *DOOR_ANSWERS):
        raise MalformedError("unknown word")
    flags = {name: fields.has(name) and fields.flag(name) for name in _FLAGS}
    return Status(
        history.read_mark(fields, "head"),
        fetch=history.read_mark(fields, "fetch") if fields.has("fetch") else None,
        excerpt=_read_excerpt(fields.nested("page")) if fields.has("page") else None,
        name=read_name(fields, "name") if fields.has("name") else None,
        proof=fields.optional("proof", fields.id),
        door=door,
        room_nonce=fields.optional("room_nonce", fields.id),
        rules=fields.optional("rules", fields.text),
        readings=fields.each("readings", Fields.number, MOST_SEATS)
        if fields.has("readings")
        else (),
        slot_keys=fields.optional("slot_keys", fields.base64),
        says=says,
        **flags,
    )


def _write_excerpt(excerpt: Excerpt) -> Json:
    entries: Json = {"entries": history.write_entries(excerpt.entries)}
    if isinstance(excerpt.after, Mark):
        return entries | {"after": history.write_mark(excerpt.after)}
    return entries | {"base": history.write_checkpoint(excerpt.after)}


def _read_excerpt(fields: Fields) -> Excerpt:
    entries = history.read_entries(fields, "entries")
    if fields.has("after"):
        return Excerpt(history.read_mark(fields, "after"), entries)
    return Excerpt(history.read_checkpoint(fields, "base"), entries)
