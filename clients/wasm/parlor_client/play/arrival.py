"""A new member on its way into a room. Once a relay has let it in, it can open a session."""

from collections.abc import Callable
from dataclasses import replace

from parlor_client.links.invites import Invite
from parlor_client.platforms.interface import Platform
from parlor_client.play.greeting import accepts, room_label
from parlor_client.play.identity import new_ticket, new_token, player_name
from parlor_client.play.link import Link, LinkListener
from parlor_client.play.seating import first_log
from parlor_client.play.session import Session
from parlor_client.storage.tickets import RoomAddress, Ticket
from parlor_client.table.log.entries import Setup
from parlor_protocol.closes import Close
from parlor_protocol.from_client import Create, Hello, Intent, Join, Leave, Match, Resume
from parlor_protocol.from_relay import Roster
from parlor_protocol.identity import shared_room_id


class Arrival(LinkListener):
    def __init__(
        self,
        platform: Platform,
        invite: Invite | None,
        setup: Setup | None = None,
        on_change: Callable[[], None] = lambda: None,
    ) -> None:
        """An invite joins its room, or with a setup creates it. A setup alone seeks a match."""
        self._platform, self._on_change = platform, on_change
        self._invite, self._setup, self._nonce = invite, setup, new_token(platform.random)
        self._identity = replace(new_ticket(platform.random), load=platform.epoch_ms())
        self.member = self._identity.member
        self.ticket: Ticket | None = None
        self.link = Link(platform, self)

    def enter(
        self, name: str, on_change: Callable[[], None], program: bool = False, player: int = 0
    ) -> Session:
        """Hands the link over. The creator sets the table, and anybody else asks for a seat.

        `player` is a creator's place in the order of play.
        """
        assert self.ticket
        ticket = replace(self.ticket, player=player_name(name))
        log = first_log(self._platform, ticket, player) if ticket.setup else None
        return Session(self._platform, ticket, on_change, self.link, program, log)

    def cancel(self) -> None:
        self.link.tell_relay(Leave())
        self.link.stop()

    def hello(self, attempt: int) -> Hello:
        return Hello(self._identity.secret, self._identity.load, attempt, self._intent)

    def roster(self, roster: Roster) -> None:
        if not accepts(self.link, roster):
            return
        self._arrive(roster.room, roster.name)

    def dropped(self, code: int) -> None:
        if code == Close.ROOM_MISSING and self._invite and self._invite.room:
            self._arrive(self._invite.room, None)  # Its players sleep, but its mailbox is there.
        else:
            self._on_change()

    def _arrive(self, room_id: str, name: str | None) -> None:
        invite, is_ours = self._invite or Invite(""), room_id == shared_room_id(self._nonce)
        nonce, key = (
            (self._nonce, new_token(self._platform.random)) if is_ours else (None, invite.key)
        )
        room = RoomAddress(room_id, name or invite.name or None, nonce, key, not self._invite)
        self.ticket = replace(self._identity, room=room, setup=self._setup if is_ours else None)
        self._on_change()

    @property
    def _intent(self) -> Intent:
        invite, label = self._invite, room_label(self._setup.game) if self._setup else ""
        if not invite:
            return Match(label, self._nonce, shared=True)
        if self._setup:
            return Create(invite.name, label, self._nonce, shared=True)
        return Resume(invite.room) if invite.room else Join(invite.name)
