"""The store that relays share: a hash for each mailbox, on whichever shard its name falls."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator

from redis.exceptions import RedisError

from parlor_http.warnings import ThrottledWarnings
from parlor_protocol.limits import MAX_LETTERS
from parlor_relay.backends.redis.dialer import Dialer
from parlor_relay.mailboxes.stores.interface import (
    KEEP_SECONDS,
    NEW_MAILBOXES_UNTIL,
    OVERHEAD_BYTES,
    Kept,
    Kind,
    RefusedError,
    StoreError,
    cost,
)
from parlor_relay.mailboxes.stores.redis_connection import MailboxConnection
from parlor_relay.redis_url import Address, RedisUrl

log = logging.getLogger("parlor.relay.mailboxes")


class RedisStore:
    used_bytes, fullness = 0, 0.0

    def __init__(self, url: RedisUrl, dialer: Dialer, max_bytes: int) -> None:
        """The dialer is the back end's, which keeps it up to date. The limit is for each shard."""
        self._url, self._dialer, self._max_bytes = url, dialer, max_bytes
        self._links: dict[Address, MailboxConnection] = {}
        self._warnings = ThrottledWarnings(log)

    async def run(self) -> None:
        try:
            while True:
                primaries = self._dialer.primaries
                for address in self._links.keys() - primaries:
                    self._links.pop(address).task.cancel()
                links = [self._link(address) for address in primaries]
                await asyncio.sleep(1)
                self.used_bytes = sum(link.used_bytes for link in links)
                self.fullness = max((link.fullness for link in links), default=0)
        finally:
            for link in self._links.values():
                link.task.cancel()

    async def put(self, room: str, member: str, kind: Kind, value: bytes) -> Kept:
        key = self._dialer.names.mailbox(room)
        async with self._link_for(key) as link:
            space = int(link.fullness < NEW_MAILBOXES_UNTIL), int(link.fullness < 1)
            rules = MAX_LETTERS, OVERHEAD_BYTES, KEEP_SECONDS
            reply = await link.run_script(key, "put", f"{kind}:{member}", value, *space, *rules)
        if reply[0] != b"kept":
            raise RefusedError(reply[0].decode())
        _, before, seconds_left, after, subscribers = reply
        return Kept(cost(before, seconds_left, after), frozenset(map(bytes.decode, subscribers)))

    async def delete(self, room: str, member: str, kind: Kind, only: bytes = b"") -> None:
        key = self._dialer.names.mailbox(room)
        async with self._link_for(key) as link:
            await link.run_script(key, "delete", f"{kind}:{member}", only)

    async def subscription(self, room: str, member: str) -> bytes | None:
        key = self._dialer.names.mailbox(room)
        async with self._link_for(key) as link:
            value: bytes | None = await link.ask("HGET", key, f"subscription:{member}")
        return value

    async def letters(self, room: str) -> dict[str, bytes]:
        key = self._dialer.names.mailbox(room)
        async with self._link_for(key) as link:
            fields: dict[bytes, bytes] = await link.ask("HGETALL", key)
        return {
            field.removeprefix(b"letter:").decode(errors="replace"): value
            for field, value in fields.items()
            if field.startswith(b"letter:")
        }

    async def push_key(self, candidate: str) -> str:
        key = self._dialer.names.push_key
        async with self._link_for(key) as link:
            # A full Redis refuses even a SET that would change nothing.
            known = await link.ask("GET", key) or await link.ask("SET", key, candidate, "NX", "GET")
        return known.decode(errors="replace") if known else candidate

    def _link(self, address: Address) -> MailboxConnection:
        if address not in self._links or self._links[address].task.done():
            self._links[address] = MailboxConnection(self._url, address, self._max_bytes)
        return self._links[address]

    @contextlib.asynccontextmanager
    async def _link_for(self, key: str) -> AsyncIterator[MailboxConnection]:
        try:
            if not (address := self._dialer.primary_of(key)):
                raise RedisError("no primary is known")
            link = self._link(address)
            await link.connected()
            yield link
        except RedisError as error:
            cause = self._url.redact(str(error))
            message = "Mailboxes are unavailable, so games go on only live"
            self._warnings.warn("down", message, redis=str(self._url), cause=cause)
            raise StoreError(cause) from None
