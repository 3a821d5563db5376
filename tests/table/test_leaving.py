"""Leaving for good, and what becomes of the seat, the room and the score."""

import pytest

from parlor_client.games import GAMES
from parlor_client.games.queries import terms_for
from parlor_client.table.log.entries import Choose, Move, Resign
from parlor_client.table.sync.notices import Notice
from parlor_protocol.closes import Close
from tests.table.results import in_step, outcomes, wins
from tests.table.world import play


@pytest.mark.parametrize("seat", [0, 1])
def test_one_who_leaves_resigns_and_the_room_stays_with_the_other(world, seat):
    people = world.pair("12")
    leaver, other = people[seat], people[1 - seat]
    leaver.session.leave()
    world.run(3)
    assert (wins(other, leaver), outcomes(other), other.session.online) == ((1, 0), ["won"], True)
    assert (leaver.saved_ticket, leaver.storage.named("log")) == (None, [])
    (room,) = world.relay.rooms.values()
    assert leaver.member not in room.reserved


def test_a_room_that_all_have_left_frees_its_name(world):
    for person in world.pair("12"):
        person.session.leave()
        world.run(3)
    assert world.create().session.online


def test_one_who_leaves_while_their_link_is_down_frees_the_seat(world):
    host, guest = world.pair("12")
    guest.tab.wire.drop()
    world.run(0.05)
    assert not guest.session.online
    guest.session.leave()
    world.run(3)
    assert host.state.vacancy == 1


def test_an_older_tab_does_not_take_a_seat_that_was_given_up(world):
    _, guest = world.pair("12")
    guest.tab.wire.go_silent()
    older = guest.duplicate()
    world.run()
    guest.session.leave()
    world.run(20)
    assert (older.close_code, guest.saved_ticket) == (Close.REPLACED, None)


@pytest.mark.parametrize("by_link", [False, True])
def test_the_invitation_outlives_a_creator_who_leaves_before_the_start(world, by_link):
    host = world.create("dots-and-boxes", terms=terms_for(GAMES["dots-and-boxes"], 3))
    guest, invite = world.join(), host.invite
    host.session.leave()
    world.run(3)
    newcomers = [world.join(invite if by_link else "den") for _ in range(2)]
    world.run(2)
    play(["a1b1"], guest, *newcomers)
    assert (guest.state.vacancy, guest.moves, in_step(guest, *newcomers)) == (None, "a1b1", True)


def test_the_computer_plays_on_when_the_one_who_seated_it_leaves(world):
    host = world.create("dots-and-boxes", terms=terms_for(GAMES["dots-and-boxes"], 3))
    guest = world.join()
    host.session.seat_computers("easy")
    host.act(Move, "a1b1")
    host.session.leave()
    world.run(1)
    guest.act(Move, "d4d5")
    world.run(3)
    assert (guest.state.in_play, guest.state.last_mover, guest.state.over) == ((1, 2), 2, False)


def test_a_newcomer_is_not_handed_the_last_players_defeat(world):
    host, guest = world.pair("12")
    guest.act(Resign)
    guest.session.leave()
    world.run()
    newcomer = world.join(host.invite)
    assert (newcomer.seat, newcomer.state.outcome(newcomer.member)) == (1, None)
    world.run(7)
    assert (newcomer.state.over, wins(host, newcomer), outcomes(newcomer)) == (False, (1, 0), [])


def test_a_newcomer_wipes_nobodys_score_and_inherits_no_boxes(world):
    ann, bea, cy = world.company("dots-and-boxes", 3)
    play(["a1b1", "a1a2", "b1b2"], ann, bea, cy)
    ann.act(Resign)
    cy.act(Resign)
    world.run(6)
    play(["a1b1", "a1a2", "b1b2", "a2b2"], ann, bea, cy)
    bea.session.leave()
    world.run()
    dan = world.join(ann.invite)
    assert (dan.seat, dan.state.player_of(1), wins(bea, dan, at=dan)) == (1, None, (1, 0))
    ann.act(Resign)
    world.run(6)
    assert (outcomes(dan), wins(ann, bea, cy, dan)) == ([], (0, 1, 1, 0))
    assert dan.state.player_of(1) is not None


def test_one_whose_seat_was_freed_is_told_on_return_and_watches(world):
    host, guest = world.pair("1")
    guest.tab.wire.go_silent()
    guest.session.act(Move(1, "2"))
    guest.tab.kill()
    host.session.remove(guest.member)
    newcomer = world.join(host.invite)
    world.run(3)
    play("7", host, newcomer)
    guest.reload()
    world.run(3)
    assert (guest.seat, guest.moves) == (None, "17")
    assert guest.news == [Notice.TAKEN_BACK, Notice.SEAT_LOST]
    assert not guest.saved_ticket.holds_seat


def test_one_who_has_lost_their_log_too_is_told_that_the_seat_is_gone(world):
    host, guest = world.pair("12")
    guest.tab.kill()
    host.session.remove(guest.member)
    host.session.seat_computers("easy")
    guest.storage.lose_logs()
    guest.reload()
    world.run(3)
    assert (guest.seat, guest.news) == (None, [Notice.SEAT_LOST])


@pytest.mark.not_quick
def test_many_visitors_can_sit_and_leave(world):
    host = world.create()
    host.act(Choose, 0, True)
    for _ in range(30):
        visitor = world.join()
        assert visitor.seat == 1
        visitor.session.leave()
        world.run(1)
