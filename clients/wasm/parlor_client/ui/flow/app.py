"""Leads from one activity to the next, and keeps the tab's history in step."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from parlor_client.games import GAMES
from parlor_client.games.queries import terms_for
from parlor_client.links.invites import Invite
from parlor_client.links.reviews import Review
from parlor_client.platforms.interface import Platform
from parlor_client.play.identity import local_ticket, player_name
from parlor_client.play.session import Session
from parlor_client.storage.saves import Saves
from parlor_client.storage.tickets import Ticket
from parlor_client.table.log.entries import Setup
from parlor_client.ui.activity import Activity, Question
from parlor_client.ui.flow import routes
from parlor_client.ui.flow.in_lobby import InLobby
from parlor_client.ui.flow.matching import Matching
from parlor_client.ui.flow.playing import Playing
from parlor_client.ui.news import News
from parlor_client.ui.offers import Do, Prompt
from parlor_client.ui.tab import LESSON, Address, Display, Tab
from parlor_client.ui.viewpoint import Viewpoint
from parlor_client.words import say

if TYPE_CHECKING:
    from parlor_client.play.overview import Overview

_SEAT = "parlor.seat"
"""In the tab's own storage: the member that it plays as. So a second tab is a second player."""
_ABOVE_LOBBY, _ABOVE_TABLE = "table", "review"
"""The steps of history that we add."""


class App:
    def __init__(self, platform: Platform, tab: Tab) -> None:
        self.platform, self.tab = platform, tab
        self._saves = Saves(platform.storage)
        self._activity: Activity | None = None
        self._playing: Playing | None = None
        """The activity, or what goes on behind a review or a lesson."""
        self._question: Question | None = None
        self._table_address, self._touched = Address(), False
        self._saves.prune()
        routes.follow_address(self, self._tab_seat())
        self._reopen_lesson()

    # What the tab tells us.

    def do(self, action: Do, detail: str = "") -> bool:
        """Any action closes the question. Returns False if the player was told why it failed."""
        self._question = None
        self.touch()
        try:
            self._do(action, detail)
        except ValueError as error:
            self.tab.tell(News(shown=(str(error),)))
            return False
        finally:
            self.refresh()
        return True

    def touch(self) -> None:
        """A finger or a key, which shows that the page was not opened by a program."""
        self._touched = True
        if self._playing:
            self._playing.session.touch()

    def navigated(self) -> None:
        address = self.tab.address
        if self._playing and self._table_is_covered and address == self._table_address:
            self._begin(self._playing)
        else:
            routes.follow_address(self, self._tab_seat() if address.fragment else None)

    def probe(self) -> None:
        """The page is shown or hidden, or the network is back."""
        if activity := self._playing or self._activity:
            activity.probe()

    def storage_changed(self, key: str) -> None:
        """Another tab has written."""
        for activity in filter(None, {self._activity, self._playing}):
            activity.storage_changed(key)

    # What activities ask of us.

    @cached_property
    def overview(self) -> "Overview":
        """It lasts, so that no game is replayed on each way between the lobby and a table."""
        from parlor_client.play.overview import Overview

        return Overview(self.platform)

    def refresh(self) -> None:
        """Call it after every event."""
        assert self._activity
        if self.tab.is_busy:
            return
        if not (playing := self._playing):
            is_matching = isinstance(self._activity, Matching)
            self.tab.draw(
                Display(self._activity.screen(), self._open_question(), False, is_matching)
            )
            return
        news, ticket = playing.watcher.catch_up(), playing.session.ticket
        cover = self._activity.screen() if self._table_is_covered else None
        self.tab.draw(playing.display(cover, self._open_question()))
        self.tab.tell(news)
        self._show_address(ticket)

    def ask(self, question: Question) -> None:
        self._question = question

    def go_to(self, activity: Callable[[], Activity]) -> None:
        self._leave_lobby()
        self._begin(activity())

    def to_lobby(self, problem: Prompt | None = None) -> None:
        self._step_away()
        # The next table uses our step of history again, so that they do not pile up.
        self.tab.go(Address("", _ABOVE_LOBBY if self.tab.address.step == _ABOVE_LOBBY else None))
        self._begin(InLobby(self, problem))

    def to_table(self, session: Session, other_seat: str | None = None) -> None:
        self._leave_lobby()
        with suppress(OSError):
            self.tab.storage.set(_SEAT, session.ticket.member)
        session.on_change = self.refresh
        if self._touched:
            session.touch()
        self._playing = Playing(self, session, other_seat)
        self._begin(self._playing)

    def resume(self, ticket: Ticket | None) -> None:
        self._step_away()
        if ticket:
            self.to_table(Session(self.platform, ticket))
        else:
            self.to_lobby()

    def find_stranger(self, game: str) -> None:
        if terms_for(GAMES[game]).seats != 2:
            self.to_lobby(Prompt(say("Strangers are matched only for games that two can play.")))
            return
        self.go_to(lambda: Matching(self, game))

    @property
    def _table_is_covered(self) -> bool:
        return self._activity is not self._playing

    def _open_question(self) -> Prompt | None:
        if not (shown := self._question() if callable(self._question) else self._question):
            self._question = None
        return shown

    def _do(self, action: Do, detail: str) -> None:
        assert self._activity
        match action:
            case Do.LOBBY:
                self.to_lobby()
            case Do.CREATE | Do.JOIN:
                routes.follow_typed(self, detail or self.tab.form().room_name, action is Do.CREATE)
            case Do.MATCH:
                self.find_stranger(self.tab.form().game)
            case Do.PLAY_COMPUTER | Do.SHARE_DEVICE:
                form = self.tab.form()
                level = form.level if action is Do.PLAY_COMPUTER else None
                terms = terms_for(GAMES[detail]) if detail else form.terms
                setup, name = Setup(detail or form.game, terms), "" if level else form.player
                ticket = local_ticket(self.platform.random, setup, level)
                self.resume(replace(ticket, player=player_name(name)))
            case Do.CONTINUE:
                self.resume(self._saves.ticket(detail))
            case Do.PLAY_HERE if self._playing:
                routes.play_here(self, self._playing.session.ticket)
            case Do.TAKE_OVER:
                routes.take_over(self, detail)
            case Do.MOVE_ALL_GAMES:
                from parlor_client.ui.flow.moving import Packing

                self.go_to(lambda: Packing(self))
            case Do.OPEN_LINK:
                routes.open_link(self, detail)
            case Do.REVIEW if self._playing:
                if (now := self._playing.watcher.situation()) and now.to_review:
                    # A review lists no players, so "Player 1" would say less than a side does.
                    view = Viewpoint.of(now)._replace(state=now.to_review, shared_device=False)
                    names = view.names_on_board
                    self._open(routes.reviewing(self, Review.of(now.to_review), names))
            case Do.LEARN:
                from parlor_client.ui.coach.learning import Learning

                self._open(Learning(self, GAMES[detail], at_table=bool(self._playing)))
            case Do.LEAVE if self._playing and self._table_is_covered:
                self.tab.back()
            case Do.RELOAD:
                self.tab.reload()
            case _:
                self._activity.do(action, detail)

    def _reopen_lesson(self) -> None:
        """After a reload, which keeps our step of history. A fresh visit has none."""
        with suppress(OSError):
            game = (self.tab.storage.get(LESSON) or "").partition("\n")[0]
            if game in GAMES and self.tab.address.step:
                self.do(Do.LEARN, game)
            else:
                self.tab.storage.remove(LESSON)

    def _open(self, activity: Activity) -> None:
        """A table goes on behind it."""
        if not self._playing:
            self._leave_lobby()
        elif not self._table_is_covered:
            self.tab.go(self.tab.address._replace(step=_ABOVE_TABLE), new_step=True)
        self._begin(activity)

    def _begin(self, activity: Activity) -> None:
        if self._activity and self._playing and self._table_is_covered:
            self._activity.close()
        self._activity = activity
        self.refresh()

    def _leave_lobby(self) -> None:
        """Adds a step of history, so that Back leads to the lobby. A link has its own step."""
        self._step_away()
        if self.tab.address == Address():
            self.tab.go(Address("", _ABOVE_LOBBY), new_step=True)

    def _step_away(self) -> None:
        for activity in filter(None, {self._activity, self._playing}):
            activity.close()
        self._activity = self._playing = self._question = None
        with suppress(OSError):
            self.tab.storage.remove(_SEAT)

    def _show_address(self, ticket: Ticket) -> None:
        fragment = Invite.to(ticket.room).fragment if ticket.room and ticket.room.name else ""
        address = self.tab.address._replace(fragment=fragment)
        if address != self.tab.address:
            self.tab.go(address)
        if not self._table_is_covered:
            self._table_address = address

    def _tab_seat(self) -> Ticket | None:
        with suppress(OSError):
            return self._saves.ticket(self.tab.storage.get(_SEAT) or "")
        return None
