"""Queues for a stranger, again and again, until one answers."""

from collections.abc import Callable
from math import inf

from parlor_client.games import GAMES
from parlor_client.games.queries import Clock, terms_for
from parlor_client.platforms.interface import Alarm, Platform
from parlor_client.play.arrival import Arrival
from parlor_client.play.link import Link
from parlor_client.play.session import Session
from parlor_client.table.log.entries import Setup
from parlor_protocol.closes import Close
from parlor_protocol.frames import EVERYONE

ANSWER_SECONDS = 5.0
STRANGER_CLOCK = Clock(10 * 60, 10)


class QuickMatch:
    def __init__(self, platform: Platform, game: str, on_change: Callable[[], None]) -> None:
        """Once `matched`, the session is the caller's, with `on_change` as its callback."""
        self._platform, self._on_change = platform, on_change
        self._setup = Setup(game, terms_for(GAMES[game])._replace(clock=STRANGER_CLOCK))
        self._alarm = Alarm(platform, self._queue_again)
        self.matched = False
        self._queue()

    @property
    def link(self) -> Link:
        return self._arrival.link

    def cancel(self) -> None:
        self._alarm.set(inf)
        if self.session:
            self.session.on_change = lambda: None
            self.session.leave()
        else:
            self._arrival.cancel()

    def _queue(self) -> None:
        self._arrival = Arrival(self._platform, None, self._setup, self._arrived)
        self.session: Session | None = None
        self._paired = False

    def _queue_again(self) -> None:
        self.cancel()
        self._queue()

    def _arrived(self) -> None:
        if self._arrival.ticket:
            self.session = self._arrival.enter("", self._check)
        self._check()

    def _check(self) -> None:
        session, link, now = self.session, self.link, self._platform.now()
        if session and self._is_ready(session):
            self._alarm.set(inf)
            self.matched, session.on_change = True, self._on_change
        elif link.close_code == Close.ROOM_CLOSED:
            self._alarm.set(now)
        elif session and link.roster and not self._paired:
            if len(link.roster.present) > 1 or not session.ticket.people:
                self._paired = True
                link.send(EVERYONE, b"")  # A relay may be testing whether we speak at all.
                self._alarm.set(now + ANSWER_SECONDS)
            elif link.interrupted and link.online:
                self._alarm.set(now)  # A room that was rebuilt is in no queue.
        self._on_change()

    def _is_ready(self, session: Session) -> bool:
        """The stranger may have set the table, so it has to be the one that we asked for."""
        table, state = session.table, session.table.state
        if not state or table.seat is None or state.opening.setup != self._setup:
            return False
        is_fresh = not (state.opening.games_played or state.earlier_scores)
        return is_fresh and any(map(table.exchange.holds_our_head, table.others))
