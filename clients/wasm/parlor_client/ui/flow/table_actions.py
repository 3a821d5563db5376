"""Turns what a player does at a table into the session's actions, or into a question first."""

from collections.abc import Callable

from parlor_client.games import GAMES
from parlor_client.play.session import Session
from parlor_client.table.log.entries import (
    Answer,
    Ask,
    Choose,
    Next,
    OfferDraw,
    Request,
    Resign,
    Start,
    Switch,
    Undo,
)
from parlor_client.table.log.state import State
from parlor_client.ui import partners, questions, setups
from parlor_client.ui.activity import Navigator
from parlor_client.ui.offers import Do, Prompt
from parlor_client.ui.people import people
from parlor_client.ui.situation import STALL_SECONDS, Situation
from parlor_client.ui.viewpoint import Viewpoint
from parlor_client.words import say


class TableActions:
    def __init__(
        self, app: Navigator, session: Session, situation: Callable[[], Situation | None]
    ) -> None:
        self.app, self.session, self._situation = app, session, situation

    def do(self, now: Situation, action: Do, detail: str) -> None:
        self._play(now, action, detail)
        self._socialise(now, action, detail)
        self._change_seats(now, action, detail)

    def _play(self, now: Situation, action: Do, detail: str) -> None:
        act, state = self.session.act, now.state
        match action:
            case Do.CHOOSE:
                act(Choose(now.own_seat, int(detail), self._starts_as(state, int(detail))))
            case Do.TAKE_BACK if self.session.table.allows(Undo(now.own_seat)):
                act(Undo(now.own_seat))
            case Do.TAKE_BACK if now.shared_device:
                self._grant(state, Ask(state.last_chooser or 0))
            case Do.TAKE_BACK:
                act(Ask(now.own_seat))
            case Do.OFFER_DRAW if now.shared_device:
                self.app.ask(questions.draw(state))
            case Do.OFFER_DRAW:
                act(OfferDraw(now.own_seat))
            case Do.AGREE_ON_DRAW if state.opening.after.digest == detail:
                self._grant(state, OfferDraw(now.own_seat))
            case Do.ALLOW | Do.DECLINE:
                act(Answer(now.own_seat, agreed=action is Do.ALLOW))
            case Do.ASK_TO_RESIGN:
                self.app.ask(questions.resign(Viewpoint.of(now)))
            # Not the game that began while the question was open.
            case Do.RESIGN if state.opening.after.digest == detail:
                act(Resign(now.own_seat))
            case Do.START:
                act(Start(now.own_seat))
            case Do.NEXT_GAME:
                act(Next(now.own_seat))

    def _socialise(self, now: Situation, action: Do, detail: str) -> None:
        session, state, own = self.session, now.state, self.session.table.seat or 0
        match action:
            case Do.ASK_FOR_REACTION:
                self.app.ask(questions.reaction(now.is_crowd))
            case Do.REACT if not now.has_company:
                raise ValueError(say("Nobody is here to see it."))
            case Do.REACT:
                session.react(detail)
            case Do.ASK_FOR_GAME:
                self.app.ask(questions.other_game(state))
            case Do.ASK_FOR_OPTIONS:
                is_slug = detail in GAMES
                setup = setups.nearest_setup(state, GAMES[detail]) if is_slug else None
                self.app.ask(questions.options(setup or setups.from_detail(detail), state))
            case Do.WISH if detail in GAMES:
                session.act(Switch(own, setups.nearest_setup(state, GAMES[detail])))
            case Do.WISH:
                session.act(Switch(own, setups.from_detail(detail)))
            case Do.AGREE_TO_WISH | Do.DECLINE_WISH if state.wish:
                session.act(Switch(own, state.wish if action is Do.AGREE_TO_WISH else None))

    def _change_seats(self, now: Situation, action: Do, detail: str) -> None:
        session = self.session
        holds_us_up = now.troubled or now.dispute or now.idle_seconds >= STALL_SECONDS
        match action:
            case Do.TAKE_SEAT:
                session.take_seat()
            case Do.FREE_SEAT | Do.KEEP_SEAT:
                session.remove(*detail.split(), agreed=action is Do.FREE_SEAT)
            case Do.SHOW_PEOPLE:
                self._keep_asking(people)
            case Do.ASK_FOR_PARTNER:
                self._keep_asking(lambda later: partners.choice(later) if later.may_act else None)
            case Do.SWAP if (other := now.state.seat_of(detail)) is not None:
                if swap := partners.swap_for(now.state, now.own_seat, other):
                    session.act(swap)
            case Do.ASK_FOR_WAY_ON:
                self._keep_asking(lambda later: questions.way_on(later, detail.split()))
            case Do.REMOVE:
                session.remove(detail, for_good=True)
            case Do.LET_IN | Do.KEEP_OUT:
                session.answer_knock(detail, allowed=action is Do.LET_IN)
            case Do.ASK_FOR_LEVEL:
                self.app.ask(questions.level())
            case Do.SEAT_COMPUTER:
                if now.others and not now.is_crowd:
                    if not holds_us_up:  # They have come while the question was open.
                        raise ValueError(say("Your opponent is here."))
                    session.remove(*now.others)
                session.seat_computers(detail)
            case Do.NEXT_STRANGER:
                if holds_us_up and now.online and not now.ended:
                    session.remove(*now.others)  # Or our leaving would be a loss.
                session.leave()
                self.app.find_stranger(now.state.game.slug)

    def _grant(self, state: State, request: Request) -> None:
        """For people who share a device, and so have settled it among themselves."""
        others = (seat for seat in state.in_play if seat != request.seat)
        self.session.act(request, *(Answer(seat, agreed=True) for seat in others))

    def _keep_asking(self, question: Callable[[Situation], Prompt | None]) -> None:
        self.app.ask(lambda: question(now) if (now := self._situation()) else None)

    def _starts_as(self, state: State, side: int) -> bool:
        if not state.game.either_side_starts:
            return side == 0
        return bool(state.opening.games_played) or self.app.tab.form().wants_to_start
