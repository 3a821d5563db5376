"""The way to a room in a link, and out of whatever a player pastes."""

import re
from base64 import b32decode, b32encode
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import quote, unquote

from parlor_client.storage.tickets import RoomAddress
from parlor_client.words import say
from parlor_protocol.limits import MAX_NAME_LENGTH
from parlor_protocol.names import BadNameError, is_too_long, room_key, room_name

_PREFIX, _LETTERS = "room/", 26
MAX_PASTED = 10_000
"""Characters. The longest link, to a review, fits with a message around it."""

# One pattern for a whole link would read a long word again from each of its letters.
_BEFORE_HASH = re.compile(r"(?<![^\s#])([^\s#]+)#")
_SCHEME = re.compile(r"https?://.", re.IGNORECASE)
_HOST = re.compile(r"\w[\w-]*[.:]")
_END_OF_HOST = re.compile(r"\w-*[.:]")


class Invite(NamedTuple):
    """`#room/<id and key>/<name>`, or only `#<name>`.

    The id leads to its own room although the name has been reused. The key admits at once.
    """

    name: str
    room: str | None = None
    key: str | None = None

    @classmethod
    def to(cls, room: RoomAddress) -> "Invite":
        return cls(room.name or "", room.id, room.key)

    @classmethod
    def from_fragment(cls, fragment: str) -> "Invite":
        """Raises a `ValueError` in the player's language."""
        if not fragment.lower().startswith(_PREFIX):
            return cls(name_in(unquote(fragment)))
        letters, _, spelt = fragment[len(_PREFIX) :].partition("/")
        # A link that has lost its end still works: the name is for show, and with no key we knock.
        room, key, name = _read(letters[:_LETTERS]), _read(letters[_LETTERS : 2 * _LETTERS]), "…"
        if not room:
            raise ValueError(say("This link is incomplete. Ask for all of it."))
        with suppress(BadNameError):
            name = room_name(unquote(re.sub("%.?$", "", spelt), errors="ignore"))
        return cls(name, room, key)

    @property
    def fragment(self) -> str:
        if not self.room:
            return _quoted(self.name)
        letters = (
            b32encode(bytes.fromhex(part))[:_LETTERS] for part in (self.room, self.key or "")
        )
        return f"{_PREFIX}{b''.join(letters).decode().lower()}/{_quoted(self.name)}"

    def leads_to(self, room: RoomAddress | None) -> bool:
        if not room or self.room:
            return bool(room and room.id == self.room)
        return room_key(room.name or "") == room_key(self.name)

    def has_other_key_than(self, room: RoomAddress | None) -> bool:
        return self.key not in (None, room and room.key)


def _read(letters: str) -> str | None:
    with suppress(ValueError):
        return (
            b32decode(letters + "======", casefold=True).hex() if len(letters) == _LETTERS else None
        )
    return None


def _quoted(name: str) -> str:
    # Chats drop punctuation from the end of a link, and take _ and ~ for italics and strikes.
    return re.sub(r"[_~]|[.-]$", lambda mark: f"%{ord(mark[0]):X}", quote(name, safe=""))


def name_in(typed: str) -> str:
    """Raises a `BadNameError` in the player's language."""
    try:
        return room_name(typed)
    except BadNameError:
        too_long = say("A room name can have up to {most} characters.", most=MAX_NAME_LENGTH)
        raise BadNameError(too_long if is_too_long(typed) else say("Type a room name.")) from None


def fragment_in(typed: str) -> str | None:
    """The fragment of the link that was pasted, if one was: alone, or inside a message."""
    if len(typed) > MAX_PASTED:
        return None  # So it is taken for a name, and refused as too long.
    for found in _BEFORE_HASH.finditer(typed):
        address = found[1]
        # Without its scheme, a link needs a dot or a colon, and a slash at the end.
        has_slash = address.endswith("/")
        if _SCHEME.search(address) or (has_slash and _END_OF_HOST.search(address)):
            rest = typed[found.end() :]
            fragment = re.split(r"\s", rest, maxsplit=1)[0]
            starts_here = _SCHEME.match(address) or (has_slash and _HOST.match(address))
            is_all_name = not (fragment.lower().startswith(_PREFIX) or "%20" in fragment)
            if starts_here and is_all_name and not typed[: found.start()].strip():
                return rest.strip()  # Some browsers copy a link with its spaces.
            return fragment.rstrip('.,!?)>"')
    return None
