"""Moving a seat to another device, with a link that works once."""

import pytest

from parlor_client.games import GAMES
from parlor_client.games.queries import terms_for
from parlor_client.links.hand_over import seat_in
from parlor_client.play.hand_over import withdraw_seat
from parlor_client.table.log.entries import Choose, Move, Resign, Setup, Switch
from tests.table.modified import fault, hijack, tell
from tests.table.results import in_step, outcomes, wins
from tests.table.world import play

either_seat = pytest.mark.parametrize("seat", [0, 1])


def hand_over(person):
    new = person.world.open_link(person.hand_over_link())
    person.world.run(3)
    return new


@either_seat
def test_the_seat_moves_with_its_score_and_the_old_device_says_so(world, seat):
    people = world.pair("12")
    old, other = people[seat], people[1 - seat]
    other.act(Resign)
    new = hand_over(old)
    assert (new.seat, wins(new, other), in_step(new, other)) == (seat, (1, 0), True)
    assert (old.table.intake.has_moved, old.session.ended, old.saved_ticket) == (True, True, None)


def test_the_seat_moves_with_its_dice(world):
    ann, _ = world.company("liars-dice", 2)
    hand = ann.view.moves[0]
    assert hand_over(ann).view.moves[0] == hand


def test_a_link_holds_neither_the_key_that_signs_nor_the_relays_secret(world):
    host, _ = world.pair("12")
    ticket, own = seat_in(host.hand_over_link())[0], host.session.ticket
    assert {ticket.private_key, ticket.secret, ticket.heir_key}.isdisjoint(
        {own.private_key, own.secret}
    )


@pytest.mark.parametrize("others", ["are there", "sleep"])
def test_a_link_works_once(world, others):
    host, guest = world.pair("12")
    link = host.hand_over_link()
    first = world.open_link(link)
    world.run(3)
    for person in (first, guest) if others == "sleep" else ():
        person.tab.kill()
    second = world.open_link(link)
    world.run(5)
    assert second.seat is None
    for person in (first, guest):
        person.reload()
    world.run(3)
    play("3", first, guest)
    assert (first.seat, second.seat, guest.moves) == (0, None, "123")


def test_of_two_devices_that_open_it_at_once_one_gets_the_seat(world):
    host, guest = world.pair("12")
    link = host.hand_over_link()
    world.lose(lambda sent: True)
    devices = [world.open_link(link) for _ in range(2)]
    world.run(3)
    world.mend()
    world.run(5)
    (winner,) = (device for device in devices if device.seat == 0)
    assert in_step(winner, guest)


@pytest.mark.parametrize("others", ["are there", "sleep"])
def test_a_link_can_be_withdrawn(world, others):
    host, guest = world.pair("12")
    link, seeds = host.hand_over_link(), host.session.ticket.seeds
    world.run(2)
    withdraw_seat(host.session)
    world.run(2)
    for person in (host, guest) if others == "sleep" else ():
        person.tab.kill()
    thief = world.open_link(link)
    world.run(5)
    assert thief.seat is None
    assert host.session.ticket.seeds[0] not in seeds
    for person in (host, guest):
        person.reload()
    world.run(3)
    play("3", host, guest)
    assert guest.moves == "123"


def test_the_old_devices_key_signs_nothing_any_more(world):
    old, guest = world.pair("12")
    link = old.hand_over_link()
    world.run()
    hijack(old)
    new = world.open_link(link)
    world.run(3)
    tell(old, Move(0, "3"), after=guest.table.log)
    tell(old, Resign(0))
    world.run(4)
    assert (guest.moves, guest.state.over, in_step(new, guest)) == ("12", False, True)


@either_seat
def test_an_old_device_that_is_reloaded_after_a_switch_splits_nothing(world, seat):
    people = world.pair("12")
    old, other = people[seat], people[1 - seat]
    link = old.hand_over_link()
    world.run()
    old.tab.kill()
    new = world.open_link(link)
    world.run(3)
    for person in (new, other):
        person.act(Switch, Setup("linkage", terms_for(GAMES["linkage"])))
    old.reload()
    world.run(5)
    assert (old.table.intake.has_moved, fault(old), in_step(new, other)) == (True, None, True)
    assert len(world.relay.rooms) == 1


def test_an_old_device_takes_no_move_on_a_stale_board_and_revives_no_room(world):
    old, guest = world.pair("12")
    link = old.hand_over_link()
    world.run()
    old.tab.kill()
    new = world.open_link(link)
    world.run(3)
    play("34", new, guest)
    for person in (new, guest):
        person.session.leave()
        world.run(3)
    world.run(60)
    world.relay.restart()
    world.relay.lose_mailboxes()
    old.reload()
    world.run(5)
    with pytest.raises(ValueError, match="may have moved"):
        old.act(Move, "7")
    assert (world.relay.rooms, outcomes(old)) == ({}, [])


def test_showing_the_link_does_not_keep_a_room_open_that_is_left(world):
    host = world.create()
    host.hand_over_link()
    host.session.close()
    world.run(60)
    host.reload()
    host.session.leave()
    world.run(5)
    assert world.create().session.online


def test_a_seat_moves_while_the_opponent_sleeps(world):
    old, guest = world.pair("12")
    guest.tab.kill()
    new = hand_over(old)
    new.act(Move, "3")
    world.run(2)
    new.tab.kill()
    guest.reload()
    world.run(3)
    assert (guest.moves, guest.state.members[0]) == ("123", new.member)


def test_a_new_device_waits_until_the_old_one_knows_of_it(world):
    old, guest = world.pair("12")
    link = old.hand_over_link()
    world.run()
    new = world.open_link(link, wait=0)
    world.lose(lambda sent: sent.receiver == old.member and new.seat is not None)
    world.run(0.7)
    with pytest.raises(ValueError, match="not back yet"):
        new.act(Move, "3")
    world.mend()
    world.run(0.8)
    play("3", new)
    assert guest.moves == "123"


def test_two_seats_that_follow_different_devices_come_together(world):
    old, bea, cy = world.company("dots-and-boxes", 3)
    link = old.hand_over_link()
    world.run()
    side = {old.member, bea.member}
    world.lose(lambda sent: (sent.sender in side) != (sent.receiver in side))
    new = world.open_link(link, wait=3)
    play(["a1b1", "b1c1"], old, bea)
    assert (new.seat, cy.state.members[0], cy.moves) == (0, new.member, "")
    world.mend()
    world.run(6)
    assert (new.seat, cy.moves, in_step(new, bea, cy)) == (0, "a1b1b1c1", True)


@pytest.mark.parametrize("plays_on", [True, False])
def test_the_old_device_keeps_its_resignation_only_if_that_stands(world, plays_on):
    old = world.create()
    old.session.seat_computers("easy")
    old.act(Choose, 0, True)
    old.act(Move, "4")
    world.run(2)
    link = old.hand_over_link()
    old.session.act(Resign(old.seat))
    assert outcomes(old) == ["lost"]
    if plays_on:
        old.tab.freeze()
        world.run()
        world.relay.lose_mailboxes()
    new = world.open_link(link, wait=4 if plays_on else 1)
    if plays_on:
        new.act(Move, "4")
        old.tab.thaw()
    world.run(3)
    assert (new.state.over, old.session.ended) == (not plays_on, True)
    assert outcomes(old) == ([] if plays_on else ["lost"])


def test_a_spectator_keeps_what_was_played_after_the_old_device_gave_its_seat_up(world):
    old, guest = world.pair("12")
    spectator, link = world.join(old.invite), old.hand_over_link()
    world.run()
    hijack(old)
    new = world.open_link(link)
    world.run(3)
    play("34", new, guest)
    for person in (new, guest):
        person.tab.kill()
    world.run()
    tell(old, Move(0, "7"))
    world.run(3)
    assert spectator.moves == "1234"


def test_a_link_that_is_cut_short_says_so(world):
    link = world.pair("12")[0].hand_over_link()
    assert seat_in(link.lower())[0] == seat_in(link)[0]
    for length in range(len("seat/"), len(link)):
        with pytest.raises(ValueError, match="incomplete"):
            seat_in(link[:length])
