"""Which of two branches goes on, case by case."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlor_client.games.queries import Clock
from parlor_client.table.log import forks
from parlor_client.table.log.entries import (
    Answer,
    Ask,
    HandOver,
    Leave,
    Move,
    Next,
    Rekey,
    Remove,
    Rename,
    Resign,
    Seen,
    TakeOver,
    Timeout,
    Touch,
)
from tests.support.quick import fewer
from tests.table.logs import (
    BEN,
    BOXES,
    CLEO,
    DAN,
    NEW_KEY,
    STARTED,
    admit,
    extended,
    legal_entries,
    log_of,
    logs,
)

ALONE = log_of(STARTED[1])
ANNS_TURN = log_of(*STARTED, *"12")
BENS_TURN = extended(ANNS_TURN, "3")
ANN_CAN_WIN = log_of(*STARTED, *"121212")
OVER = extended(ANN_CAN_WIN, "1")
TIMED = log_of(*STARTED, *"121212", clock=Clock(60, 0))
UNTOUCHED = log_of(admit(1, BEN, touched=False), STARTED[1])
OF_THREE = log_of(admit(1, BEN), admit(2, CLEO), "a1b1", "b1c1", "c1d1", game=BOXES, seats=3)
ANN_NAMED, BEN_NAMED, CLEO_NAMED = (Rename(seat, "Bo") for seat in range(3))
ANN_VOTED_OUT = Remove(1, 0), Remove(2, 0)


def verdict(fork, one, other):
    ours, theirs = (forks.Branch.of(extended(fork, *each), fork.state) for each in (one, other))
    return forks.beats(ours, theirs), forks.beats(theirs, ours)


FIRST_WINS = {
    "a move, over another seat's new name": (ANNS_TURN, ["3"], [BEN_NAMED]),
    "the same for the other seat": (BENS_TURN, ["4"], [ANN_NAMED]),
    "whatever the awaited seat signs": (ANNS_TURN, [ANN_NAMED], [Resign(1)]),
    "a short branch, over a padded one": (ANNS_TURN, ["3"], [BEN_NAMED] * 50),
    "a branch that the awaited seat has built on": (ANNS_TURN, [BEN_NAMED, "3"], [Ask(1)]),
    "the next seat round": (OF_THREE, [BEN_NAMED], [CLEO_NAMED]),
    "the next seat round from the awaited one": (
        extended(OF_THREE, "d1e1"),
        [CLEO_NAMED],
        [ANN_NAMED],
    ),
    "after a game, the next starter": (OVER, [Seen(1)], [Next(0)]),
    "a removal, over the absent seat's late move": (ANNS_TURN, [Remove(1, 0)], ["3"]),
    "a vote of two, over that too": (OF_THREE, ANN_VOTED_OUT, ["d1e1"]),
    "a timeout, over the late move": (TIMED, [Timeout(1, 0)], ["3"]),
    "conceding, over a claim of the same": (TIMED, [Timeout(0, 0)], [Timeout(1, 0)]),
    "a timeout, even over a late winning move": (TIMED, [Timeout(1, 0)], ["1"]),
    "the winning move, over a removal": (ANN_CAN_WIN, ["1"], [Remove(1, 0)]),
    "what both have played, over a late removal": (ANNS_TURN, "34", [Remove(1, 0)]),
    "the same, if the awaited seat removes": (ANNS_TURN, "34", [Remove(0, 1)]),
    "what both have played, over a late timeout": (TIMED, "34", [Timeout(1, 0)]),
    "what two have played, over their removal by the third": (
        OF_THREE,
        ["d1e1", "a2b2"],
        [Remove(2, 0, away=(1,)), Remove(2, 1)],
    ),
    "of two removals, the awaited seat's": (ANNS_TURN, [Remove(0, 1)], [Remove(1, 0)]),
    "or else the one that a newcomer has played on": (
        ANNS_TURN,
        [Remove(1, 0), admit(0, CLEO, by=1), Touch(0)],
        [Remove(0, 1)],
    ),
    "a newcomer whom a seat let in": (
        extended(ALONE, "1"),
        [admit(1, BEN), "2"],
        [admit(1, CLEO, by=1), "3"],
    ),
    "a new key, over a newcomer with the old one": (
        extended(ALONE, "1"),
        [Rekey(0, NEW_KEY)],
        [admit(1, CLEO, by=1), "3"],
    ),
    "a friend who has played, over a late taker of their seat": (
        UNTOUCHED,
        "12",
        [admit(1, CLEO, by=1)],
    ),
    "a take-back that the awaited seat allowed last, over its withdrawal": (
        extended(OF_THREE, Ask(2), Answer(1, True)),
        [Answer(0, True)],
        [Answer(2, False)],
    ),
    "a seat on a new device keeps its rank": (
        extended(ANNS_TURN, HandOver(0, 2 * DAN)),
        [TakeOver(0, DAN, 2 * DAN), "3"],
        [BEN_NAMED],
    ),
}
NEITHER_WINS = {
    "a take-back that the awaited seat allowed early, and its move": (
        extended(OF_THREE, Ask(2), Answer(0, True)),
        [Answer(1, True), "a2b2"],
        ["d1e1"],
    ),
    # Or a cheat with a second identity could undo a game that it has lost.
    "a removal that a newcomer has built on, and the winning move": (
        ANN_CAN_WIN,
        [Remove(1, 0), admit(0, CLEO, by=1), Touch(0)],
        ["1"],
    ),
    "two moves for one place": (ANNS_TURN, ["3"], ["4"]),
    "a move that was answered, and another": (ANNS_TURN, "34", ["5"]),
    "a resignation, and a move instead": (ANNS_TURN, [Resign(0)], [Move(0, "3")]),
    "a conceded timeout, and a move instead": (TIMED, [Timeout(0, 0)], ["3"]),
    "leaving, and staying": (ANNS_TURN, [Leave(1)], [BEN_NAMED]),
    "two newcomers who took one seat": (ALONE, [admit(1, BEN, by=1)], [admit(1, CLEO, by=1)]),
}


@pytest.mark.parametrize("case", FIRST_WINS)
def test_the_branch_that_goes_on(case):
    assert verdict(*FIRST_WINS[case]) == (True, False)


@pytest.mark.parametrize("case", NEITHER_WINS)
def test_each_page_keeps_its_own_branch(case):
    assert verdict(*NEITHER_WINS[case]) == (False, False)


@settings(max_examples=fewer(40))
@given(logs(), st.randoms(use_true_random=True))
def test_two_branches_never_both_win(fork, random):
    def any_branch():
        entries = []
        for _ in range(random.randint(1, 3)):
            entries.append(random.choice(legal_entries(extended(fork, *entries).state)))
        return entries

    assert verdict(fork, any_branch(), any_branch()) != (True, True)
