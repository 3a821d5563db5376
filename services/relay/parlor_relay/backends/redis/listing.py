"""Reads the rooms out of Redis, for an operator."""

import json
from contextlib import aclosing
from dataclasses import replace

from parlor_relay.backends.redis import formats
from parlor_relay.backends.redis.connections import ask
from parlor_relay.backends.redis.dialer import Dialer
from parlor_relay.redis_url import RedisUrl
from parlor_relay.rooms import RoomRecord


async def list_rooms(url: RedisUrl, prefix: str) -> list[RoomRecord]:
    """Every room, without the members whose relay has died. Raises `connections.FAILURES`."""
    rooms = {}  # SCAN may name a key twice.
    async with aclosing(Dialer(url, prefix)) as dialer, dialer.connect() as redis:
        namespace = dialer.names.namespace
        seconds, _ = await ask(redis, "TIME")
        now = int(seconds) * 1000
        alive = await ask(redis, "ZRANGE", f"{namespace}relays", now, "+inf", "BYSCORE")
        cursor = None
        while cursor != b"0":
            pattern = ("MATCH", f"{namespace}room:*", "COUNT", 1000)
            cursor, keys = await ask(redis, "SCAN", int(cursor or 0), *pattern)
            for stored in filter(None, await ask(redis, "MGET", *keys) if keys else ()):
                room = formats.read_room(json.loads(stored))
                present = tuple(m for m in room.members if m.relay.encode() in alive)
                rooms[room.id] = replace(
                    room, members=present, waiting=room.waiting and bool(present)
                )
    return list(rooms.values())
