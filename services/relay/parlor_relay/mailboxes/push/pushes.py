"""Decides when a push goes out. One that comes too soon waits, and later ones merge into it."""

import asyncio
import contextlib
import importlib
import logging
import secrets
import time
from collections import Counter
from typing import TYPE_CHECKING, NamedTuple

from parlor_http.token_bucket import TokenBucket, TokenBuckets
from parlor_http.warnings import ThrottledWarnings
from parlor_protocol.from_client import Subscribe
from parlor_relay import metrics
from parlor_relay.mailboxes import formats
from parlor_relay.mailboxes.push.options import service_of
from parlor_relay.mailboxes.stores.interface import Store, StoreError
from parlor_relay.mailboxes.tasks import Tasks
from parlor_relay.settings import Settings

if TYPE_CHECKING:
    from parlor_relay.mailboxes.push.sender import Sender

log = logging.getLogger("parlor.relay.push")

_MOST_WAITING, _MOST_WAITING_AN_ADDRESS = 10_000, 500
_PAUSES = (0, 2, 30)
"""Seconds before each try."""


class Receiver(NamedTuple):
    room: str
    member: str
    mailbox: str
    """Where the subscription lies."""


class Pushes:
    def __init__(self, settings: Settings, store: Store) -> None:
        self._settings, self._store = settings, store
        self._key = settings.push_key
        self._loaded_sender: Sender | None = None
        self._by_receiver: TokenBuckets[Receiver] = TokenBuckets(per_second=1 / 10, burst=5)
        self._by_endpoint: TokenBuckets[str] = TokenBuckets(per_second=1 / 2, burst=30)
        self._by_address: TokenBuckets[str] = TokenBuckets(per_second=10, burst=200)
        self._in_all = TokenBucket(per_second=200, burst=1000, now=time.monotonic())
        self._is_due: dict[Receiver, bool] = {}
        """For each that has a task: whether a letter has come since its last push set out."""
        self._waiting: Counter[str] = Counter()
        self._hurry = asyncio.Event()
        self._warnings = ThrottledWarnings(log)
        self.tasks = Tasks()

    async def public_key(self) -> str | None:
        return (await self._sender_with_key()).public_key if self._settings.push_services else None

    async def can_reach(self, subscription: Subscribe) -> bool:
        is_listed = service_of(subscription.endpoint, self._settings.push_services)
        return bool(is_listed) and (await self._sender()).can_encrypt_for(subscription)

    def notify(self, receiver: Receiver, address: str) -> None:
        """The address is that of the letter's writer."""
        if receiver not in self._is_due:
            is_crowded = len(self._is_due) >= _MOST_WAITING
            if is_crowded or self._waiting[address] >= _MOST_WAITING_AN_ADDRESS:
                metrics.PUSHES.labels("dropped").inc()
                return
            self._waiting[address] += 1
            self.tasks.start(self._push_while_due(receiver, address))
        self._is_due[receiver] = True

    def sweep(self, now: float) -> None:
        for buckets in (self._by_receiver, self._by_endpoint, self._by_address):
            buckets.forget_idle(now)

    def hurry(self) -> None:
        """From now on nothing waits, as the relay is about to stop."""
        self._hurry.set()

    async def close(self) -> None:
        if self._loaded_sender:
            await self._loaded_sender.close()

    async def _push_while_due(self, receiver: Receiver, address: str) -> None:
        try:
            while self._is_due[receiver]:
                await self._wait_for(self._by_receiver.of(receiver, time.monotonic()))
                await self._wait_for(self._by_address.of(address, time.monotonic()))
                metrics.PUSHES.labels(await self._push(receiver)).inc()
        finally:
            del self._is_due[receiver]
            self._waiting[address] -= 1
            if not self._waiting[address]:
                del self._waiting[address]

    async def _push(self, receiver: Receiver) -> str:
        """Returns an outcome among the metrics."""
        for pause in _PAUSES:
            await self._sleep(pause)
            self._is_due[receiver] = False
            with contextlib.suppress(StoreError):
                if outcome := await self._try(*receiver):
                    return outcome
        return "failed"

    async def _try(self, room: str, member: str, mailbox: str) -> str | None:
        """None if it is worth another try."""
        # Read only now, as the member may have unsubscribed while this waited.
        stored = await self._store.subscription(mailbox, member)
        subscription = formats.unpack_subscription(stored) if stored else None
        service = subscription and service_of(subscription.endpoint, self._settings.push_services)
        if not (stored and subscription and service and await self.can_reach(subscription)):
            return "gone"
        await self._wait_for(self._by_endpoint.of(subscription.endpoint, time.monotonic()))
        await self._wait_for(self._in_all)
        status = await (await self._sender_with_key()).send(subscription, service, room)
        if status and 200 <= status < 300:
            return "sent"
        if status in (404, 410):
            await self._store.delete(mailbox, member, "subscription", only=stored)
            return "gone"
        self._warnings.warn("failed", "A push was not accepted", service=service, status=status)
        return None if status is None or status == 429 or status >= 500 else "failed"

    async def _wait_for(self, bucket: TokenBucket) -> None:
        await self._sleep(bucket.book(1, time.monotonic()))

    async def _sleep(self, seconds: float) -> None:
        if seconds:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._hurry.wait(), seconds)

    async def _sender(self) -> "Sender":
        if not self._loaded_sender:
            # Half a second, which would delay every start, or on this thread every move.
            module = await asyncio.to_thread(importlib.import_module, f"{__package__}.sender")
            self._loaded_sender = self._loaded_sender or module.Sender(self._settings.push_contact)
        return self._loaded_sender

    async def _sender_with_key(self) -> "Sender":
        """Asks the store each time, so that relays agree again after it has forgotten the key."""
        sender, key = await self._sender(), self._key
        if not self._settings.push_key:
            try:
                key = await self._store.push_key(key or secrets.token_urlsafe(32))
            except StoreError:
                if not key:
                    raise
        assert key
        sender.use_key(key)
        self._key = key
        return sender
