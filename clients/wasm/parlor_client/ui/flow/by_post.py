"""What a table adds for play over days: pushes, a reminder, and the way to the next game."""

from functools import partial

from parlor_client.links.invites import Invite
from parlor_client.play.postman import UNSUBSCRIBE
from parlor_client.play.session import Session
from parlor_client.storage.saves import Saves
from parlor_client.table.sync.mail import Delivery
from parlor_client.ui.activity import Navigator
from parlor_client.ui.news import News
from parlor_client.ui.notifications import Notification, Push, notification
from parlor_client.ui.offers import Do, Offer, prompt
from parlor_client.ui.tab import Display
from parlor_client.ui.table import TableScreen
from parlor_client.words import say
from parlor_protocol.from_client import Subscribe


class ByPost:
    def __init__(self, app: Navigator, session: Session) -> None:
        self._app, self._session = app, session
        self._asked: tuple[str, Notification] | None = None
        """The key and the notification that the browser was last asked to subscribe with."""
        self._is_watching = self._awaits_outcome = False
        self._has_other_rooms: bool | None = None

    def follow(self, display: Display, screen: TableScreen) -> Display:
        """Call it after every event. Returns the display with our part."""
        session, table = self._session, self._session.table
        if not table.state or table.seat is None or session.ended:
            self.stop()
            return display
        told = notification(session.ticket, table.state.game)
        room = session.ticket.room
        if not room or room.strangers or table.state.clocks:
            self.stop()
            return display._replace(notification=told)
        push = self._app.tab.notifier.push
        self._subscribe(told, push)
        self._tell_outcome(push)
        # Until our move is safe elsewhere, nothing should lead away from this page.
        may_go = not screen.awaited and table.mail.delivery is not Delivery.ON_DEVICE
        self._watch(may_go and not self._app.tab.hidden)
        onward = (*self._while_away(push), *self._next_game()) if may_go else ()
        return display._replace(notification=told, onward=onward)

    def do(self, action: Do) -> None:
        tab, room = self._app.tab, self._session.ticket.room
        if action is Do.REMIND and room:
            tab.share_link(Invite.to(room).fragment)
        elif action is Do.NOTIFY_ME and tab.notifier.push is Push.NEEDS_HOME_SCREEN:
            text = say(
                "On an iPhone or iPad, only an app on the Home Screen can notify you. "
                "Press Share, then Add to Home Screen. "
                "That app starts with no games, so take yours along."
            )
            take = Offer(say("Take my games along"), Do.MOVE_ALL_GAMES)
            self._app.ask(prompt(text, take, Offer(say("Not now"), Do.DISMISS)))
        elif action is Do.NOTIFY_ME:
            self._session.table.mail.is_subscribed, self._awaits_outcome = None, True
            tab.notifier.turn_on()

    def stop(self) -> None:
        self._watch(False)

    def _subscribe(self, told: Notification, push: Push) -> None:
        session, postman = self._session, self._session.postman
        if push is not Push.ON:
            if self._asked:
                self._asked = None
                session.subscribe(UNSUBSCRIBE)
            return
        if not postman.wants_push:
            self._asked = None
            session.subscribe(None)
        if postman.push_key and self._asked != (postman.push_key, told):
            self._asked = postman.push_key, told
            self._app.tab.notifier.subscribe(*self._asked, partial(self._subscribed, self._asked))

    def _subscribed(self, asked: object, subscription: Subscribe | None) -> None:
        if asked != self._asked or self._session.ended:
            return
        self._session.table.mail.is_subscribed = None if subscription else False
        self._session.subscribe(subscription)

    def _tell_outcome(self, push: Push) -> None:
        works = False if push is Push.IMPOSSIBLE else self._session.table.mail.is_subscribed
        if self._awaits_outcome and works is not None:
            self._awaits_outcome = False
            yes = say("You will be notified, even with this page closed.")
            no = say("This browser cannot be notified. Ask the others to send you a reminder.")
            self._app.tab.tell(News(shown=(yes if works else no,)))

    def _while_away(self, push: Push) -> list[Offer]:
        """We cannot know whether a push has reached the others, so any person can be reminded."""
        table, postman = self._session.table, self._session.postman
        state = table.state
        assert state
        awaited = {state.member_at(seat) for seat in state.awaiting} & {*table.others}
        is_anybody_away = bool(awaited - table.health.present.keys())
        has_moved = table.seat in state.moved
        if not (has_moved and (is_anybody_away or state.vacancy in state.in_play)):
            return []
        deaf = {*table.housekeeping.programs, *table.housekeeping.left}
        can_remind = bool(awaited - table.health.present.keys() - deaf)
        offers = [Offer(say("Send a reminder"), Do.REMIND, short=say("Remind"))] * can_remind
        if postman.push_key and push in (Push.OFF, Push.NEEDS_HOME_SCREEN):
            offers.append(Offer(say("Notify me"), Do.NOTIFY_ME))
        return offers

    def _next_game(self) -> list[Offer]:
        standings = self._app.overview.standings if self._is_watching else []
        waiting = (each.ticket for each in standings if each.waits)
        here = self._session.ticket.room
        others = (each for each in waiting if each.room and here and each.room.id != here.id)
        return [Offer(say("Next game"), Do.CONTINUE, each.member) for each in others][:1]

    def _watch(self, wanted: bool) -> None:
        if wanted and self._has_other_rooms is None:
            tickets = Saves(self._app.platform.storage).tickets()
            rooms = {each.room.id for each in tickets if each.room and each.holds_seat}
            self._has_other_rooms = len(rooms) > 1
        if wanted and self._has_other_rooms and not self._is_watching:
            self._is_watching = True
            self._app.overview.watch(self._app.refresh)
        elif self._is_watching and not wanted:
            self._is_watching = False
            self._app.overview.stop()
