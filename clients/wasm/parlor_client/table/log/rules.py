"""What each entry does to a table, and when it is refused.

The `rules_of_` modules have the cases. `signatures` says who may make an entry.
"""

from dataclasses import replace
from typing import assert_never

from parlor_client.table.log import rules_of_games, rules_of_play, rules_of_requests, rules_of_seats
from parlor_client.table.log.entries import (
    Admit,
    Answer,
    Ask,
    Choose,
    Entry,
    FairStep,
    HandOver,
    Leave,
    Move,
    Next,
    OfferDraw,
    Play,
    Rekey,
    Remove,
    Rename,
    Resign,
    Seal,
    Seen,
    Start,
    Swap,
    Switch,
    TakeOver,
    Timeout,
    Touch,
    Undo,
)
from parlor_client.table.log.rules_of_games import require
from parlor_client.table.log.state import MAX_OTHER_ENTRIES, State
from parlor_client.words import say


def after(before: State, entry: Entry, by: int) -> State:
    """The state with one more entry, or a `ValueError` that tells a player why not."""
    require(max(entry.seat, by) < len(before.seats), "There is no such seat.")
    require(before.seats[entry.seat] or takes_own_seat(entry), say("That seat is empty."))
    is_full = before.other_entries >= MAX_OTHER_ENTRIES
    require(isinstance(entry, Next) or not is_full, say("The game is over."))
    others = before.other_entries + (not isinstance(entry, Play | Next))
    state = replace(before, mark=before.mark_after(entry, by), other_entries=others)
    is_choice = isinstance(entry, Move | Seal) and entry.seat in before.movers
    if (is_choice or isinstance(entry, Touch | Choose)) and not state.has_touched(entry.seat):
        state = rules_of_seats.change(state, entry.seat, touched=True)
    state = _after(state, entry)
    if state.progress.opening or state.signs_first is not None:
        state = replace(state, signs_first=_signs_first(before, state, entry, by))
    return replace(state, seen_by=state.seen_by | {by}) if state.over else state


def takes_own_seat(entry: Entry) -> bool:
    return isinstance(entry, Admit) and entry.seat == entry.to


def _signs_first(before: State, state: State, entry: Entry, by: int) -> int | None:
    seat = before.signs_first if before.progress.opening else next(iter(before.duties), None)
    has_signed = seat == by and not isinstance(entry, TakeOver)  # A change of device has no rank.
    is_here = seat in state.people and seat in state.in_play
    return seat if state.progress.opening and is_here and not has_signed else None


def _after(state: State, entry: Entry) -> State:
    if isinstance(entry, Move | Seal | FairStep):
        return rules_of_play.step(state, entry)
    match entry:
        case Touch():
            return state
        case Seen():
            require(state.over, say("This game is not over."))
            return state
        case Rekey(_, key, admitted):
            access = state.access._replace(key=key, is_new=bool(state.access.key))
            return replace(state, access=access, banished=(), still_admitted=admitted)
        case Choose(seat, side, starts):
            return rules_of_play.choose(state, seat, side, starts)
        case Resign(seat):
            return rules_of_play.resign(state, seat)
        case Ask():
            return rules_of_requests.ask(state, entry)
        case Undo(seat):
            return rules_of_requests.undo(state, seat)
        case OfferDraw():
            return rules_of_requests.offer_draw(state, entry)
        case Swap():
            return rules_of_requests.swap(state, entry)
        case Answer(seat, agreed):
            return rules_of_requests.answer(state, seat, agreed)
        case Timeout(_, against, left):
            return rules_of_play.time_out(state, against, left)
        case Admit():
            return rules_of_seats.admit(state, entry)
        case Rename(seat, name):
            return rules_of_seats.change(state, seat, name=name)
        case HandOver(seat, public_key):
            return rules_of_seats.change(state, seat, heir=public_key)
        case TakeOver(seat, member, public_key):
            return rules_of_seats.take_over(state, seat, member, public_key)
        case Leave(seat):
            return rules_of_seats.leave(state, seat)
        case Remove():
            return rules_of_seats.vote(state, entry)
        case Start():
            return rules_of_games.start(state)
        case Next(_, imported_as):
            require(state.over, say("This game is not over."))
            mark = state.mark._replace(digest=imported_as or state.mark.digest)
            return rules_of_games.next_game(replace(state, mark=mark))
        case Switch(seat, setup):
            return rules_of_games.switch(state, seat, setup)
    assert_never(entry)


def allows(state: State, entry: Entry) -> bool:
    if entry not in state.allowed:
        try:
            state.allowed[entry] = bool(after(state, entry, entry.seat))
        except ValueError:
            state.allowed[entry] = False
    return state.allowed[entry]
