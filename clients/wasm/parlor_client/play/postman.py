"""Carries a table's letters to and from its room's mailbox, whenever `table.mail` calls for it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import inf

from parlor_client.platforms.interface import Platform
from parlor_client.play.collector import Collection, Collector
from parlor_client.play.link import Link
from parlor_client.table.sync.table import Table
from parlor_protocol.from_client import Post, Subscribe

UNSUBSCRIBE = Subscribe("", "", "")


class Postman:
    def __init__(
        self, platform: Platform, table: Table, room: str, settle: Callable[[], None]
    ) -> None:
        self._platform, self._table, self._room, self._settle = platform, table, room, settle
        self._collector: Collector | None = None
        self.push_key: str | None = None
        """The relay's key for Web Push, once a collection has brought it."""
        self.wants_push = self._has_asked_for_key = False
        self.subscription: Subscribe | None = None
        self._told: Subscribe | None = None

    def do_rounds(self, link: Link) -> float:
        """Call it after saving. Returns when to call it again."""
        table, mail, now = self._table, self._table.mail, self._platform.now()
        # Only then do we know who is here, and so whether the mailbox is needed at all.
        may_collect = not self._collector and (link.online or table.readiness.room_is_missing)
        needs_key = self.wants_push and not self._has_asked_for_key
        if may_collect and (now >= mail.collect_at or needs_key):
            self._has_asked_for_key = True
            mail.begin_collecting()
            read = partial(self._read, self._key)
            self._collector = Collector(self._platform, {self._room: self._key}, read)
            may_collect = False
        if now >= (post_at := table.post_at):
            if posting := mail.posting(table.status):
                link.tell_relay(Post(*posting))
            post_at = table.post_at
        may_write = link.online and table.me in table.exchange.owners
        if may_write and self.subscription and self.subscription != self._told:
            self._told = self.subscription
            link.tell_relay(replace(self.subscription, overflow=mail.overflow))
        return min(mail.collect_at if may_collect else inf, post_at)

    def subscribe_again(self) -> None:
        """Nobody tells us when a mailbox is lost, and its subscriptions with it."""
        self._told = None

    def clear_out(self, link: Link) -> None:
        """For one who leaves for good. Their letter stays only while somebody may need it."""
        log, mail = self._table.log, self._table.mail
        if log and self._table.me in self._table.exchange.owners:
            is_needed = not all(mail.has(who, log.head.length) for who in self._table.others)
            request = UNSUBSCRIBE if is_needed else Post(b"", 0)
            link.tell_relay(replace(request, overflow=mail.overflow))

    def stop(self) -> None:
        if self._collector:
            self._collector.cancel()
        self._collector = None

    @property
    def _key(self) -> str:
        return self._table.exchange.door.key(self._table.state)

    def _read(self, key: str, collection: Collection | None) -> None:
        self._collector, found_ours = None, None
        if collection:
            self.push_key = collection.push_key
            self.subscribe_again()
            found_ours = self._table.read({each.member: each.letter for each in collection.letters})
        self._table.mail.end_collecting(found_ours)
        self._table.mail.is_stale |= key != self._key  # Another key has another overflow mailbox.
        self._settle()
