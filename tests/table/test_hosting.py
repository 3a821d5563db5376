"""A room outlives whoever hosts it, and nobody has to press anything."""

import pytest

from parlor_client.games import GAMES
from parlor_client.games.queries import Clock, terms_for
from parlor_client.table.log.entries import Move, Resign
from parlor_client.table.sync.hosting import RESULT_SECONDS
from tests.table.modified import fault
from tests.table.results import in_step, outcomes, wins
from tests.table.world import play

WAYS_TO_GO = {
    "closes": (lambda person: person.tab.kill(), 3),
    "hides": (lambda person: (person.session.look(hidden=True), person.tab.freeze()), 3),
    "freezes": (lambda person: person.tab.freeze(), 15),
    "loses its network": (lambda person: person.tab.wire.go_silent(), 15),
    "does no job": (lambda person: setattr(person.session._computer, "consider", id), 15),
}


@pytest.mark.parametrize("way", WAYS_TO_GO)
def test_the_next_seat_plays_the_computer_in_time(world, way):
    host = world.create("dots-and-boxes", terms=terms_for(GAMES["dots-and-boxes"], 3))
    guest = world.join()
    host.session.seat_computers("easy")
    host.act(Move, "a1b1")
    world.run(3)
    assert (host.table.plays_computer, guest.table.plays_computer) == (True, False)
    go, seconds = WAYS_TO_GO[way]
    go(host)
    guest.session.act(Move(1, "d4d5"))
    world.run(seconds)
    assert (guest.state.last_mover, guest.state.duties.keys()) == (2, {0})


def test_the_next_game_begins_when_the_host_hides_its_tab_and_sleeps(world):
    host, guest = world.pair("1212121")
    WAYS_TO_GO["hides"][0](host)
    world.run(RESULT_SECONDS + 1)
    assert guest.state.opening.games_played == 1


def test_the_result_stays_up_until_all_have_seen_it(world):
    host, guest = world.pair("121212")
    guest.tab.kill()
    host.act(Move, "1")
    world.run(60)
    guest.reload()
    world.run(RESULT_SECONDS - 1)
    assert guest.state.over
    world.run(2)
    assert (guest.state.opening.games_played, wins(host, guest)) == (1, (1, 0))


def test_everybody_finds_the_same_room_after_the_hosts_tab_has_closed(world):
    ann, bea, cy = world.company("dots-and-boxes", 3)
    spectator, invite = world.join(ann.invite), ann.invite
    play(["a1b1"], ann)
    ann.tab.kill()
    play(["b1c1", "c1d1"], bea, cy)
    newcomer = world.join(invite)
    cy.reload()
    world.run(60)
    ann.reload()
    world.run(1)
    play(["d1e1"], ann)
    assert in_step(ann, bea, cy, spectator, newcomer)
    assert (len(ann.state.moves), wins(ann, bea, cy), bea.invite) == (4, (0, 0, 0), invite)
    assert [room.name for room in world.relay.rooms.values()] == ["den"]


def test_an_absent_host_keeps_their_seat_and_their_dice(world):
    ann, bea, cy = world.company("liars-dice", 3)
    ann.act(Move, "1x2")
    hand = ann.view.moves[0]
    ann.tab.kill()
    play(["1x3", "1x4"], bea, cy)
    world.run(3600)
    ann.reload()
    world.run(1)
    assert (ann.seat, ann.view.moves[0], ann.state.to_move) == (0, hand, 0)
    assert hand.isdigit()


def test_nobody_is_accused_when_the_host_resigns_on_a_clock_and_goes(world):
    people = ann, bea, *_ = world.company("dots-and-boxes", 4, clock=Clock(60, 2))
    play(["a1b1", "b1c1", "c1d1", "d1e1"], *people)
    faults = set()
    world.on_change = lambda: faults.update(map(fault, people))
    ann.session.act(Resign(0))
    world.run(0.03)
    ann.tab.kill()
    play(["a5b5", "b5c5", "c5d5"], *people[1:])
    world.run(20)
    assert (faults, bea.state.in_play, in_step(*people[1:])) == ({None}, (1, 2, 3), True)


@pytest.mark.parametrize("moves", ["", "12"])
def test_a_host_who_stalls_does_not_hold_the_table(world, moves):
    host, guest = world.pair(moves)
    world.run(60)
    assert guest.state.awaiting.keys() == {0}
    guest.session.remove(host.member)
    world.run()
    newcomer = world.join(guest.invite)
    assert (host.seat, newcomer.seat, newcomer.moves, wins(guest)) == (None, 0, "", (0,))
    assert "won" not in outcomes(guest)


def test_one_who_finds_the_only_seat_frozen_waits_and_then_plays(world):
    host = world.create()
    host.tab.freeze()
    guest = world.join()
    world.run(120)
    assert (guest.session.online, guest.state) == (True, None)
    host.tab.thaw()
    world.run(2)
    assert guest.seat == 1


@pytest.mark.parametrize("letters", ["kept", "lost"])
def test_after_a_restart_with_the_host_away_the_invite_leads_to_the_same_room(world, letters):
    host = world.create()
    world.run(2)
    host.tab.kill()
    world.relay.restart()
    if letters == "lost":
        world.relay.lose_mailboxes()
    guest = world.join(host.invite)
    world.run(30)
    host.reload()
    world.run(5)
    assert (guest.seat, in_step(host, guest), len(world.relay.rooms)) == (1, True, 1)


def test_the_next_game_does_not_wait_for_a_frozen_page_that_has_seen_the_result(world):
    host, guest = world.pair("12")
    host.tab.kill()
    guest.act(Resign)
    guest.tab.freeze()
    host.reload()
    world.run(10)
    assert guest.member in host.table.health.present
    assert host.state.opening.games_played == 1


def test_the_next_game_begins_once_a_host_is_sure_that_its_link_was_not_used(world):
    host, guest = world.pair("12")
    host.hand_over_link()
    guest.act(Resign)
    for person in host, guest:
        person.tab.kill()
    world.run(20)
    host.reload()
    world.run(10)
    assert (host.table.may_have_moved, host.state.over) == (True, True)
    world.run(60)
    assert (host.table.may_have_moved, host.state.over) == (False, False)
