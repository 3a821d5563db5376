"""Carries a table's messages to and from a relay, and tells the table what the relay reports."""

from collections.abc import Callable
from math import inf

from parlor_client.platforms.interface import Alarm, Platform
from parlor_client.play import greeting
from parlor_client.play.link import Link, LinkListener
from parlor_client.play.postman import Postman
from parlor_client.play.reservation import Reservation
from parlor_client.storage.tickets import Ticket
from parlor_client.table.sync.exchange import REPEAT_SECONDS
from parlor_client.table.sync.table import Table
from parlor_protocol.closes import Close
from parlor_protocol.from_client import Hello, Ping
from parlor_protocol.from_relay import Roster


class Courier(LinkListener):
    def __init__(
        self,
        platform: Platform,
        table: Table,
        postman: Postman,
        ticket: Callable[[], Ticket],
        alarm: Alarm,
        settle: Callable[[], None],
    ) -> None:
        """`settle` ends each event. The `alarm` calls it later."""
        self._platform, self._table, self._postman = platform, table, postman
        self._ticket, self._alarm, self._settle = ticket, alarm, settle
        self._link: Link | None = None
        self._reservation = Reservation(ticket().people)
        self._has_reopened = False

    def connect(self) -> Link:
        self._link = Link(self._platform, self)
        return self._link

    def take_over(self, link: Link) -> None:
        """Goes on with a link that has had another listener."""
        self._link, link.listener = link, self
        self._table.readiness.room_is_missing = link.close_code == Close.ROOM_MISSING
        if roster := link.online and link.roster:
            self._table.see(roster.present, roster.owners, roster.left)

    def send(self) -> float:
        """Call it after saving. Returns when to call it again."""
        table, link = self._table, self._link
        frames, table.exchange.outbox.frames = table.exchange.outbox.frames, []
        if not link:
            return inf
        if table.readiness.room_is_missing and table.seat is not None and not self._has_reopened:
            self._has_reopened = True
            link.probe()  # We have just taken a seat, and can now make the room again.
        if reserve := self._reservation.due(self._ticket(), table, self._platform.now()):
            link.tell_relay(reserve)
        for receiver, payload in frames:
            link.send(receiver, payload)
        if table.health.wants_ping:
            table.health.wants_ping = False
            link.tell_relay(Ping())
        return self._reservation.wake_at

    def hello(self, attempt: int) -> Hello:
        table, ticket = self._table, self._ticket()
        # If the seat has moved, its new device may since have closed the room.
        intent = greeting.way_back(ticket, table.housekeeping.leaving, not table.may_have_moved)
        return Hello(ticket.secret, ticket.load, attempt, intent)

    def roster(self, roster: Roster) -> None:
        if self._link and greeting.accepts(self._link, roster):
            self._table.readiness.room_is_missing = False
            self._table.see(roster.present, roster.owners, roster.left)
            self._settle()

    def message(self, sender: str, payload: bytes) -> None:
        table = self._table
        before = table.log, table.reception.knocks.keys()
        table.receive(sender, payload)
        is_same = before == (table.log, table.reception.knocks.keys())
        is_shuffling = table.state and table.state.is_shuffling
        is_idle_talk = is_same and (is_shuffling or sender not in table.exchange.contacts)
        # An answer that is due goes out now, since a hidden tab may get no timer for a minute.
        if is_idle_talk and (answers_at := table.exchange.wake_at) > self._platform.now():
            # Nothing has changed, which must not cost a redraw in a spectator's flood, or while
            # everybody waits for a shuffle.
            soon = self._platform.now() + REPEAT_SECONDS if is_shuffling else inf
            self._alarm.bring_forward(min(answers_at, soon))
        else:
            self._settle()

    def resync(self) -> None:
        self._table.exchange.ask_everybody()
        self._table.mail.is_stale = True
        self._settle()

    def outage(self, ongoing: bool) -> None:
        self._table.outage(ongoing)
        self._settle()

    def echo(self) -> None:
        self._table.echo()

    def posted(self, number: int, kept: bool) -> None:
        self._table.mail.posted(number, kept)
        self._settle()

    def subscribed(self, accepted: bool) -> None:
        self._table.mail.is_subscribed = accepted
        self._table.exchange.tell_everybody()
        self._settle()

    def dropped(self, code: int) -> None:
        self._postman.subscribe_again()
        self._table.readiness.room_is_missing = code == Close.ROOM_MISSING
        self._table.see((), ())
        self._settle()
