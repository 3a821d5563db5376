"""At a table. It keeps what the player has begun in this tab, such as a move to confirm."""

from contextlib import suppress
from typing import TYPE_CHECKING

from parlor_client.games.queries import typed_move
from parlor_client.play.hand_over import offer_seat, withdraw_seat
from parlor_client.play.identity import player_name
from parlor_client.play.session import Session
from parlor_client.table.log.entries import (
    Move,
    Rename,
)
from parlor_client.table.log.state import State
from parlor_client.ui import questions, sharing, waiting
from parlor_client.ui.activity import Activity, Navigator
from parlor_client.ui.flow.by_post import ByPost
from parlor_client.ui.flow.table_actions import TableActions
from parlor_client.ui.flow.watcher import Watcher
from parlor_client.ui.lobby import under_way
from parlor_client.ui.offers import Do, Prompt
from parlor_client.ui.shared_device import Holder
from parlor_client.ui.situation import Situation
from parlor_client.ui.tab import Display, Screen
from parlor_client.ui.table import TableScreen, table_screen
from parlor_client.words import say

if TYPE_CHECKING:
    from parlor_client.ui.coach.hints import Hint


class Playing(Activity):
    def __init__(self, app: Navigator, session: Session, other_seat: str | None) -> None:
        super().__init__(app)
        self.session, self._other_seat = session, other_seat
        self.watcher = Watcher(session, app.refresh)
        self._by_post = ByPost(app, session)
        self._actions = TableActions(app, session, self._situation)
        self._unconfirmed: tuple[State, str] | None = None
        self._hint: Hint | None = None
        self._sharing: Do | None = None
        self._holder: Holder | None = None
        self._left_to_watch: frozenset[str] = frozenset()
        self._neighbour: int | None = None
        """On a shared device, the seat that is being named."""
        # Somebody who came by an invite may not have seen the lobby's box, or still be typing.
        invited = session.ticket.room and not session.ticket.people
        self._lacks_name = bool(invited and not session.ticket.player)
        self._naming = bool(invited and app.tab.form().typing_name)
        session.table.set_hidden(app.tab.hidden)

    def screen(self) -> TableScreen | waiting.WaitingScreen:
        if now := self._situation():
            return table_screen(now)
        session, seconds = self.session, self.watcher.trouble_seconds
        if session.outdated:
            return waiting.outdated()
        if door := session.table.door_answer:
            return waiting.at_door(session.ticket, door)
        return waiting.for_log(session.ticket, session.close_code, session.table.dispute, seconds)

    def display(self, cover: Screen | None, question: Prompt | None) -> Display:
        """`cover` is the review or the lesson that lies over the table."""
        if not isinstance(table := self.screen(), TableScreen):
            return Display(cover or table, question, awaited=False)
        clock = table.running_clock if cover else ""
        display = Display(cover or table, question, table.awaited, table.is_live, clock)
        return self._by_post.follow(display, table)

    def do(self, action: Do, detail: str) -> None:
        self._sharing = None
        if now := self._situation():
            self._play(now, action, detail)
            self._share(action)
            self._actions.do(now, action, detail)
        self._by_post.do(action)
        self._move_on(action, detail)

    def probe(self) -> None:
        self.session.look(self.app.tab.hidden)

    def storage_changed(self, key: str) -> None:
        if key.endswith(self.session.ticket.member):  # It may have taken our seat.
            self.probe()

    def close(self) -> None:
        self.watcher.stop()
        self._by_post.stop()
        self.session.on_change = lambda: None
        if self._hint:
            self._hint.stop()
        if self._is_spent():
            self.session.leave()
        self.session.close()

    def _play(self, now: Situation, action: Do, detail: str) -> None:
        act, state = self.session.act, now.state
        match action:
            case Do.MOVE | Do.TYPE_MOVE if now.is_cut_off or now.is_covered:
                raise ValueError(table_screen(now).board.scene.why_not)
            case Do.MOVE if self.app.tab.form().confirms_moves:
                self._unconfirmed = state, detail
            case Do.MOVE:
                act(Move(now.own_seat, detail))
            case Do.CONFIRM_MOVE if move := now.unconfirmed_move:
                self._unconfirmed = None
                act(Move(now.own_seat, move))
            case Do.CANCEL_MOVE:
                self._unconfirmed = None
            case Do.TYPE_MOVE:
                act(Move(now.own_seat, typed_move(state.game, now.own_view.position, detail)))
            case Do.HINT if now.may_hint:
                self._give_hint(now)
            case Do.UNCOVER if str(now.seat) == detail:
                self._holder = Holder(now.own_seat, state)

    def _share(self, action: Do) -> None:
        session = self.session
        match action:
            case Do.SHOW_INVITE:
                self._sharing = action
            case Do.SHOW_HAND_OVER if session.table.log:
                sharing.hand_over_link(session.ticket, session.table.log)  # It may be too long.
                offer_seat(session)
                self._sharing = action
            case Do.WITHDRAW_LINK:
                withdraw_seat(session)

    def _move_on(self, action: Do, detail: str) -> None:
        app, session = self.app, self.session
        match action:
            case Do.CHANGE_NAME if now := self._situation():
                self._naming = True
                self._neighbour = int(detail or now.own_seat) if now.shared_device else None
            case Do.LET_WATCH:
                self._left_to_watch = frozenset(session.table.reception.spectators)
            case Do.KEEP_NAME:
                self._naming = self._lacks_name = False
            case Do.RENAME if self._neighbour:
                session.act(Rename(self._neighbour, player_name(detail)))
            case Do.RENAME:
                self._naming |= self._lacks_name  # Typing that began at the door goes on.
                session.rename(detail)
            case Do.START_OVER:
                session.start_over()
            case Do.LEAVE if session.ticket.holds_seat and not (
                session.replaced or self._is_spent()
            ):
                app.ask(questions.leave(self._situation()))
            case Do.LEAVE | Do.LEAVE_FOR_GOOD:
                session.leave()
                app.to_lobby()

    def _situation(self) -> Situation | None:
        if not (now := self.watcher.situation()):
            return None
        self._holder = self._holder and self._holder.in_next(now.state)
        named = now.state.seats[self._neighbour] if self._naming and self._neighbour else None
        own_seat = self.session.table.seat
        # The box lies over a player's badge, so a spectator gets it only by asking.
        has_box = self._naming or (self._lacks_name and (now.may_act or now.is_sitting_down))
        return now._replace(
            name=named.name if named else now.name,
            naming=(self._neighbour if named else own_seat or 0) if has_box else None,
            left_to_watch=self._left_to_watch,
            other_seat=self._other_seat,
            unconfirmed_move=self._unconfirmed_move(now),
            hint=self._hinted_move(now),
            uncovered=self._holder is not None,
            shared_link=self._shared_link(now),
        )

    def _unconfirmed_move(self, now: Situation) -> str | None:
        """It lapses with the position that it was made in."""
        (then, move), state = self._unconfirmed or (None, None), now.state
        is_due = now.seat in state.movers and not now.ended
        if then and is_due and then.moment_of(now.own_seat) == state.moment_of(now.own_seat):
            return move
        self._unconfirmed = None
        return None

    def _shared_link(self, now: Situation) -> sharing.SharedLink | None:
        session = self.session
        if self._sharing is Do.SHOW_INVITE and now.invite and not now.ended:
            return sharing.invite_link(now.invite)
        is_open = session.table.replica.has_offered_seat or not now.has_room
        if self._sharing is Do.SHOW_HAND_OVER and session.table.log and is_open and not now.ended:
            with suppress(ValueError):  # The game has grown too long for a link meanwhile.
                return sharing.hand_over_link(session.ticket, session.table.log)
        return None

    def _give_hint(self, now: Situation) -> None:
        from parlor_client.ui.coach.hints import Hint
        from parlor_client.ui.coach.live_games import LiveGames

        if not (scene := table_screen(now).board.scene).my_turn:
            raise ValueError(scene.why_not)
        if LiveGames(self.app.platform.storage).has(now.state.game, now.state.position):
            raise ValueError(say("No advice here while your game goes on."))
        self._hint = self._hint or Hint(self.app, now.state.game, scene.position, scene.names)
        self._hint.tell()

    def _hinted_move(self, now: Situation) -> str | None:
        """It lapses with its position, and when a person takes a seat."""
        if self._hint and not (now.state.position is self._hint.position and now.may_hint):
            self._hint.stop()
            self._hint = None
        return self._hint.move if self._hint else None

    def _is_spent(self) -> bool:
        """Whether the table is ours alone, and has no game to come back to."""
        session = self.session
        return not (session.ticket.room or under_way(session.table.state) or session.outdated)
