"""Posts a seat's letter without opening its table, for a move that was never sent or was lost."""

from collections.abc import Callable
from math import inf

from parlor_client.platforms.interface import Alarm, Platform
from parlor_client.play import greeting
from parlor_client.play.link import WELCOME_SECONDS, Link, LinkListener
from parlor_client.storage.tickets import Ticket
from parlor_client.table.sync.mail import Posting
from parlor_protocol.from_client import Hello, Post
from parlor_protocol.from_relay import Roster


class Resender(LinkListener):
    def __init__(
        self, platform: Platform, ticket: Ticket, posting: Posting, done: Callable[[bool], None]
    ) -> None:
        """`done` is told whether the mailbox has kept the letter."""
        self._ticket, self._posting, self._done = ticket, posting, done
        self._has_posted = False
        self._alarm = Alarm(platform, lambda: self._finish(False))
        self._alarm.set(platform.now() + 2 * WELCOME_SECONDS)
        self._link = Link(platform, self)

    def cancel(self) -> None:
        self._alarm.set(inf)
        self._link.stop()

    def hello(self, attempt: int) -> Hello:
        # With the lowest load, we give way to a tab that has the table open and posts for itself.
        intent = greeting.way_back(self._ticket, leaving=False, may_rebuild=True)
        return Hello(self._ticket.secret, 0, attempt, intent)

    def roster(self, roster: Roster) -> None:
        if not self._has_posted and greeting.accepts(self._link, roster):
            self._has_posted = True
            self._link.tell_relay(Post(*self._posting))

    def posted(self, number: int, kept: bool) -> None:
        self._finish(kept)

    def dropped(self, code: int) -> None:
        self._finish(False)

    def _finish(self, kept: bool) -> None:
        self.cancel()
        self._done(kept)
