"""Clocks at real sessions on virtual time: fair under lag and faults."""

from collections import Counter

import pytest

from parlor_client.games.queries import Clock, Terms
from parlor_client.links.reviews import Review
from parlor_client.table.clocks.timekeeper import ALLOWANCE, LAG, RELOAD
from parlor_client.table.log.entries import Answer, Ask, Choose, Move, Next
from parlor_client.table.sync.notices import Fault
from tests.table.modified import fault as fault_of
from tests.table.results import in_step, outcomes, wins
from tests.table.timed import MINUTE, about, either, left, pair, shown
from tests.table.world import Person, against_computer, play

LONG_GAME = "1212343434565656777777214365214365"


def test_clocks_wait_until_everybody_is_seated_and_has_moved(world):
    host = world.create(terms=Terms(clock=Clock(60, 2)))
    host.act(Choose, 0, True)
    host.act(Move, "4")
    world.run(100)
    guest = world.join()
    world.run(50)
    guest.act(Move, "4")
    world.run(10)
    host.act(Move, "4")
    assert (left(host), left(guest)) == (about(60 - 10 + 2), 60)
    assert guest.state.clocks == host.state.clocks


@either
def test_a_page_concedes_at_zero_and_the_next_game_has_full_clocks(world, who):
    mover, other = pair(world, who)
    world.run(59.5)
    assert not other.state.over
    world.run(0.5)
    assert (other.state.on_time, wins(other)) == (True, (1,))
    review = Review.of(other.state)
    assert review.fragment.endswith("-out-of-time")
    assert Review.from_fragment(review.fragment) == review
    world.run(50)
    assert (left(mover), left(other), mover.state.opening.games_played) == (60, 60, 1)


def think_through(world, people, moves):
    """Returns for how long each has thought, from seeing that it was their turn."""
    thought = Counter()

    def mover_once_ready():
        for _ in range(2000):
            for person in people:
                if person.state.to_move == person.seat:
                    return person
            world.run(0.005)
        raise AssertionError(f"nobody can move: {people[0].moves}")

    for move in moves:
        mover, seconds = mover_once_ready(), world.random.uniform(0.2, 3)
        world.run(seconds)
        mover.session.act(Move(mover.seat, move))
        thought[mover] += seconds
    world.run(10)
    return thought


@either
def test_under_lag_each_is_charged_their_thinking_time(world, who):
    people = slow, _ = pair(world, who, Clock(600, 0))
    slow.tab.lag = lambda: 0.3 + world.random.uniform(-0.1, 0.2)
    thought = think_through(world, people, LONG_GAME)
    for person in people:
        assert 600 - left(person) == pytest.approx(thought[person], rel=0.02)


@either
def test_lag_past_the_allowance_costs_only_the_one_who_has_it(world, who):
    people = slow, other = pair(world, who, Clock(600, 0))
    slow.tab.lag = lambda: 1.5
    thought = think_through(world, people, LONG_GAME)
    assert (slow.table.dispute, other.table.dispute) == (None, None)
    assert shown(slow, at=other) < 600 - thought[slow] - 20
    assert shown(slow) == about(shown(slow, at=other), give=ALLOWANCE)
    assert 600 - left(other) == about(thought[other])


@either
@pytest.mark.parametrize("moves_meanwhile", [False, True])
@pytest.mark.parametrize("fault", ["every relay", "redis", "the mover's relay"])
def test_our_faults_cost_no_time(world, who, fault, moves_meanwhile):
    mover, other = pair(world, who)
    world.run(5)
    seconds = 50 if fault == "the mover's relay" else 90
    if fault == "redis":
        world.relay.lose_redis(seconds)
    else:
        world.relay.kill([mover.tab] if "mover" in fault else [mover.tab, other.tab], seconds)
    world.run(1)
    if moves_meanwhile:
        mover.act(Move, "3")
    world.run(seconds + 3)
    if not moves_meanwhile:
        mover.act(Move, "3")
    world.run(1)
    assert other.moves == "123"
    assert left(mover) == about(53, give=2.5)
    assert shown(other) == about(57, give=3)
    assert shown(other, at=mover) == about(shown(other))


@either
@pytest.mark.parametrize("away", [0, 20])
def test_a_reload_neither_gains_time_nor_stops_the_clock(world, who, away):
    mover, other = pair(world, who)
    world.run(10)
    for _ in range(2):
        mover.tab.kill()
        world.run(away)
        mover.reload()
        world.run(2)
    assert shown(mover) == about(46 - 2 * away) == shown(mover, at=other)
    mover.act(Move, "3")
    assert (left(mover), left(other)) == (about(46 - 2 * away), 60)


@either
def test_a_turn_that_began_while_the_page_was_closed_has_been_running(world, who):
    other, absent = pair(world, who)
    absent.tab.kill()
    other.act(Move, "3")
    world.run(20)
    absent.reload()
    world.run(3)
    assert shown(absent) == about(37, give=1)


@either
def test_the_mover_pays_nothing_while_the_other_page_is_frozen_or_closed(world, who):
    for leave, come_back in (("freeze", "thaw"), ("kill", None)):
        mover, other = pair(world := type(world)(), who)
        getattr(other.tab, leave)()
        world.run(2)
        mover.act(Move, "3")
        world.run(30)
        other.tab.thaw() if come_back else other.reload()
        world.run(3)
        assert left(mover, at=other) == about(58)
        assert shown(other) == about(27, give=1.5)


@either
@pytest.mark.parametrize("how", ["freeze", "kill"])
def test_a_silent_page_loses_after_the_allowance_and_agrees_when_it_is_back(world, who, how):
    mover, other = pair(world, who)
    world.run(3)
    mover.tab.freeze() if how == "freeze" else mover.tab.kill()
    world.run(56 + ALLOWANCE)
    assert not other.state.over
    world.run(2.5 if how == "kill" else 25)
    assert (other.state.on_time, other.state.winner) == (True, other.seat)
    mover.tab.thaw() if how == "freeze" else mover.reload()
    world.run(3)
    assert (outcomes(mover), outcomes(other), in_step(mover, other)) == (["lost"], ["won"], True)


@either
@pytest.mark.parametrize(("shift", "reloads"), [(-3600, False), (-3600, True), (3600, False)])
def test_a_change_of_date_changes_no_clock(world, who, shift, reloads):
    """A date that is put forward while the tab is closed cannot be told from an absence."""
    mover, other = pair(world, who)
    world.run(10)
    mover.storage.date_shift = other.storage.date_shift = shift
    if reloads:
        mover.reload()
    world.run(10)
    mover.act(Move, "3")
    assert (left(mover), shown(other)) == (about(40), about(60))


def test_a_name_is_heard_after_the_date_was_put_back_and_the_log_lost(world):
    host, guest = world.pair()
    for name in ("Bo", "Bob", "Bobby"):
        guest.session.rename(name)
        world.run(1)
    guest.storage.date_shift = -3600
    guest.storage.lose_logs()
    guest.reload()
    guest.session.rename("Robert")
    world.run(5)
    assert host.state.seats[1].name == "Robert"


def test_an_idle_table_sends_nothing_while_a_clock_runs(world):
    pair(world, clock=Clock(600, 0))
    world.run(5)
    sent = len(world.relay.sent)
    world.run(500)
    assert len(world.relay.sent) == sent


def test_a_spectator_who_comes_in_mid_turn_sees_the_right_time(world):
    mover, _ = pair(world, "guest")
    world.run(20)
    spectator = world.join(mover.invite)
    world.run(3)
    assert shown(mover, at=spectator) == about(shown(mover))


def test_a_third_who_was_away_for_a_while_accepts_a_true_timeout(world, party):
    ann, bea, cy = people = world.company("race", 3, clock=MINUTE)
    play(["walk"] * 5, *people)
    cy.tab.kill()
    bea.tab.kill()
    world.run(2 * RELOAD)
    bea.reload()
    world.run(60)
    assert (bea.state.clocks.fallen, fault_of(bea), in_step(ann, bea)) == ((2,), None, True)


def test_among_three_the_game_goes_on_without_one_whose_time_is_up(world):
    people = host, absent, third = world.company("dots-and-boxes", 3, clock=MINUTE)
    for move in ("a1b1", "b1c1", "c1d1", "d1e1"):
        play([move], *people)
        world.run(1)
    absent.tab.kill()
    world.run(61 + ALLOWANCE)
    assert third.state.clocks.fallen == (absent.seat,)
    assert (third.state.over, third.state.to_move) == (False, third.seat)
    play(["a2b2"], third)
    assert host.state.to_move == host.seat


@pytest.mark.parametrize("how", ["closed", "hidden", "frozen"])
def test_against_the_computer_a_game_that_is_put_aside_waits(world, how):
    person = Person(world, against_computer(world, "four-in-a-row", Terms(clock=MINUTE)))
    person.act(Choose, 0, True)
    person.act(Move, "1")
    world.run(10.3)
    go, come_back = {
        "closed": (person.tab.kill, person.reload),
        "hidden": (lambda: person.session.look(hidden=True), person.session.look),
        "frozen": (person.tab.freeze, person.tab.thaw),
    }[how]
    go()
    world.run(3600)
    come_back()
    person.act(Move, "7")
    world.run(1)
    assert person.state.clocks.left == (about(50_000, give=1000), 59_400)


@either
@pytest.mark.parametrize("moves", ["", "1"])
def test_a_first_move_has_a_minute_and_nobody_wins_by_it(world, who, moves):
    host, guest = world.create(terms=Terms(clock=Clock(600, 0))), world.join()
    host.act(Choose, 0, who == "host")
    play(moves, host, guest)
    world.run(58)
    assert not guest.state.over
    world.run(60)
    assert (guest.state.called_off, wins(host, guest), in_step(host, guest)) == (True, (0, 0), True)
    guest.act(Next)
    assert not host.state.over


def test_a_creator_who_never_chooses_does_not_hold_the_table(world):
    host, guest = world.create(terms=Terms(clock=MINUTE)), world.join()
    world.run(5)
    host.tab.kill()
    world.run(60 + ALLOWANCE)
    assert guest.state.called_off


@either
def test_a_take_back_returns_the_increment_but_not_the_time(world, who):
    mover, other = pair(world, who, Clock(60, 10))
    world.run(5)
    mover.act(Move, "3")
    assert left(mover) == about(64.6)
    mover.act(Ask)
    other.act(Answer, True)
    assert (left(mover), left(other), other.moves) == (about(54.6), 60, "12")


@either
@pytest.mark.parametrize("letters", ["kept", "lost"])
def test_one_who_returns_after_the_winner_has_gone_has_lost_too(world, who, letters):
    absent, other = pair(world, who, Clock(60, 2))
    world.run(3)
    absent.tab.kill()
    world.run(80)
    other.tab.kill()
    if letters == "lost":
        world.relay.lose_mailboxes()
    world.run(100)
    absent.reload()
    world.run(200)
    assert (outcomes(absent), outcomes(other)) == (["lost"], ["won"])
    other.reload()
    world.run(4)
    assert (wins(other, absent), in_step(other, absent)) == ((1, 0), True)


@either
def test_a_long_absence_costs_all_its_time(world, who):
    mover, other = pair(world, who, Clock(600, 0))
    mover.tab.kill()
    world.run(200)
    mover.reload()
    world.run(3)
    mover.act(Move, "3")
    assert left(mover, at=other) == about(397, give=LAG)


@either
def test_a_page_that_was_away_itself_claims_nothing_from_an_absent_player(world, who):
    mover, other = pair(world, who)
    other.tab.kill()
    world.relay.keeps_letters = False
    world.run(1)
    mover.act(Move, "3")
    mover.tab.kill()
    world.run(RELOAD)
    other.reload()
    world.run(600)
    assert not other.state.over


def test_honest_pages_that_cannot_hear_each_other_say_that_they_disagree(world):
    mover, other = pair(world)
    world.run(3)
    world.lose(lambda sent: True)
    mover.act(Move, "3")
    world.run(120)
    world.mend()
    world.run(6)
    assert Fault.CLOCK in {fault_of(mover), fault_of(other)} <= {Fault.CLOCK, Fault.DIFFERS}


@pytest.mark.parametrize("moves", [[], ["a1b1", "a2b2", "a3b3"]], ids=["first move", "later"])
def test_two_who_claim_the_same_timeout_at_once_agree(world, moves):
    gone, *others = people = world.company("dots-and-boxes", 3, clock=Clock(60, 0))
    play(moves, *people)
    world.relay.delays = lambda sent: [2]  # Longer than their watches differ.
    gone.tab.kill()
    world.run(100)
    assert [(each.state.clocks.fallen, each.table.dispute) for each in others] == [((0,), None)] * 2
    assert others[0].state.mark == others[1].state.mark
