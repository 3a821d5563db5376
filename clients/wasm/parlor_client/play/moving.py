"""Moves seats to another device or app: one by its link, or all of them by one text."""

import re
from collections.abc import Callable
from contextlib import suppress
from math import inf

from parlor_client.links import BUNDLE_PREFIX, SEAT_PREFIX
from parlor_client.links.hand_over import fragment_for, seat_in
from parlor_client.platforms.interface import Alarm, Platform
from parlor_client.play.hand_over import offer_seat
from parlor_client.play.identity import inherited
from parlor_client.play.session import Session
from parlor_client.storage.saves import Saves
from parlor_client.storage.tickets import Ticket
from parlor_client.words import say

_PATIENCE_SECONDS, _LOOK_SECONDS = 8.0, 0.1


def take_in(platform: Platform, fragment: str) -> Ticket:
    """Saves the seat of a hand-over link. It moves here when its table is opened."""
    saves, (ticket, log) = Saves(platform.storage), seat_in(fragment)
    if ticket.heir_key:  # This browser may have shown the link, or opened it before.
        known = (each for each in saves.tickets() if each.heir_key == ticket.heir_key)
        ticket = next(known, None) or inherited(ticket, platform.random)
    saves.take_in(ticket, log)
    return ticket


def bundle(fragments: list[str]) -> str:
    return BUNDLE_PREFIX + "-".join(each.removeprefix(SEAT_PREFIX) for each in fragments) + ";"


def fragments_in(pasted: str) -> list[str]:
    """Raises a `ValueError` for the player."""
    found = re.match(r"([\w-]+);", "".join(pasted.partition(BUNDLE_PREFIX)[2].split()))
    if not found:
        raise ValueError(say("This text is incomplete. Copy all of it."))
    return [SEAT_PREFIX + letters for letters in found[1].split("-")]


def offered(session: Session) -> str | None:
    """An errand: offers the seat, and returns its link's fragment."""
    with suppress(ValueError):  # The table is closed, or a game on this device is too long.
        offer_seat(session)
        if (log := session.table.log) and (
            session.table.replica.has_offered_seat or not session.ticket.room
        ):
            return fragment_for(session.ticket, log)
    return None


def taken(session: Session) -> str | None:
    """An errand: a table takes an offered seat by itself, so this only looks whether it has."""
    return session.ticket.member if session.table.seat is not None else None


class Errands:
    """Opens tables one after another. Each catches up, has its errand done, and posts that."""

    def __init__(
        self,
        platform: Platform,
        tickets: list[Ticket],
        errand: Callable[[Session], str | None],
        on_change: Callable[[], None],
    ) -> None:
        self._platform, self._errand, self._on_change = platform, errand, on_change
        self.tickets = tickets
        self.results: list[str | None] = []
        """One for each table that is done. None is a failure."""
        self._session: Session | None = None
        self._result: str | None = None
        self._ends_at = inf
        self._alarm = Alarm(platform, self._look)
        self._alarm.set(platform.now())

    @property
    def is_done(self) -> bool:
        return len(self.results) == len(self.tickets)

    def stop(self) -> None:
        self._alarm.set(inf)
        if self._session:
            self._session.close()
        self._session = self._result = None

    def _look(self) -> None:
        if self.is_done:
            return
        now = self._platform.now()
        if not self._session:
            self._session = Session(self._platform, self.tickets[len(self.results)])
            self._ends_at = now + _PATIENCE_SECONDS
        session, table = self._session, self._session.table
        is_local = not session.ticket.room
        is_in_touch = session.online and table.is_informed and table.mail.is_read
        if (is_local or is_in_touch) and not self._result:
            self._result = self._errand(session)
        is_posted = self._result and table.is_passed_on
        if is_local or is_posted or session.ended or now >= self._ends_at:
            self.results.append(self._result)
            self.stop()
            self._on_change()
        self._alarm.set(now + _LOOK_SECONDS)
