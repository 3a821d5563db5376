"""One member's life in one room. Screens and programs only drive it, and need no recovery.

It joins the table to its link, its save and the computer. Every event ends in `_settle`, which
saves before it sends. So whatever another seat has heard from us, we still know after a reload.
"""

from collections.abc import Callable
from dataclasses import replace
from math import inf

from parlor_client.platforms.interface import Alarm, Platform
from parlor_client.play import seating
from parlor_client.play.archive import Archive
from parlor_client.play.computer import Computer
from parlor_client.play.courier import Courier
from parlor_client.play.identity import player_name
from parlor_client.play.link import Link
from parlor_client.play.parting import Parting
from parlor_client.play.postman import Postman
from parlor_client.play.saver import Saver
from parlor_client.play.slices import Slices
from parlor_client.storage.logs import OutdatedError
from parlor_client.storage.saves import Saves
from parlor_client.storage.tickets import Ticket
from parlor_client.table.log.entries import Entry, Remove
from parlor_client.table.log.log import Log
from parlor_client.table.log.occupants import COMPUTERS, NEIGHBOURS
from parlor_client.table.sync import results
from parlor_client.table.sync.notices import Notice
from parlor_client.table.sync.traces import Traces
from parlor_client.table.wire.messages import NOTHING
from parlor_client.words import say
from parlor_protocol.closes import Close, Comeback, comeback
from parlor_protocol.from_client import Leave, Subscribe

_SHUFFLING_SECONDS = 0.03
"""Of one slice. Others wait for a shuffle, so it gets more of each frame than the computer does."""
_SHUFFLE_NEWS_SECONDS = 1.0
"""One pass looks like another on a screen, and drawing each would hold the next one up."""


class Session:
    def __init__(
        self,
        platform: Platform,
        ticket: Ticket,
        on_change: Callable[[], None] = lambda: None,
        link: Link | None = None,
        program: bool = False,
        log: Log | None = None,
    ) -> None:
        """`on_change` comes after every event, but only once a second during a shuffle.

        `link` is that of an arrival, which is in the room. `log` is used if none is saved.
        """
        self.platform, self.on_change, self._program = platform, on_change, program
        self._saves, self.archive = Saves(platform.storage), Archive(platform)
        self._alarm = Alarm(platform, self._settle)
        self._computer = Computer(platform, self.act)
        self._shuffling = Slices(platform, _SHUFFLING_SECONDS, self._settle)
        self._saver = Saver(platform)
        self._quiet_until = -inf
        self._ended_by: int | None = None
        self._parting: Parting | None = None
        self.outdated = False
        """The saved game is of other rules. It is left as it is, until the player starts over."""
        # The claim comes first, so that no older tab changes the log after we have read it.
        self.ticket = ticket if link else self._saves.claim(ticket, platform.epoch_ms())
        self.link = link
        try:
            log = self._saves.log(ticket) or log
        except OutdatedError:
            log, self.outdated = None, True
        self._open(log, begins=not (ticket.room or log or self.outdated))

    @property
    def online(self) -> bool:
        return bool(self.link and self.link.online)

    @property
    def saving(self) -> bool:
        """False while storage refuses us."""
        return self._saver.succeeds

    @property
    def close_code(self) -> int | None:
        """Why we are not in the room."""
        return self._ended_by or (self.link.close_code if self.link else None)

    @property
    def ended(self) -> bool:
        code = self.close_code
        return self.outdated or (code is not None and comeback(code) is Comeback.NEVER)

    @property
    def replaced(self) -> bool:
        """Whether another tab has this seat now."""
        return self.close_code == Close.REPLACED or self._saves.claimed_elsewhere(self.ticket)

    # What a player does. Each may raise a `ValueError` whose text is for the player.

    def act(self, *entries: Entry) -> None:
        if self.ended:
            raise ValueError(say("This table is closed."))
        try:
            for entry in entries:
                self.table.act(entry)
        finally:
            self._settle()

    def react(self, says: str) -> None:
        self.table.react(says)
        self._settle()

    def rename(self, typed: str) -> None:
        self.ticket = replace(self.ticket, player=player_name(typed))
        self.table.housekeeping.name = self.ticket.player
        if self.table.seat is None:
            self.table.exchange.tell_everybody()
        self._settle()

    def take_seat(self) -> None:
        self.table.intake.wants_seat = True
        self._settle()

    def touch(self) -> None:
        """The player has touched the page, and so is no program that only scans links."""
        if not self.table.housekeeping.touched:
            self.table.housekeeping.touched = True
            self._alarm.bring_forward(self.platform.now())

    def answer_knock(self, member: str, allowed: bool) -> None:
        self.table.reception.answer_knock(member, allowed)
        self._settle()

    def remove(self, *members: str, agreed: bool = True, for_good: bool = False) -> None:
        """Votes on taking their seats away. A spectator is put out for good by any one seat."""
        for member in members:
            state, seat = self.table.state, self.table.seat
            if state and seat is not None and (theirs := state.seat_of(member)) is not None:
                self.act(Remove(seat, theirs, agreed, for_good=for_good))
            elif seat is not None and for_good:
                self.act(self.table.reception.rekey(seat, without=member))

    def seat_computers(self, level: str) -> None:
        """In every empty seat."""
        self.table.fill_seats(COMPUTERS, level)
        self._settle()

    def start_over(self, new_key: str | None = None) -> None:
        """Drops what we hold, for the log of a page that is here, or else for a new one.

        One who was put out knocks, unless they have the `new_key` from a link.
        """
        statuses = (self.table.exchange.peers[who].status for who in self.table.exchange.contacts)
        is_held = any(status and status.head != NOTHING for status in statuses)
        self.archive.follow(self.table, is_last_look=True)
        if (room := self.ticket.room) and self.ticket.is_put_out:
            # Our old key would only open letters of the past.
            self.ticket = replace(self.ticket, room=room._replace(key=new_key), heir_key="")
        self.ticket, self.outdated = replace(self.ticket, traces=Traces()), False
        self.ticket = self._saves.claim(self.ticket, self.platform.epoch_ms())
        self._stop_errands()
        self._open(None, begins=not is_held and self.ticket.is_seated)
        self.table.housekeeping.touched = True
        self._settle()

    def subscribe(self, subscription: Subscribe | None) -> None:
        """To pushes about this table. None only asks for `postman.push_key`."""
        self.postman.wants_push, self.postman.subscription = True, subscription
        self._alarm.bring_forward(self.platform.now())

    def look(self, hidden: bool = False) -> None:
        """The tab has been hidden or shown, or the network is back."""
        self.table.set_hidden(hidden)
        self.table.mail.is_stale |= not hidden
        if self.link and not hidden:
            self.link.probe()
        self._settle()

    def leave(self) -> None:
        """Gives the seat up. The session goes on until the others or the relay have heard that."""
        if self._parting or self.replaced:
            return self.close()
        self.archive.follow(self.table, is_last_look=True)
        self._saves.give_up(self.ticket)
        if self.ended or not self.link or not (self.online or self.ticket.people):
            return self.close()
        self.table.housekeeping.leaving, self.table.intake.wants_seat = True, False
        self._parting = Parting(self.platform.now())
        return self._settle()

    def close(self) -> None:
        """Steps away. The seat stays ours, and saved. A session that is leaving finishes that."""
        if not self._parting:
            self._stop(Close.LEFT)

    def _open(self, log: Log | None, begins: bool) -> None:
        had_seat, ticket = bool(self.ticket.people), self.ticket
        log = seating.first_log(self.platform, ticket) if begins else log
        self.table = seating.open_table(self.platform, ticket, log, self._program)
        self.table.replica.news += [Notice.STARTED_OVER] * (begins and had_seat)
        room = ticket.room.id if ticket.room else ""
        self.postman = Postman(self.platform, self.table, room, self._settle)
        self._courier = Courier(
            self.platform, self.table, self.postman, lambda: self.ticket, self._alarm, self._settle
        )
        if self.outdated:
            return
        self._fill_local_seats()
        self.ticket = self._saver.save(self.ticket, self.table)
        self._alarm.set(self.platform.now())
        if self.link:
            self._courier.take_over(self.link)
        elif ticket.room:
            self.link = self._courier.connect()

    def _settle(self) -> None:
        if not (self.ended or self._parting) and self.replaced:
            self._stop(Close.REPLACED)  # The relay would say so too, but later.
        elif not (self.ended or self._parting) and self._has_lost_only_log:
            return self.start_over()
        elif not self.ended:
            self._work()
        if self.ended:
            self._stop(self.close_code)
        return self._announce()

    def _announce(self) -> None:
        state, now = self.table.state, self.platform.now()
        is_shuffling = state and state.is_shuffling and not self.ended
        if is_shuffling and now < self._quiet_until:
            self._alarm.bring_forward(self._quiet_until)
        else:
            self._quiet_until = now + _SHUFFLE_NEWS_SECONDS if is_shuffling else -inf
            self.on_change()

    @property
    def _has_lost_only_log(self) -> bool:
        """Somebody may have taken a seat by our last letter, so the mailbox is read first."""
        table = self.table
        is_alone = not table.log and self.ticket.is_seated and self.ticket.people == (table.me,)
        return is_alone and self.online and table.mail.is_read and not table.exchange.contacts

    def _work(self) -> None:
        table, link, parting = self.table, self.link, self._parting
        self._fill_local_seats()
        ticks_at = table.tick()
        if not (parting or table.intake.has_moved):
            self.ticket = self._saver.save(self.ticket, self.table)
        self.archive.follow(table, is_last_look=bool(parting))
        reserves_at = self._courier.send()
        self._computer.consider(table)
        self._shuffling.run(table.secrets.work(table.state) if table.state else None)
        mail_at = self.postman.do_rounds(link) if link else inf
        if table.intake.has_moved:
            if results.has_surely_moved(table):
                self._saves.give_up(self.ticket)
            self._stop(Close.LEFT)
        elif link and parting and parting.is_done(table, link.online, self.platform.now()):
            self.postman.clear_out(link)
            link.tell_relay(Leave())
            self._stop(Close.LEFT)
        else:
            parts_at = parting.ends_at if parting else inf
            self._alarm.set(min(ticks_at, mail_at, reserves_at, parts_at))

    def _fill_local_seats(self) -> None:
        if not self.ticket.room:
            level = self.ticket.level
            self.table.fill_seats(COMPUTERS if level else NEIGHBOURS, level or "")

    def _stop(self, code: int | None) -> None:
        self._ended_by = self.close_code if self.ended else code
        if self.link:
            self.link.stop()
        self._stop_errands()

    def _stop_errands(self) -> None:
        self.postman.stop()
        self._computer.consider(None)
        self._shuffling.run(None)
        self._alarm.set(inf)
