"""What each entry does to a table, and when it is refused."""

import pytest

from parlor_client.games.queries import terms_for
from parlor_client.table.log import rules
from parlor_client.table.log.entries import (
    Admit,
    Answer,
    Ask,
    Choose,
    Leave,
    Move,
    Next,
    Remove,
    Rename,
    Resign,
    Seen,
    Setup,
    Start,
    Switch,
    TakeOver,
    Timeout,
)
from parlor_client.table.log.rules_of_requests import MAX_ASKS
from parlor_client.table.log.state import MAX_OTHER_ENTRIES
from tests.table.logs import (
    ANN,
    BEN,
    BOXES,
    CLEO,
    DAN,
    DRAW,
    LINKAGE,
    SEATED,
    STARTED,
    admit,
    extended,
    log_of,
)

WON = (*STARTED, *"1212121")


def wins(log, *members):
    return tuple(log.state.score(member).wins for member in members or (ANN, BEN))


@pytest.mark.parametrize(
    ("entries", "entry", "reason"),
    [
        (SEATED, Move(0, "4"), "not your turn"),
        (STARTED, Move(1, "4"), "not your turn"),
        (STARTED, Move(0, "8"), "a column"),
        ((*STARTED, *"444444"), Move(0, "4"), "is full"),
        (WON, Move(1, "4"), "is over"),
        ((*STARTED, Resign(1)), Move(0, "4"), "is over"),
        ((*STARTED, Leave(0)), Move(0, "4"), "is empty"),
        (SEATED, Choose(1, 0, True), "not your choice"),
        (STARTED, Choose(0, 1, True), "not your choice"),
        ((*WON, Next(0)), Choose(1, 0, False), "your turn to start"),
        (SEATED, Resign(0), "No game"),
        (WON, Resign(0), "No game"),
        ((*STARTED, Leave(1)), Resign(0), "No game"),
        ((*STARTED, "4"), Ask(1), "no move to take back"),
        ((*STARTED, *"44", Ask(0)), Ask(1), "Another request waits"),
        (WON, Ask(1), "No game"),
        ((*STARTED, "4"), Answer(1, True), "Nobody has asked"),
        ((*STARTED, "4", Ask(0)), Answer(0, True), "Nobody has asked"),
        ((*STARTED, "4", Ask(0), "4"), Answer(1, True), "Nobody has asked"),
        (SEATED, admit(1, CLEO), "is taken"),
        ((), admit(1, ANN), "two seats"),
        ((), Remove(0, 1), "is empty"),
        (SEATED, Remove(0, 0), "no such seat"),
        (SEATED, Rename(2, "Zoë"), "no such seat"),
        (STARTED, Seen(0), "not over"),
        (STARTED, Start(0), "has begun"),
        (STARTED, Switch(0, None), "Nobody has asked"),
        (STARTED, Timeout(0, 1), "not running"),
        (STARTED, TakeOver(0, BEN, 2 * DAN), "cannot sit"),
        ((*STARTED, *"12", Remove(0, 1)), Admit(0, 1, BEN, 2 * DAN, ""), "another key"),
        (STARTED, Next(0), "not over"),
    ],
)
def test_what_is_refused_and_why(entries, entry, reason):
    state = log_of(*entries).state
    assert not rules.allows(state, entry)
    with pytest.raises(ValueError, match=reason):
        rules.after(state, entry, entry.seat)


@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize("starts", [True, False])
def test_the_creator_chooses_a_side_and_who_starts(side, starts):
    state = log_of(*SEATED, Choose(0, side, starts)).state
    assert (state.side_of(0), state.side_of(1)) == (side, 1 - side)
    assert state.to_move == (0 if starts else 1)


def test_the_creator_may_move_before_anybody_has_come():
    assert log_of(Choose(0, 0, True), "4").state.moves == ("4",)


def test_the_score_counts_wins_draws_and_resignations_and_the_starter_alternates():
    log = log_of(*WON)
    assert (log.state.winner, wins(log)) == (0, (1, 0))
    log = extended(log, Next(0), Choose(1, 1, True), *DRAW)
    assert (log.state.winner, wins(log), log.state.score(ANN).draws) == (None, (1, 0), 1)
    log = extended(log, Next(0), Choose(0, 0, True), Resign(0))
    assert (log.state.winner, wins(log), log.state.score(ANN).draws) == (1, (1, 1), 1)


def test_in_linkage_more_always_starts_and_the_roles_swap_with_no_choice():
    log = log_of(*SEATED, game=LINKAGE)
    assert not rules.allows(log.state, Choose(0, 1, starts=True))
    log = extended(log, Choose(0, 1, starts=False))
    assert (log.state.to_move, log.state.side_of(1)) == (1, 0)
    log = extended(log, Resign(0), Next(0))
    assert (log.state.to_move, log.state.side_of(0)) == (0, 0)


@pytest.mark.parametrize(
    ("asker", "agreed", "left"), [(0, True, "12"), (1, True, "1"), (0, False, "123")]
)
def test_a_take_back_goes_to_before_the_askers_last_move(asker, agreed, left):
    state = log_of(*STARTED, *"123", Ask(asker), Answer(1 - asker, agreed)).state
    assert (state.moves, state.asking) == (tuple(left), None)
    assert state.position == log_of(*STARTED, *left).state.position


def test_asking_is_limited_for_each_seat_and_game():
    log = log_of(*STARTED, *"12", *[Ask(0), Answer(1, False)] * MAX_ASKS)
    assert (rules.allows(log.state, Ask(0)), rules.allows(log.state, Ask(1))) == (False, True)
    log = extended(log, Resign(0), Next(0), Choose(1, 0, True), *"12")
    assert rules.allows(log.state, Ask(0))


def test_a_game_with_too_many_other_entries_is_called_off():
    log = log_of(*STARTED, *"12", *[Rename(1, "Zoë")] * (MAX_OTHER_ENTRIES - 1))
    assert (log.state.called_off, rules.allows(log.state, Rename(1, "Bo"))) == (True, False)
    assert wins(extended(log, Next(0))) == (0, 0)


def test_a_newcomer_inherits_no_question():
    assert log_of(*STARTED, "4", Ask(0), Leave(1), admit(1, CLEO)).state.asking is None


def table_of(seats):
    members = (BEN, CLEO, DAN)[: seats - 1]
    arrivals = (admit(seat, member) for seat, member in enumerate(members, 1))
    return log_of(*arrivals, *("a1b1", "b1c1", "c1d1", "d1e1")[:seats], game=BOXES, seats=seats)


@pytest.mark.parametrize(
    ("seats", "votes", "is_removed"),
    [
        (3, [Remove(0, 2)], False),
        (3, [Remove(0, 2), Remove(0, 2)], False),
        (3, [Remove(0, 2), Remove(1, 2)], True),
        (3, [Remove(0, 2), Remove(1, 2, agreed=False)], False),
        (3, [Remove(0, 2, away=(1,))], True),
        (4, [Remove(0, 2), Remove(1, 2)], True),
        (4, [Remove(0, 2, away=(1,))], False),
        (4, [Remove(1, 2, agreed=False), Remove(0, 2)], False),
    ],
)
def test_taking_a_seat_away_needs_most_of_the_others_present(seats, votes, is_removed):
    assert (extended(table_of(seats), *votes).state.seats[2] is None) == is_removed


@pytest.mark.parametrize(("voter", "is_removed"), [(0, True), (1, False)])
def test_before_the_first_game_the_creator_decides_alone(voter, is_removed):
    log = log_of(admit(1, BEN), admit(2, CLEO), Remove(voter, 2), game=BOXES, seats=3)
    assert (log.state.seats[2] is None) == is_removed


def test_a_game_that_ends_because_seats_are_taken_away_is_nobodys_win():
    log = extended(table_of(3), Remove(0, 2), Remove(1, 2), Remove(0, 1))
    assert (log.state.called_off, wins(log)) == (True, (0, 0))


def test_leaving_is_resigning_only_for_one_who_has_played():
    assert wins(log_of(*STARTED, *"12", Leave(1))) == (1, 0)
    assert not log_of(*STARTED, "1", Leave(1)).state.over


def test_one_who_comes_back_has_their_score_and_their_game():
    log = log_of(*STARTED, Resign(0), Next(0), Choose(1, 0, True), *"12")
    log = extended(log, Remove(0, 1), admit(1, BEN))
    assert (wins(log), log.state.moves) == ((0, 1), ("1", "2"))


def test_switching_alone_resets_only_ones_own_score():
    log = log_of(*STARTED, Resign(0), Remove(0, 1))
    log = extended(log, Switch(0, Setup(LINKAGE.slug, terms_for(LINKAGE))), admit(1, BEN))
    assert (log.state.game, wins(log)) == (LINKAGE, (0, 1))
