"""The seats that a browser holds, and which of its tabs plays each.

A seat's ticket is kept apart from its log, so that it outlives a log that is damaged or too large.
"""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from parlor_client.platforms.interface import Storage
from parlor_client.storage import values
from parlor_client.storage.logs import VERSION, Logs
from parlor_client.storage.ticket_format import read_load, read_ticket, write_ticket
from parlor_client.storage.tickets import Ticket
from parlor_client.table.log.log import Log
from parlor_protocol.fields import Fields

_MOST_WITHOUT_SEAT = _MOST_GIVEN_UP = 50
_TICKET, _GIVEN_UP = "parlor.table.", "parlor.given-up"
_GIVEN_UP_VERSION = 1
"""Tabs of Parlor 1 read and write the same list."""
_EARLIER_TICKET = "parlor.ticket."


class Saves:
    def __init__(self, storage: Storage) -> None:
        self._storage, self._logs = storage, Logs(storage)

    def tickets(self) -> list[Ticket]:
        """The most recently opened first."""
        kinds = (values.names_after(self._storage, key) for key in (_TICKET, _EARLIER_TICKET))
        found = map(self.ticket, set[str]().union(*kinds))
        return sorted(filter(None, found), key=lambda ticket: -ticket.load)

    def ticket(self, member: str) -> Ticket | None:
        with suppress(OSError):
            if self._storage.get(_EARLIER_TICKET + member) is not None:
                self._migrate(member)
        return self._stored_ticket(member)

    def log(self, ticket: Ticket) -> Log | None:
        """Raises `OutdatedError`."""
        return self._logs.read(ticket.member)

    def claim(self, ticket: Ticket, epoch_ms: int) -> Ticket:
        """The ticket with a higher `load`. Writing it stops an older tab from writing more."""
        claimed = replace(
            ticket, load=max(self._stored_load(ticket) + 1, ticket.load + 1, epoch_ms)
        )
        self._keep_ticket(claimed)
        return claimed

    def claimed_elsewhere(self, ticket: Ticket) -> bool:
        """Whether a newer tab has the seat, or has given it up."""
        load = self._stored_load(ticket)
        return load > ticket.load if load else self.is_given_up(ticket)

    def is_given_up(self, ticket: Ticket) -> bool:
        return ticket.member in self._given_up()

    def take_in(self, ticket: Ticket, log: Log | None) -> None:
        """Keeps a seat from another device, unless we know of it what is as new."""
        is_newer = not self.ticket(ticket.member) or self._stored_load(ticket) < ticket.load
        if is_newer and not self.is_given_up(ticket):
            self.keep(ticket, log)

    def keep(self, ticket: Ticket, log: Log | None, before: Log | None = None) -> bool:
        """Returns whether all is saved. What is not saved is deleted, never left stale."""
        if log and self._logs.write(ticket.member, log, before) and self._keep_ticket(ticket):
            return True
        # The log makes room for the ticket, as another seat can hand a lost log back.
        self._logs.remove(ticket.member)
        if self._keep_ticket(ticket) or self._keep_ticket(ticket.shortened):
            return not log
        values.remove(self._storage, _TICKET + ticket.member)
        return False

    def forget(self, ticket: Ticket) -> None:
        values.remove(self._storage, _TICKET + ticket.member)
        self._logs.remove(ticket.member)

    def give_up(self, ticket: Ticket) -> None:
        """Leaves a note, or an older tab that slept through this would take the seat again."""
        self.forget(ticket)
        if ticket.holds_seat:
            members = [ticket.member, *self._given_up()][:_MOST_GIVEN_UP]
            values.store(self._storage, _GIVEN_UP, {"members": members}, _GIVEN_UP_VERSION)

    def prune(self) -> None:
        """Leaves the seats to `play/overview.py`, which knows whose game is over."""
        tickets, given_up = self.tickets(), self._given_up()
        for ticket in [each for each in tickets if not each.holds_seat][_MOST_WITHOUT_SEAT:]:
            self.forget(ticket)
        for ticket in tickets:
            if ticket.member in given_up:  # By an old tab, since its import.
                self.forget(ticket)
        for member in self._logs.members() - values.names_after(self._storage, _TICKET):
            self._logs.remove(member)

    def _migrate(self, member: str) -> None:
        """The old keys go only once the new ones are written."""
        from parlor_client.storage.migrations import format_1, seats

        if not (seat := seats.saved_seat(self._storage, member)):
            return
        ticket, known = seat.ticket, self._stored_ticket(member)
        if not self.is_given_up(ticket) and (
            not known or seats.supersedes(self._storage, seat, known)
        ):
            load = max(ticket.load, self._stored_load(ticket))
            if not self.keep(replace(ticket, load=load), seat.log):
                self.forget(ticket)
                return
            seats.keep_the_rest(self._storage, seat)
        format_1.remove(self._storage, member)

    def _stored_ticket(self, member: str) -> Ticket | None:
        with suppress(OSError, ValueError):
            ticket = read_ticket(values.load(self._storage, _TICKET + member, VERSION))
            return ticket if ticket.member == member else None
        return None

    def _given_up(self) -> tuple[str, ...]:
        with suppress(OSError, ValueError):
            fields = values.load(self._storage, _GIVEN_UP, _GIVEN_UP_VERSION)
            return fields.each("members", Fields.id, _MOST_GIVEN_UP)
        return ()

    def _keep_ticket(self, ticket: Ticket) -> bool:
        return values.store(self._storage, _TICKET + ticket.member, write_ticket(ticket), VERSION)

    def _stored_load(self, ticket: Ticket) -> int:
        with suppress(OSError, ValueError):
            return _load_in(self._storage.get(_TICKET + ticket.member))
        return 0


@lru_cache(maxsize=8)
def _load_in(stored_ticket: str | None) -> int:
    """A session asks after every event, and seldom finds a new text."""
    return read_load(values.parse(stored_ticket, VERSION))
