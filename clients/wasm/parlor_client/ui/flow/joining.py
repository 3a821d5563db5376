"""Creating a room, or joining one by its name or an invite."""

from parlor_client.links.invites import Invite
from parlor_client.play.arrival import Arrival
from parlor_client.play.session import Session
from parlor_client.storage.saves import Saves
from parlor_client.storage.tickets import Ticket
from parlor_client.table.log.entries import Setup
from parlor_client.ui import waiting
from parlor_client.ui.activity import Activity, Navigator
from parlor_client.ui.offers import Do
from parlor_protocol.closes import Close


class Joining(Activity):
    def __init__(self, app: Navigator, invite: Invite, setup: Setup | None = None) -> None:
        super().__init__(app)
        self._invite, self._name = invite, invite.name
        tickets = Saves(app.platform.storage).tickets()
        seats = (each for each in tickets if each.holds_seat and invite.leads_to(each.room))
        self._own_seats = sorted(seats, key=lambda seat: seat.is_put_out)
        self._arrival = Arrival(app.platform, invite, setup, self._changed)
        self._entered = False

    def screen(self) -> waiting.WaitingScreen:
        link = self._arrival.link
        if (own := self._own_seat()) and link.roster:
            return waiting.own_seat(self._name, own.member, own.member in link.roster.present)
        return waiting.opening(self._name, link.close_code)

    def do(self, action: Do, detail: str) -> None:
        if action is Do.JOIN_AS_NEW:
            self._enter()

    def probe(self) -> None:
        self._arrival.link.probe()

    def close(self) -> None:
        if not self._entered:
            self._arrival.cancel()

    def _changed(self) -> None:
        link, own = self._arrival.link, next(iter(self._own_seats), None)
        if link.close_code in (Close.NO_SUCH_ROOM, Close.ROOM_MISSING) and own:
            self._go_back(own)  # Any seat makes a forgotten room again.
        elif link.ended:
            self.app.tab.fill_room_name(self._name)
            self.app.to_lobby(
                waiting.refusal(self._name, link.close_code, own.member if own else None)
            )
        elif (seat := self._own_seat()) and seat.is_put_out:
            self._go_back(seat)
        elif self._arrival.ticket and not seat:
            self._enter()
        else:
            self.app.refresh()

    def _go_back(self, ticket: Ticket) -> None:
        if ticket.is_put_out and self._invite.has_other_key_than(ticket.room):
            session = Session(self.app.platform, ticket)
            session.start_over(self._invite.key)
            self.app.to_table(session)
        else:
            self.app.resume(ticket)

    def _enter(self) -> None:
        self._entered, player, own = True, self.app.tab.form().player, self._own_seat()
        session = self._arrival.enter(player, self.app.refresh)
        self.app.to_table(session, own.member if own else None)

    def _own_seat(self) -> Ticket | None:
        """The one that this browser has in the room already; one that is away first."""
        if not (roster := self._arrival.link.roster):
            return None
        here = (seat for seat in self._own_seats if seat.room and seat.room.id == roster.room)
        return min(here, key=lambda it: (it.is_put_out, it.member in roster.present), default=None)
