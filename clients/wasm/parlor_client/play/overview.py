"""How all of a browser's games stand, from their saves and mailboxes. It adds to no log.

If it finds that nobody has one of our moves, it posts that seat's letter again. Once there
are many seats, it forgets those that have long had no game.

Replaying a game and checking its letters takes a slow phone a moment. So the work is done in
slices, and again only for a game whose save or letters have changed.
"""

from collections.abc import Callable, Generator, Iterator
from functools import partial
from math import inf
from typing import NamedTuple, TypeVar

from parlor_client.platforms.interface import Alarm, Platform
from parlor_client.play.collector import Collection, Collector
from parlor_client.play.resender import Resender
from parlor_client.play.seating import open_table
from parlor_client.storage.logs import OutdatedError
from parlor_client.storage.saves import Saves
from parlor_client.storage.tickets import Ticket
from parlor_client.storage.undelivered import save_delivery, saved_delivery
from parlor_client.table.log.state import State
from parlor_client.table.sync.mail import Delivery, Posting
from parlor_protocol.from_relay import Letter
from parlor_protocol.limits import MAX_COLLECTED

T = TypeVar("T")

REFRESH_SECONDS = 30.0
ALWAYS_KEPT = 50
"""So many of the seats that were opened last are kept, whatever their age."""
IDLE_DAYS = 30
_SLICE_SECONDS, _PAUSE_SECONDS = 0.04, 0.02


class Standing(NamedTuple):
    ticket: Ticket
    changed_at: int
    """In ms since 1970."""
    state: State | None = None
    is_read: bool = True
    """False until the save has had its slice."""
    is_outdated: bool = False
    is_checked: bool = False
    """Whether the mailbox has been read too."""
    has_news: bool = False
    """A letter goes further than the save."""
    is_unsent: bool = False
    """Neither the others nor the mailbox have our latest entry."""
    posting: Posting | None = None
    """The letter that sends it, unless the table has to be opened for that."""

    @property
    def seat(self) -> int | None:
        return self.state.seat_of(self.ticket.member) if self.state and not self.is_out else None

    @property
    def is_out(self) -> bool:
        """A letter that we can read, and that goes further, shows that the removal did not hold."""
        return self.ticket.is_put_out and not self.has_news

    @property
    def is_our_turn(self) -> bool:
        state, seat = self.state, self.seat
        if not state or seat is None or state.vacancy in state.in_play:
            return False
        has_vote = state.votes_due_from(seat) or (state.wish and seat not in state.in_favour)
        return seat in state.awaiting or bool(has_vote)

    @property
    def waits(self) -> bool:
        """Whether other people wait for this player to open it."""
        has_ended = self.has_news and self.state and self.state.over and self.seat is not None
        return bool(self.ticket.room and (self.is_our_turn or self.is_unsent or has_ended))

    @property
    def is_between_games(self) -> bool:
        """Whether it is certain that no game would be lost with this seat."""
        state = self.state
        is_known = (self.is_checked or not self.ticket.room) and not self.has_news
        return bool(state and is_known and not self.is_unsent and (state.over or not state.moved))


class _Known(NamedTuple):
    """A standing, and what it was worked out from."""

    save: tuple[Ticket, Delivery | None]
    mail: dict[str, bytes] | None
    standing: Standing


class Overview:
    def __init__(self, platform: Platform) -> None:
        self._platform, self._saves = platform, Saves(platform.storage)
        self._alarm = Alarm(platform, self._work)
        self._on_change: Callable[[], None] = lambda: None
        self._steps: Iterator[float] = iter(())
        self._errand: Collector | Resender | None = None
        self._known: dict[str, _Known] = {}
        self._tickets: list[Ticket] = []
        self.is_fresh = False
        """Whether the standings have just been checked against the mailboxes."""

    @property
    def standings(self) -> list[Standing]:
        """Those that wait come first, the longest wait on top. The others follow, newest first."""

        def place(each: Standing) -> tuple[bool, int]:
            return not each.waits, each.changed_at if each.waits else -each.changed_at

        return sorted(map(self._standing, self._tickets), key=place)

    def watch(self, on_change: Callable[[], None]) -> None:
        """Looks now, and then every so often. `on_change` never comes from inside this call."""
        self.stop()
        self._steps = self._rounds()
        self._work()
        self._on_change = on_change

    def stop(self) -> None:
        if self._errand:
            self._errand.cancel()
        self._errand, self._on_change, self.is_fresh = None, lambda: None, False
        self._alarm.set(inf)

    def _rounds(self) -> Iterator[float]:
        """Yields for how long to wait after each step."""
        while True:
            yield from self._look()
            if self.is_fresh and (yield from self._resend()):
                yield from self._look()
            yield REFRESH_SECONDS

    def _look(self) -> Iterator[float]:
        self.is_fresh = False
        self._tickets = [ticket for ticket in self._saves.tickets() if ticket.holds_seat]
        keys = {each.room.id: each.room.key or "" for each in self._tickets if each.room}
        rooms = list(keys.items())
        if not rooms:
            yield from self._judge_all({})
        for first in range(0, len(rooms), MAX_COLLECTED):
            if not (yield from self._check(dict(rooms[first : first + MAX_COLLECTED]))):
                return
        self._forget_idle_seats()
        self.is_fresh = bool(rooms)

    def _check(self, rooms: dict[str, str]) -> Generator[float, None, bool]:
        """`rooms` has the key of each. Returns whether a relay has answered."""
        answers: list[Collection | None] = []
        self._errand = Collector(self._platform, rooms, partial(self._answered, answers))
        yield from self._judge_all({})  # The letters are on their way while the saves are replayed.
        if self._errand:
            yield inf
        if not (answers and (collection := answers[0])):
            return False
        letters = {room: list[Letter]() for room in rooms}
        for letter in collection.letters:
            letters.get(letter.room, []).append(letter)
        yield from self._judge_all(letters)
        return True

    def _forget_idle_seats(self) -> None:
        """Or they would fill the storage that new games need."""
        long_ago = self._platform.epoch_ms() - IDLE_DAYS * 86_400_000
        for ticket in self._tickets[ALWAYS_KEPT:]:
            is_idle = max(ticket.load, ticket.changed_at) < long_ago
            is_ours = not self._saves.claimed_elsewhere(ticket)
            if is_idle and is_ours and self._standing(ticket).is_between_games:
                self._saves.forget(ticket)
                self._tickets.remove(ticket)

    def _resend(self) -> Generator[float, None, bool]:
        """Returns whether a mailbox has kept any letter."""
        kept: list[bool] = []
        for each in self.standings:
            if each.posting:
                done = partial(self._answered, kept)
                self._errand = Resender(self._platform, each.ticket, each.posting, done)
                yield inf
                if kept[-1]:
                    save_delivery(self._platform.storage, each.ticket.member, Delivery.KEPT)
        return any(kept)

    def _answered(self, answers: list[T], answer: T) -> None:
        self._errand = None
        answers.append(answer)
        self._alarm.bring_forward(self._platform.now())

    def _work(self) -> None:
        now = self._platform.now
        ends_at = now() + _SLICE_SECONDS
        while not (wait := next(self._steps)) and now() < ends_at:
            pass
        self._alarm.set(now() + (wait or _PAUSE_SECONDS))
        if wait:  # Not after each slice, or the rows would keep moving under a finger.
            self._on_change()

    def _judge_all(self, letters_by_room: dict[str, list[Letter]]) -> Iterator[float]:
        for ticket in self._tickets:
            letters = letters_by_room.get(ticket.room.id) if ticket.room else None
            save = ticket, saved_delivery(self._platform.storage, ticket.member)
            mail = None if letters is None else {each.member: each.letter for each in letters}
            known = self._known.get(ticket.member)
            if not known or known.save != save or mail not in (None, known.mail):
                self._known[ticket.member] = _Known(save, mail, self._judge(*save, letters))
                yield 0

    def _standing(self, ticket: Ticket) -> Standing:
        known = self._known.get(ticket.member)
        return known.standing if known else Standing(ticket, _changed_at(ticket), is_read=False)

    def _judge(
        self, ticket: Ticket, delivery: Delivery | None, letters: list[Letter] | None
    ) -> Standing:
        try:
            log = self._saves.log(ticket)
        except OutdatedError:
            return Standing(ticket, _changed_at(ticket), is_outdated=True)
        delivery = None if ticket.is_put_out else delivery  # Nobody would read our letter.
        if letters is None:
            state, is_unsent = log.state if log else None, delivery is Delivery.ON_DEVICE
            return Standing(ticket, _changed_at(ticket), state, is_unsent=is_unsent)
        table = open_table(self._platform, ticket, log, program=False)
        table.mail.begin_collecting()
        table.mail.end_collecting(table.read({each.member: each.letter for each in letters}))
        head, now = table.log and table.log.head, self._platform.epoch_ms()
        has_news = head != (log and log.head)
        ages = (each.age for each in letters if table.mail.held.get(each.member) == head)
        times = [now - 1000 * age for age in ages] + ([] if has_news else [_changed_at(ticket)])
        is_unsent = bool(delivery) and table.mail.delivery is Delivery.ON_DEVICE
        # We post only what is saved, and nothing for a seat that another device may have taken.
        may_post = is_unsent and not (has_news or table.replica.has_offered_seat)
        return Standing(
            ticket,
            min(times, default=now),
            table.state,
            is_checked=True,
            has_news=has_news,
            is_unsent=is_unsent,
            posting=table.mail.posting(table.status) if may_post else None,
        )


def _changed_at(ticket: Ticket) -> int:
    return ticket.changed_at or ticket.load
