"""What is kept in Redis and sent through it. A change that old relays cannot read needs a new
`VERSION`, which gives it keys and channels of its own."""

import json
import struct
from collections.abc import Iterator
from typing import Any

from parlor_relay.rooms import MemberRecord, RoomRecord

VERSION = 1

BATCH = b"B"
"""Starts an inbox message that holds frames. News of a room is JSON, and so starts with `{`."""

batch_header = struct.Struct("!cd")
"""`BATCH`, and when the first frame was read, in seconds since 1970."""
frame_header = struct.Struct("!16s16sI")
"""The room, the receiver, and the size of the frame that follows."""
lane_header = struct.Struct("!6sQQ")
"""In a cluster, this comes before each message of a relay: its process, a rising number, and a
bit for each shard that it cannot hear."""


def unpack_batch(batch: bytes) -> Iterator[tuple[bytes, bytes, bytes]]:
    end = batch_header.size
    while end < len(batch):
        room_id, receiver, size = frame_header.unpack_from(batch, end)
        end += frame_header.size + size
        yield room_id, receiver, batch[end - size : end]


_STORED_AS = {"address_digest": "party", "host_passed_trial": "host_spoke"}
"""The fields that have another name in Redis, and so in the scripts."""


def _fields(record: Any) -> dict[str, object]:
    # In Lua a JSON null is a true value, so a field that is None is left out.
    values = ((name, getattr(record, name)) for name in record.__slots__)
    return {_STORED_AS.get(name, name): value for name, value in values if value is not None}


dump = json.JSONEncoder(separators=(",", ":"), default=_fields).encode


def read_room(fields: dict[str, Any]) -> RoomRecord:
    """Lua writes an empty list as `{}`, which is just as empty to iterate over."""
    return RoomRecord(
        fields["id"],
        fields["game"],
        fields["host"],
        fields["capacity"],
        fields.get("name"),
        fields.get("name_digest"),
        tuple(fields["reserved"]),
        tuple(_read_member(member) for member in fields["members"]),
        fields["waiting"],
        fields.get("bare_digest"),
        left=tuple(fields["left"]) if "left" in fields else None,
        open_floor=fields.get("open_floor"),
    )


def _read_member(fields: dict[str, Any]) -> MemberRecord:
    socket = fields["load"], fields["attempt"], fields["relay"], fields["socket"]
    return MemberRecord(fields["id"], *socket, owner=fields.get("owner"))
