"""Text frames that a client sends. The first on every socket is a `Hello`."""

from dataclasses import dataclass

from parlor_protocol import VERSION
from parlor_protocol.fields import Fields, MalformedError, dump
from parlor_protocol.limits import MAX_COLLECTED, MAX_FRAME_BYTES, MAX_LETTERS, MAX_RESERVED
from parlor_protocol.names import room_name


class BadVersionError(MalformedError):
    """The hello is of a protocol version that this relay does not speak."""


@dataclass(frozen=True)
class Create:
    """Host a new room. Refused if another room has the name; repeating it is harmless."""

    name: str
    game: str
    nonce: str
    capacity: int | None = None
    shared: bool = False
    """The room has no host. Its owners are the members who show the nonce."""


@dataclass(frozen=True)
class Rebuild:
    """Return as host, making the room again if it was forgotten. It takes its name if free."""

    name: str | None
    game: str
    nonce: str
    reserved: tuple[str, ...] = ()
    capacity: int | None = None
    open_floor: bool = False
    """As in `Reserve`."""
    shared: bool = False
    """Enter as an owner. `reserved` includes the sender, and counts only if the room is missing."""
    replaces: str | None = None
    """The id of a hosted room that this shared one succeeds. It ends, and passes on its name."""


@dataclass(frozen=True)
class Join:
    name: str


@dataclass(frozen=True)
class Resume:
    """Return to a room by its id, which a reused name cannot confuse with another."""

    room: str
    leaving: bool = False
    """The member comes only to leave. If the room is missing, the relay notes that for its host."""


@dataclass(frozen=True)
class Match:
    """Join whoever waits for this game, or else host a nameless room for two and wait."""

    game: str
    nonce: str
    shared: bool = False
    """Meet only others who set this. Whoever waits is the room's owner."""


@dataclass(frozen=True)
class Collect:
    """Read these rooms' mailboxes and go. It enters no room and replaces no socket."""

    rooms: tuple[str, ...]
    overflows: tuple[str, ...] | None = None
    """For each room, the token of an overflow mailbox that is read with it."""


Intent = Create | Rebuild | Join | Resume | Match
"""The ways into a room."""


@dataclass(frozen=True)
class Hello:
    """Of two sockets with one secret, the one with the higher (load, attempt) stays."""

    secret: str
    load: int
    attempt: int
    intent: Intent | Collect


@dataclass(frozen=True)
class Reserve:
    """From the host or an owner: keep a place for exactly these members, present or away."""

    reserved: tuple[str, ...] | None = None
    """None, which needs a nonce, leaves the places as they are."""
    open_floor: bool = False
    """These members may send to `frames.EVERYONE`, as the host may."""
    nonce: str | None = None
    """That of a shared room, which makes the sender an owner."""


@dataclass(frozen=True)
class Post:
    """From an owner: replace its own letter. An empty one deletes it, and the subscription too."""

    letter: bytes
    number: int
    """Comes back in the answer."""
    notify: tuple[str, ...] = ()
    """The members who get a push once the letter is kept."""
    overflow: str | None = None
    """The token of the mailbox that takes it if the room's own has no place left."""


@dataclass(frozen=True)
class Subscribe:
    """From an owner: where its pushes for this room go. An empty endpoint ends them."""

    endpoint: str
    p256dh: str
    auth: str
    overflow: str | None = None


@dataclass(frozen=True)
class Leave:
    """Go for good. When the host leaves, the room closes and its name is free."""


@dataclass(frozen=True)
class Ping:
    pass


@dataclass(frozen=True)
class Pong:
    pass


Message = Hello | Reserve | Post | Subscribe | Leave | Ping | Pong


def encode(message: Message) -> str:
    fields = _tagged(message)
    if isinstance(message, Hello):
        fields |= {"intent": _tagged(message.intent), "version": VERSION}
    return dump(fields)


def decode(text: str) -> Message | None:
    """None for a type from a later release. Raises `MalformedError` or `BadNameError`."""
    fields = Fields.parse(text)
    match fields.text("type"):
        case "hello":
            if fields.number("version") != VERSION:
                raise BadVersionError(f"this relay speaks version {VERSION}")
            return Hello(
                fields.id("secret"),
                fields.number("load"),
                fields.number("attempt"),
                _intent(fields.nested("intent")),
            )
        case "reserve":
            return _reserve(fields)
        case "post":
            notify = fields.optional("notify", lambda key: fields.each(key, Fields.id, MAX_LETTERS))
            return Post(
                fields.base64("letter"), fields.number("number"), notify or (), _overflow(fields)
            )
        case "subscribe":
            endpoint = fields.text("endpoint", MAX_FRAME_BYTES)
            return Subscribe(
                endpoint, fields.text("p256dh"), fields.text("auth"), _overflow(fields)
            )
        case "leave":
            return Leave()
        case "ping":
            return Ping()
        case "pong":
            return Pong()
    return None


def _tagged(value: Message | Intent | Collect) -> dict[str, object]:
    """What is not set is left out, except that a name or a capacity is written as null."""
    fields = {
        name: field
        for name, field in vars(value).items()
        if field is not False and (field is not None or name in ("name", "capacity"))
    }
    return {"type": type(value).__name__.lower(), **fields}


def _intent(fields: Fields) -> Intent | Collect:
    def name(key: str) -> str:
        return room_name(fields.text(key))

    capacity = fields.optional("capacity", lambda key: fields.number(key, least=2))
    shared = _is_set(fields, "shared")
    match fields.text("type"):
        case "create":
            return Create(name("name"), fields.slug("game"), fields.id("nonce"), capacity, shared)
        case "rebuild":
            return Rebuild(
                fields.optional("name", name),
                fields.slug("game"),
                fields.id("nonce"),
                _reserved(fields),
                capacity,
                _is_set(fields, "open_floor"),
                shared,
                fields.optional("replaces", fields.id),
            )
        case "join":
            return Join(name("name"))
        case "resume":
            return Resume(fields.id("room"), _is_set(fields, "leaving"))
        case "match":
            return Match(fields.slug("game"), fields.id("nonce"), shared)
        case "collect":
            return _collect(fields)
    raise MalformedError("unknown intent")


def _collect(fields: Fields) -> Collect:
    def ids(key: str) -> tuple[str, ...]:
        return fields.each(key, Fields.id, MAX_COLLECTED)

    rooms, overflows = ids("rooms"), fields.optional("overflows", ids)
    if overflows is not None and len(overflows) != len(rooms):
        raise MalformedError("collect needs one overflow for each room")
    return Collect(rooms, overflows)


def _overflow(fields: Fields) -> str | None:
    return fields.optional("overflow", fields.id)


def _reserve(fields: Fields) -> Reserve:
    nonce = fields.optional("nonce", fields.id)
    reserved = fields.optional("reserved", lambda _: _reserved(fields))
    if reserved is None and nonce is None:
        raise MalformedError("reserve needs a list or a nonce")
    return Reserve(reserved, _is_set(fields, "open_floor"), nonce)


def _is_set(fields: Fields, flag: str) -> bool:
    return bool(fields.optional(flag, fields.flag))


def _reserved(fields: Fields) -> tuple[str, ...]:
    return fields.each("reserved", Fields.id, MAX_RESERVED)
