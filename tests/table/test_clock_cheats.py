"""What a modified page can gain on a clock: what docs/clocks.md allows, and no more."""

import pytest

from parlor_client.play.quick_match import QuickMatch
from parlor_client.table.clocks.timekeeper import ALLOWANCE, LAG
from parlor_client.table.log.entries import Admit, Ask, Choose, Leave, Move, Remove, Rename, Timeout
from parlor_client.table.sync.notices import Fault
from parlor_client.table.wire.messages import Status
from parlor_protocol import from_client
from tests.table.modified import branch, fault, hijack, insist_on, tell
from tests.table.results import outcomes, wins
from tests.table.timed import about, either, left, pair, shown


def never_concede(person, reports=0):
    keeper = person.table.timekeeper
    keeper.spent, keeper.due = lambda seat: reports, lambda: None


@either
def test_time_that_is_not_reported_stays_on_the_seats_account(world, who):
    """The example in docs/clocks.md."""
    liar, other = pair(world, who)
    never_concede(liar, reports=2000)
    world.run(8.6)
    liar.act(Move, "3")
    other.act(Move, "4")
    assert (left(liar), shown(liar, at=other)) == (58, about(60 - 9 + LAG - 0.4))
    world.run(52 + ALLOWANCE - 1)
    assert not other.state.over
    world.run(2)
    assert (other.state.on_time, outcomes(other)) == (True, ["won"])


@either
@pytest.mark.parametrize("after", [1, 58])
def test_a_claim_that_comes_early_is_refused(world, who, after):
    mover, liar = pair(world, who)
    world.run(after)
    hijack(liar)
    tell(liar, Timeout(liar.seat, mover.seat))
    assert not mover.state.over
    mover.act(Move, "3")
    world.run(3)
    assert (mover.moves, fault(mover)) == ("123", Fault.CLOCK)


@either
def test_a_clock_cannot_be_set_by_an_entry(world, who):
    mover, liar = pair(world, who)
    hijack(liar)
    tell(liar, Timeout(liar.seat, mover.seat, left=1))
    assert left(mover) == 60


@either
def test_ignoring_a_move_wins_nothing_and_costs_the_cheats_own_time(world, who):
    mover, cheat = pair(world, who)
    world.run(3)
    log = cheat.table.log
    never_concede(cheat)
    insist_on(cheat, log)
    mover.act(Move, "3")
    world.run(61)
    insist_on(cheat, branch(cheat, log, Timeout(cheat.seat, mover.seat)))
    world.run(30)
    assert (mover.moves, left(mover), wins(cheat, at=mover)) == ("123", about(56.6), (0,))
    assert (shown(cheat, at=mover), "lost" in outcomes(mover)) == (0, False)


@pytest.mark.not_quick
def test_nor_does_it_in_a_quick_match(world):
    mover, cheat = (QuickMatch(world.tab(), "four-in-a-row", lambda: None) for _ in range(2))
    world.run(3)
    mover, cheat = mover.session, cheat.session
    mover.act(Choose(0, 0, True), Move(0, "1"))
    world.run()
    cheat.act(Move(1, "2"))
    world.run()
    cheat.table.intake.consider = lambda *arguments: None
    mover.act(Move(0, "3"))
    world.run(700)
    assert cheat.table.state.winner == 1
    assert (mover.table.state.moves[-1], mover.table.state.winner) in (("3", None), ("3", 0))


@either
def test_a_move_that_was_ignored_cannot_be_used_at_a_later_place(world, who):
    mover, cheat = pair(world, who)
    mover.act(Move, "3")
    kept = cheat.table.log.entries[-1]
    cheat.act(Move, "4")
    insist_on(cheat, cheat.table.log.extend([kept]))
    world.run(5)
    assert (mover.moves, fault(mover)) == ("1234", Fault.ILLEGAL)


@either
def test_false_readings_and_reopening_the_room_drain_no_clock(world, who):
    mover, liar = pair(world, who)
    world.run(3)
    hijack(liar)
    readings = tuple(59_000 * (seat == mover.seat) for seat in (0, 1))
    for _ in range(10):
        liar.tab.wire.drop()
        world.run(1.6)
        liar.forge(Status(liar.state.mark, readings=readings), to=mover.member)
    assert shown(mover) == about(60 - 23.4, give=LAG)


@either
@pytest.mark.parametrize("trick", ["dispute", "fork", "reconnect", "rename", "ask", "hide"])
def test_no_trick_stops_the_cheats_clock(world, who, trick):
    cheat, other = pair(world, who)
    world.run(3)
    hijack(cheat)
    seat, head = cheat.seat, cheat.state.mark
    log = cheat.table.log
    do = {
        "dispute": lambda: cheat.forge(Status(head, refuses=True), to=other.member),
        "fork": lambda: tell(cheat, Rename(seat, "Eve"), after=log.until(head.length - 2)),
        "reconnect": lambda: (cheat.tab.wire.drop(), world.run()),
        "rename": lambda: tell(cheat, Rename(seat, "Eve"), after=other.table.log),
        "ask": lambda: tell(cheat, Ask(seat), after=other.table.log),
        "hide": lambda: cheat.forge(Status(head, hidden=True), to=other.member),
    }[trick]
    for _ in range(40):
        do()
        world.run(0.6)
    assert shown(cheat, at=other) == about(60 - 43.4, give=LAG)
    world.run(30)
    tell(cheat, Move(seat, "3"), after=other.table.log)
    assert (other.state.on_time, outcomes(other)) == (True, ["won"])


@either
def test_leaving_and_sitting_again_is_a_lost_game(world, who):
    cheat, other = pair(world, who)
    hijack(cheat)
    seat = cheat.seat
    tell(cheat, Leave(seat), Admit(seat, seat, cheat.member, cheat.table.replica.public_key, ""))
    assert outcomes(other) == ["won"]


@either
def test_telling_only_the_relay_that_one_has_left_buys_no_time_that_counts(world, who):
    cheat, other = pair(world, who)
    world.run(3)
    cheat.session.link.tell_relay(from_client.Leave())
    world.run(300)
    cheat.reload()
    world.run(3)
    assert other.state.over or not other.state.counts
    assert wins(cheat, at=other) == (0,)


@either
def test_freeing_the_others_seat_to_think_makes_the_game_count_for_nothing(world, who):
    cheat, other = pair(world, who)
    cheat.act(Remove, other.seat)
    world.run(300)
    other.session.take_seat()
    world.run(2)
    assert (other.moves, other.state.is_whole, other.state.counts) == ("12", True, False)
