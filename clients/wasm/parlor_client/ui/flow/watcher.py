"""Follows a session through time: how things stand, for how long, and what is new since last."""

from collections.abc import Callable
from math import inf

from parlor_client.games.queries import draws_from, has_cards, has_secrets, seen_by
from parlor_client.links.invites import Invite
from parlor_client.platforms.interface import Alarm
from parlor_client.play.session import Session
from parlor_client.table.log.log import Log
from parlor_client.table.log.state import State
from parlor_client.table.sync import results
from parlor_client.table.sync.mail import Delivery
from parlor_client.table.sync.notices import Notice, Reaction
from parlor_client.ui import clocks, situation
from parlor_client.ui.news import News, news_since, spell_notice, spell_reaction
from parlor_client.ui.situation import Situation
from parlor_client.ui.viewpoint import Viewpoint

_LONGEST_SHUFFLE = 4.0


class Watcher:
    def __init__(self, session: Session, on_time: Callable[[], None]) -> None:
        """`on_time` comes when the mere passing of time has changed the situation."""
        self._session, self._now = session, session.platform.now
        self._alarm = Alarm(session.platform, on_time)
        self._trouble_since, self._idle_since = self._now(), self._now()
        self._state: State | None = None
        self._result_until = inf
        self._warnings = clocks.Warnings()

    @property
    def trouble_seconds(self) -> float:
        # A timer's moment less its start may be a rounding error short.
        return self._now() + 1e-6 - self._trouble_since

    def catch_up(self) -> News:
        """Call it after every event."""
        table = self._session.table
        before, self._state = self._state, self._shown(table.log) if table.log else None
        items, now = table.take_news(), self.situation()
        said = [spell_notice(item) for item in items if isinstance(item, Notice)]
        self._update_timers(before, now)
        if not now:
            return News(tuple(said))
        view = Viewpoint.of(now)
        said += (spell_reaction(item, view) for item in items if isinstance(item, Reaction))
        is_ours = bool(table.log and table.log.entries and table.log.entries[-1].by == table.seat)
        news = news_since(before, view, is_ours) if before else News()
        is_settled = before and has_secrets(now.state.position) and _has_settled(before, now.state)
        if is_settled and not _another_has_drawn(now.state, view.seat):
            # What was dealt or shown is no move of anybody's, so the position has to say it.
            position = (now.public_view if view.seat is None else now.own_view).position
            words = position.describe(tuple(map(view.of_cast.name_or_side, now.state.order)))
            news = news._replace(read_out=(*news.read_out, *words))
        return self._warnings.add_to(news._replace(shown=(*said, *news.shown)), now)

    def situation(self) -> Situation | None:
        """None until there is a log."""
        session, time = self._session, self._now()
        table, ticket, room = session.table, session.ticket, session.ticket.room
        if not (log := table.log):
            return None
        state, peers = self._shown(log), table.exchange.peers
        shared_device = not (room or ticket.level)
        awaited = state.order[0] if state.to_move is None else state.to_move
        seat, finished = awaited if shared_device else table.seat, log.finished_game
        is_offered = table.replica.offered_seat is not None
        is_expected = table.intake.wants_seat and table.reception.has_seat_in_sight
        came_by_link = table.replica.keys.heir_key and not table.intake.has_moved
        return Situation(
            state,
            table.me,
            seat,
            table.secrets.view(state, seat),
            table.secrets.view(state, None),
            ticket.player,
            invite=Invite.to(room) if room and not room.strangers else None,
            has_room=bool(room),
            strangers=bool(room and room.strangers),
            shared_device=shared_device,
            online=session.online,
            close_code=session.close_code,
            ended=session.ended,
            present=frozenset(table.health.present),
            silent=frozenset(member for member, peer in peers.items() if time >= peer.silent_at),
            spectators=table.reception.spectators,
            knocks=table.reception.knocks,
            shown_knock=next(iter(table.door.shown_knocks(state, time)), None),
            delivery=table.mail.delivery if room else Delivery.DELIVERED,
            has_open_link=session.table.replica.has_offered_seat,
            dispute=table.dispute,
            saving=session.saving,
            is_sitting_down=seat is None and (is_offered or is_expected),
            may_have_moved=table.may_have_moved,
            has_moved=table.intake.has_moved,
            is_taking_over=time < table.readiness.seat_is_ours_at,
            is_removed=ticket.is_put_out or table.me in state.banished,
            link_is_spent=bool(came_by_link and seat is None and not is_offered),
            trouble_seconds=self.trouble_seconds,
            idle_seconds=time + 1e-6 - self._idle_since,
            clocks=self._clocks(state),
            is_certain=not state.over or results.is_certain(table, state),
            to_review=finished if finished and finished.moves else None,
        )

    def stop(self) -> None:
        self._alarm.set(inf)

    def _shown(self, log: Log) -> State:
        """A result stays up while the cards of the next game are shuffled, unless that stalls."""
        state, last, previous = log.state, self._state, log.previous_game
        if not (last and last.over and previous and previous.opening == last.opening):
            self._result_until = inf
            return state
        self._result_until = min(self._result_until, self._now() + _LONGEST_SHUFFLE)
        is_shuffling = has_cards(state.position) and state.duties and not state.moves
        is_same = (last.seats, last.game) == (state.seats, state.game) and not state.wish
        return last if is_shuffling and is_same and self._now() < self._result_until else state

    def _clocks(self, state: State) -> tuple[tuple[float, bool], ...]:
        keeper, seats = self._session.table.timekeeper, range(len(state.seats))
        if not (keeper and state.clocks):
            return ()
        if not state.clocks.started or state is not self._session.table.state:
            return tuple((ms / 1000, False) for ms in state.clocks.left)
        time = self._session.table.health.at if self._session.ended else self._now()
        return tuple(keeper.remaining(seat, time) for seat in seats)

    def _update_timers(self, before: State | None, now: Situation | None) -> None:
        time = self._now()
        if now and (not before or _moment(before) != _moment(now.state)):
            self._idle_since = time
        in_trouble = not now or now.in_trouble
        since = inf if now and not before else self._trouble_since
        self._trouble_since = min(since, time) if in_trouble else inf
        moments = [
            self._result_until,
            self._trouble_since + situation.BLIP_SECONDS,
            self._trouble_since + situation.GRACE_SECONDS,
        ]
        if now:
            moments.append(time + clocks.next_change(now))
        if now:
            moments.append(self._idle_since + situation.ASLEEP_SECONDS)
        if now and now.has_room:
            moments.append(self._idle_since + situation.BLIP_SECONDS)
        if now and now.others:
            moments.append(self._idle_since + situation.SLOW_SECONDS)
            moments.append(self._idle_since + situation.STALL_SECONDS)
        self._alarm.set(min((moment for moment in moments if moment > time), default=inf))


def _moment(state: State) -> object:
    """Requests and new names do not change it, so they cannot hide that somebody stalls."""
    return state.opening.after, state.progress.spent, state.duties, state.members


def _has_settled(before: State, state: State) -> bool:
    """Whether a deal or an opening has just come to its end."""
    was_busy = not (before.movers or before.over)
    dealt = (state.opening, state.progress.settled) != (before.opening, before.progress.settled)
    # A card that is played cannot be taken back either, but its own words say all that is new.
    moved_from = state.positions[len(before.moves) : -1] if state.progress.deck else ()
    played = moved_from and all(each.turn >= 0 and not seen_by(each) for each in moved_from)
    return bool(state.movers or state.over) and (was_busy or (dealt and not played))


def _another_has_drawn(state: State, seat: int | None) -> bool:
    """Whether the last move was a lone draw that is not this seat's. Its words say all of it."""
    if len(state.moves) < 2 or not state.progress.deck or state.positions[-3].turn < 0:
        return False
    before = state.positions[-2]
    return bool(draws_from(before)) and all(state.order[n] != seat for n in seen_by(before))
