"""Takes a `Post` or a `Subscribe` to the store, within the limits of its member and address."""

import asyncio
import time
from functools import partial
from itertools import product

from parlor_http.token_bucket import TokenBuckets
from parlor_protocol import from_relay
from parlor_protocol.from_client import Post, Subscribe
from parlor_protocol.limits import MAX_LETTER_BYTES, MAX_LETTERS
from parlor_relay import metrics
from parlor_relay.connection import Connection
from parlor_relay.limits.quotas import Quota
from parlor_relay.mailboxes import formats
from parlor_relay.mailboxes.places import MailboxPlace
from parlor_relay.mailboxes.push.pushes import Pushes, Receiver
from parlor_relay.mailboxes.stores.interface import (
    KEEP_SECONDS,
    LOOKUP_BYTES,
    Kept,
    Kind,
    RefusedError,
    Store,
    StoreError,
)
from parlor_relay.mailboxes.tasks import Tasks
from parlor_relay.routes import Presence
from parlor_relay.transport.websocket import framed_message

_A_SECOND, _AT_ONCE = 2, 20
"""For one member of one room. A limit for the whole room would let one owner silence the rest."""
_MOST_UNDER_WAY = 2000

_Writer = tuple[str, str]
"""A room and a member."""
_Members = tuple[str, ...]


class Writes:
    def __init__(self, store: Store, pushes: Pushes) -> None:
        self._store, self._pushes = store, pushes
        self._rates: TokenBuckets[_Writer] = TokenBuckets(_A_SECOND, _AT_ONCE)
        self._latest: dict[_Writer, asyncio.Task[None]] = {}
        self.tasks = Tasks()

    def take(self, presence: Presence, request: Post | Subscribe) -> None:
        connection, room, now = presence.connection, presence.owned_room, time.monotonic()
        if not (room and presence.routes):
            return _answer(connection, request, "not_owner")
        writer = room, presence.id.hex()
        if not (self._rates.of(writer, now).take(1, now) and connection.quota.writes.take(1, now)):
            return _answer(connection, request, "too_fast")
        if len(self.tasks) >= _MOST_UNDER_WAY:
            return _answer(connection, request, "unavailable")
        reserved = presence.routes.room.reserved
        work = self._write(connection, writer, request, reserved, after=self._latest.get(writer))
        self._latest[writer] = task = self.tasks.start(work)
        return task.add_done_callback(partial(self._forget, writer))

    def sweep(self, now: float) -> None:
        self._rates.forget_idle(now)

    def _forget(self, writer: _Writer, task: asyncio.Task[None]) -> None:
        if self._latest.get(writer) is task:
            del self._latest[writer]

    async def _write(
        self,
        connection: Connection,
        writer: _Writer,
        request: Post | Subscribe,
        reserved: _Members,
        after: asyncio.Task[None] | None,
    ) -> None:
        """Goes on if the socket closes: a page posts its last move just as it is put to sleep."""
        if after:
            await asyncio.wait([after])  # Or an older letter could replace a newer one.
        quota, place = connection.quota, MailboxPlace(*writer, request.overflow)
        try:
            if isinstance(request, Post):
                await self._post(quota, place, request, reserved)
            else:
                await self._subscribe(quota, place, request, reserved)
        except RefusedError as refusal:
            _answer(connection, request, str(refusal))
        except StoreError:
            _answer(connection, request, "unavailable")
        else:
            _answer(connection, request, "done")

    async def _post(
        self, quota: Quota, place: MailboxPlace, post: Post, reserved: _Members
    ) -> None:
        if len(post.letter) > MAX_LETTER_BYTES:
            raise RefusedError("too_large")
        if not post.letter:
            await self._delete(place, "subscription", "letter")
            return
        value = formats.pack_letter(post.letter, time.time())
        used, kept = await self._find_place(quota, place, "letter", value, reserved)
        for member in dict.fromkeys(post.notify):
            for mailbox in place.mailboxes:
                if mailbox == used:
                    is_subscribed = member in kept.subscribers
                else:
                    is_subscribed = await self._is_subscribed(quota, mailbox, member)
                if is_subscribed:
                    self._pushes.notify(Receiver(place.room, member, mailbox), quota.address)
                    break

    async def _is_subscribed(self, quota: Quota, mailbox: str, member: str) -> bool:
        may_ask = quota.reads.take(LOOKUP_BYTES, time.monotonic())
        return may_ask and bool(await self._store.subscription(mailbox, member))

    async def _subscribe(
        self, quota: Quota, place: MailboxPlace, wanted: Subscribe, reserved: _Members
    ) -> None:
        if not wanted.endpoint:
            await self._delete(place, "subscription")
        elif await self._pushes.can_reach(wanted):
            value = formats.pack_subscription(wanted)
            await self._find_place(quota, place, "subscription", value, reserved)
        else:
            raise RefusedError("bad_subscription")

    async def _delete(self, place: MailboxPlace, *kinds: Kind) -> None:
        for mailbox, kind in product(place.mailboxes, kinds):
            await self._store.delete(mailbox, place.member, kind)

    async def _find_place(
        self, quota: Quota, place: MailboxPlace, kind: Kind, value: bytes, reserved: _Members
    ) -> tuple[str, Kept]:
        """Puts the value into the first mailbox that has a place, and says which that was."""
        for mailbox in place.mailboxes:
            put = partial(self._put, quota, mailbox, place.member, kind, value)
            if kept := await put():
                return mailbox, kept
            await self._free_places(quota, mailbox, reserved)
            if kept := await put():
                return mailbox, kept
        raise RefusedError("room_full")

    async def _free_places(self, quota: Quota, mailbox: str, reserved: _Members) -> None:
        """Deletes what former players left over 30 days ago.

        Each write renews the whole mailbox, so a room that stays in use would fill up for good.
        """
        if not quota.reads.take(MAX_LETTERS * MAX_LETTER_BYTES, time.monotonic()):
            return
        values = await self._store.letters(mailbox)
        for letter in formats.unpack_letters(mailbox, values, time.time()):
            if letter.age > KEEP_SECONDS and letter.member not in reserved:
                await self._store.delete(mailbox, letter.member, "subscription")
                await self._store.delete(
                    mailbox, letter.member, "letter", only=values[letter.member]
                )

    async def _put(
        self, quota: Quota, mailbox: str, member: str, kind: Kind, value: bytes
    ) -> Kept | None:
        """None if all places are taken."""
        # Only the store knows the cost, so a deposit keeps writes that run together in bounds.
        if not quota.storage.take(len(value), time.monotonic()):
            raise RefusedError("address_full")
        cost = 0.0
        try:
            kept = await self._store.put(mailbox, member, kind, value)
            cost = kept.cost
            return kept
        except RefusedError as refusal:
            if str(refusal) == "room_full":
                return None
            raise
        finally:
            quota.storage.spend(cost - len(value), time.monotonic())


def _answer(connection: Connection, request: Post | Subscribe, outcome: str) -> None:
    answer: from_relay.Message
    if isinstance(request, Post):
        kind, answer = "post", from_relay.Posted(request.number, outcome == "done")
    else:
        kind, answer = "subscribe", from_relay.Subscribed(outcome == "done")
    metrics.MAILBOX_REQUESTS.labels(kind, outcome).inc()
    connection.write(framed_message(answer))
