"""Every state that people can reach is true, and has a way to a playable game."""

from collections import Counter

import pytest

from parlor_client.table.sync.intake import Intake
from parlor_client.ui import absences, table
from tests.support.quick import assert_reaches, fewer
from tests.ui.walk import Walk


def walk(seeds, crowded=False):
    tally = Counter()
    for seed in seeds:
        lines = []
        try:
            tally += Walk(seed, lines.append, crowded).run()
        except Exception as error:
            error.add_note("\n".join([f"Seed {seed}:", *lines[-45:]]))
            raise
    return tally


def test_no_walk_meets_a_dead_end_or_a_false_screen():
    tally = walk(range(fewer(40)))
    wanted = (
        *("WISH", "DECLINE_WISH", "TAKE_BACK", "RESIGN", "REMOVE", "FREE_SEAT", "SEAT_COMPUTER"),
        *("KEEP_OUT", "LEAVE_FOR_GOOD", "FORGET", "CONTINUE", "TAKE_OVER", "WITHDRAW_LINK"),
    )
    assert_reaches(tally, wanted)


@pytest.mark.slow
def test_nor_does_one_at_a_table_for_more_or_with_secrets(party):
    tally = walk(range(fewer(20)), crowded=True)
    wanted = "FREE_SEAT", "KEEP_SEAT", "REMOVE", "ASK_FOR_WAY_ON", "WISH", "RESIGN"
    assert_reaches(tally, wanted)


@pytest.mark.slow
def test_nor_do_many_more():
    rare = "ALLOW", "LET_IN", "TAKE_SEAT", "CONFIRM_MOVE", "START_OVER", "NEXT_GAME"
    assert_reaches(walk(range(40, 250)), rare)


@pytest.mark.slow
def test_nor_do_many_more_of_those(party):
    assert_reaches(walk(range(20, 100), crowded=True), ("START", "SEAT_COMPUTER", "TAKE_SEAT"))


@pytest.mark.parametrize(
    ("owner", "name", "broken", "finding"),
    [
        (absences, "ways_without", lambda now, members: (), "a dead end"),
        (table, "_turn", lambda session, view: "Your turn", "not their turn"),
        (Intake, "_adopt", lambda *_: None, "a dead end|differ|==|nobody is away"),
    ],
    ids=["no way on without the opponent", "a false top line", "nobody is ever heard"],
)
@pytest.mark.not_quick
def test_the_walk_notices(monkeypatch, owner, name, broken, finding):
    monkeypatch.setattr(owner, name, broken)
    with pytest.raises(AssertionError, match=finding):
        walk(range(80))
