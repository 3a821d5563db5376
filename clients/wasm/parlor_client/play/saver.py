"""Keeps a seat's ticket, log and clock in storage, in step with its table."""

from dataclasses import replace

from parlor_client.platforms.interface import Platform
from parlor_client.storage.clocks import save_time
from parlor_client.storage.saves import Saves
from parlor_client.storage.tickets import Ticket
from parlor_client.storage.undelivered import save_delivery
from parlor_client.table.log.log import Log
from parlor_client.table.sync.mail import Delivery
from parlor_client.table.sync.notices import Fault
from parlor_client.table.sync.table import Table
from parlor_client.table.sync.traces import Traces


class Saver:
    def __init__(self, platform: Platform) -> None:
        self._platform, self._saves = platform, Saves(platform.storage)
        self._ticket: Ticket | None = None
        self._log: Log | None = None
        self._delivery: Delivery | None = None
        self.succeeds = True
        """False while storage refuses us."""

    def save(self, ticket: Ticket, table: Table) -> Ticket:
        """Writes what has changed, and returns the ticket as it now is."""
        ticket, storage = _in_step(ticket, table), self._platform.storage
        log = table.log if ticket.people else None
        if log and (self._log is not log if self._ticket else not ticket.changed_at):
            ticket = replace(ticket, changed_at=self._platform.epoch_ms())
        if (self._ticket, self._log) != (ticket, log):
            self.succeeds = self._saves.keep(ticket, log, before=self._log)
            self._ticket, self._log = ticket, log
        if table.timekeeper and table.seat is not None:
            save_time(storage, ticket.member, table.timekeeper.saved)
        if ticket.room and log and (delivery := table.mail.delivery) != self._delivery:
            self._delivery = delivery
            save_delivery(storage, ticket.member, delivery)
        return ticket


def _in_step(ticket: Ticket, table: Table) -> Ticket:
    """The ticket with what it must know of the table, in case the log is lost."""
    state, room = table.state, ticket.room
    if room and state:
        replaces = None if state.all_have_keys else room.replaces
        key = state.access.key or None
        room = room._replace(nonce=table.exchange.room_nonce, key=key, replaces=replaces)
    if state and (is_put_out := _is_put_out(ticket, table)) != ticket.is_put_out:
        ticket = replace(ticket, is_put_out=is_put_out)
    if not state or (table.seat is None and ticket.heir_key and not table.intake.has_lost_seat):
        return ticket
    people, traces = (*state.people.values(),), table.replica.traces
    if table.seat is None:
        people, traces = (), Traces()
    wanted = room, state.opening.setup, people, traces
    if wanted == (ticket.room, ticket.setup, ticket.people, ticket.traces):
        return ticket
    return replace(ticket, room=room, setup=state.opening.setup, people=people, traces=traces)


def _is_put_out(ticket: Ticket, table: Table) -> bool:
    """Only a page that is here can tell us so. It holds until a seat plays with us again."""
    if (dispute := table.dispute) and dispute.fault is Fault.SHUT_OUT:
        return True
    if not ticket.is_put_out:
        return False
    if table.seat is None:
        has_news = bool(ticket.people)  # We have been shown the log in which we lost the seat.
    else:
        has_news = table.replica.traces.floor != ticket.traces.floor
    return not (has_news or any(map(table.exchange.holds_our_head, table.others)))
