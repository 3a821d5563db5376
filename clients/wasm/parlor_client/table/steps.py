"""What each entry does to a table, and when it is refused."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

from parlor_client.games import asking
from parlor_client.games.kit import HIDDEN
from parlor_client.table import course as courses
from parlor_client.table.course import Course, Duty
from parlor_client.table.entries import (
    Action,
    Answer,
    Ask,
    Charge,
    Choose,
    Entry,
    Move,
    Next,
    Open,
    Pledge,
    Reset,
    Resign,
    Seal,
    Share,
    Sit,
    Start,
    Vacate,
)
from parlor_client.table.marks import Checkpoint
from parlor_client.table.members import Occupant
from parlor_client.table.trail import Trail
from parlor_client.words import say

if TYPE_CHECKING:
    from parlor_client.table.state import State

T = TypeVar("T")

# Per game, so that a log is bounded.
MAX_ASKS = 5
MAX_VACATES = 20


def after(before: State, entry: Entry) -> State:
    state = _after(before, entry)
    if not before.clocks or isinstance(entry, Next):
        return state
    whole = all(state.seats[seat] for seat in state.in_play)
    players = (player for player in state.course.duties if player not in state.course.gone)
    awaited = [state.order[player] for player in players] if whole else []
    clocks = before.clocks.after(entry).awaiting(awaited, state.in_play, state.mark.length)
    return replace(state, clocks=clocks)


def _after(before: State, entry: Entry) -> State:
    state = replace(before, mark=before.mark.after(entry))
    if isinstance(entry, Action | Sit | Vacate):
        _require(entry.seat < len(before.seats), "There is no such seat.")
        _require(isinstance(entry, Sit) or before.seats[entry.seat], say("That seat is empty."))
    match entry:
        case Move() | Seal() | Pledge() | Share() | Open():
            return replace(state, course=_step(before, entry), asking=None)
        case Choose(seat, side, starts):
            return _choose(state, seat, side, starts)
        case Resign(seat):
            _require_contest(before, seat)
            return replace(
                state, course=before.course.without(before.order.index(seat)), asking=None
            )
        case Charge():
            return _charge(state, entry)
        case Ask(seat):
            return _ask(state, seat)
        case Answer(seat, agreed):
            return _answer(state, seat, agreed)
        case Sit(seat, member, name):
            _require(not before.seats[seat], say("That seat is taken."))
            _require(before.seat_of(member) is None, say("One member cannot have two seats."))
            return _reseated(state, seat, Occupant(member, name))
        case Vacate(seat):
            return _vacate(state, seat)
        case Start():
            _require(before.short_handed and not before.started, say("The game has begun."))
            state = lined_up(replace(state, started=True))
            _require(not state.short_handed, say("This game needs more players."))
            return state
        case Reset():
            _require(not (before.classic or before.wiped or before.over), "The score stays.")
            return replace(state, wiped=True)
        case Next():
            _require(before.over, say("This game is not over."))
            starter = (before.order[0] + 1) % len(before.seats)
            score = before.wins, before.draws, starter, before.opening.terms
            return before.at(before.game, Checkpoint(state.mark, before.seats, *score))


def _step(state: State, entry: Move | Seal | Pledge | Share | Open) -> Course:
    course, seat = state.course, entry.seat
    if isinstance(entry, Move | Seal):
        _require(not course.ended, say("The game is over."))
        if state.at_limit:  # Filling the sentence in for every move would slow each replay.
            raise ValueError(say("A game can have up to {most} moves.", most=courses.MAX_MOVES))
        _require(seat in state.movers, say("It is not your turn."))
    else:
        due = {Pledge: Duty.PLEDGE, Share: Duty.SHARE, Open: Duty.OPEN}[type(entry)]
        _require(state.awaiting.get(seat) is due, "That is not due.")
    player = state.order.index(seat)
    match entry:
        case Move(_, move):
            is_plain = move != HIDDEN and not move.startswith(asking.LEFT)
            _require(is_plain and not course.sealers, say("That is no move."))
            return course.move(move)
        case Seal(_, nonce, seal):
            _require(course.sealers, "This move is no secret.")
            return course.seal(player, nonce, seal)
        case Pledge(_, nonce, pledge):
            return course.pledge(player, nonce, pledge)
        case Share(_, share):
            return course.share(player, share)
        case Open(_, key):
            return course.open(player, key)


def _charge(state: State, charge: Charge) -> State:
    _require(state.clocks and state.clocks.running, "No clock is running.")
    assert state.clocks
    _require(charge.against in (*state.in_play, *state.clocks.running), "That seat is out.")
    course = replace(state.course, spent=state.course.spent + 1)
    if not state.clocks.ends(charge):
        return replace(state, course=course)
    return replace(state, course=course.without(state.order.index(charge.against)), asking=None)


def _choose(state: State, seat: int, side: int, starts: bool) -> State:
    _require(state.awaiting.get(seat) is Duty.CHOOSE, say("It is not your choice."))
    _require(starts or not state.opening.games_played, say("It is your turn to start."))
    count = len(state.seats)
    _require(side < count, "There is no such side.")
    order = round_from(seat if starts else state.others(seat)[0], count)
    dealt = dict(zip(round_from(seat, count), round_from(side, count), strict=True))
    may_start = state.game.either_side_starts or dealt[order[0]] == 0
    _require(may_start, say("That side does not start."))
    return replace(state, order=order, sides=tuple(dealt[each] for each in range(count)))


def lined_up(state: State) -> State:
    """Says who plays, and on which side, in a game that has not begun."""
    order = round_from(state.opening.starter, len(state.seats))
    seated = tuple(seat for seat in order if state.seats[seat])
    if state.started and len(seated) in asking.seat_range(state.game):
        order = seated
    by_side = sorted(order) if state.game.either_side_starts else list(order)
    sides = tuple(by_side.index(s) if s in order else None for s in range(len(state.seats)))
    course = state.course
    if len(order) != course.players:
        terms = state.opening.terms._replace(seats=len(order))
        course = Course(len(order), Trail([asking.first_position(state.game, terms)]))
    return replace(state, order=order, sides=sides, course=course)


def _reseated(state: State, seat: int, occupant: Occupant | None) -> State:
    state = replace(state, seats=put(state.seats, seat, occupant))
    begun = state.course.spent or state.course.gone
    return lined_up(state) if len(state.seats) > 2 and not begun else state


def _vacate(state: State, seat: int) -> State:
    """The game goes on without the player if it can, or must. If not, it waits for another."""
    _require(state.may_vacate, say("The seats have changed too often."))
    course, player = state.course, state.player_of(seat)
    if player is not None and player not in course.gone and course.spent and not state.over:
        dispensable = course.players > 2 and hasattr(course.position, "without")
        goes = course.needs(player) or (dispensable and not course.ended)
        course = course.without(player) if goes else course.unpledged()
    state = replace(state, course=course, asking=None, vacates=state.vacates + 1)
    return _reseated(state, seat, None)


def _ask(state: State, seat: int) -> State:
    _require_contest(state, seat)
    _require(state.asking is None, say("A take-back is already asked for."))
    kept = _last_move_of(state, seat)
    _require(kept is not None, say("You have no move to take back."))
    at_rest = state.movers or (state.at_limit and not state.course.duties)
    too_late = say("A move cannot be taken back past a roll or a secret.")
    _require(at_rest and (kept or 0) >= state.course.settled, too_late)
    too_often = say("You may ask {most} times in a game.", most=MAX_ASKS)
    _require(state.asks[seat] < MAX_ASKS, too_often)
    asks = put(state.asks, seat, state.asks[seat] + 1)
    return _if_all_agree(replace(state, asking=seat, agreed=(), asks=asks))


def _answer(state: State, seat: int, agreed: bool) -> State:
    _require(state.awaiting.get(seat) is Duty.ANSWER, say("Nobody has asked you."))
    if not agreed:
        return replace(state, asking=None)
    return _if_all_agree(replace(state, agreed=(*state.agreed, seat)))


def _if_all_agree(state: State) -> State:
    if state.asked or state.asking is None:
        return state
    course = state.course.back_to(_last_move_of(state, state.asking) or 0)
    return replace(state, asking=None, course=course)


def _last_move_of(state: State, seat: int) -> int | None:
    return next((n for n in reversed(range(len(state.moves))) if state.mover(n) == seat), None)


def _require_contest(state: State, seat: int) -> None:
    whole = state.sides is not None and all(state.seats[each] for each in state.in_play)
    _require(whole and not state.course.ended, say("No game is going on."))
    _require(seat in state.in_play, say("You are not in this game."))


def _require(condition: object, otherwise: str) -> None:
    if not condition:
        raise ValueError(otherwise)


def round_from(first: int, count: int) -> tuple[int, ...]:
    return (*range(first, count), *range(first))


def put(items: tuple[T, ...], index: int, value: T) -> tuple[T, ...]:
    return (*items[:index], value, *items[index + 1 :])
