import pytest

from parlor_client.play.greeting import room_label
from parlor_client.play.quick_match import ANSWER_SECONDS, QuickMatch
from parlor_client.storage.saves import Saves


@pytest.fixture
def queue(world):
    def start(game="linkage", seconds=0.3):
        tab = world.tab()
        match = QuickMatch(tab, game, lambda: None)
        match.tab = tab
        world.run(seconds)
        return match

    return start


def together(one, other):
    return one.matched and other.matched and one.session.table.state == other.session.table.state


def test_two_who_want_the_same_game_are_paired_without_names(world, queue):
    first, other_game, second = queue(), queue("four-in-a-row"), queue()
    world.run(60)
    assert together(first, second)
    assert not other_game.matched
    assert [occupant.name for occupant in first.session.table.state.seats] == ["", ""]


def test_waiting_alone_keeps_one_place_and_is_no_unfinished_game(world, queue):
    match = queue()
    session = match.session
    world.run(600)
    assert match.session is session
    assert not any(ticket.holds_seat for ticket in Saves(match.tab.storage).tickets())


@pytest.mark.parametrize("sleeper", [0, 1], ids=["host", "guest"])
def test_a_partner_who_does_not_answer_is_given_up_after_five_seconds(world, queue, sleeper):
    pair = [queue(), queue(seconds=0.015)]
    pair[sleeper].tab.freeze()
    awake = pair[1 - sleeper]
    link = awake.link
    world.run(ANSWER_SECONDS - 0.5)
    assert (awake.link, awake.matched) == (link, False)
    world.run(1)
    assert together(awake, queue())
    assert len(Saves(awake.tab.storage).tickets()) == 1


def test_cancelling_leaves_nothing_behind(world, queue):
    match = queue()
    match.cancel()
    world.run(60)
    assert (world.relay.rooms, world.relay.wires, match.tab.storage.items) == ({}, [], {})


def test_if_the_host_cancels_at_the_last_moment_the_guest_queues_again_at_once(world, queue):
    host, guest = queue(), queue(seconds=0.025)
    host.cancel()
    world.run()
    assert together(guest, queue())


@pytest.mark.parametrize("blow", ["restart", "flush"])
def test_a_place_in_the_queue_that_a_server_forgot_is_taken_again(world, queue, blow):
    match = queue()
    getattr(world.relay, blow)()
    world.run(1)
    assert together(match, queue())


def test_a_socket_that_dies_between_hello_and_welcome_does_not_leave_us_in_no_queue(world, queue):
    match = queue(seconds=0.025)
    match.tab.wire.silent = True
    world.relay.dismiss(match.tab.wire)
    world.run(7)
    assert together(match, queue())


def test_a_matched_room_is_rebuilt_outside_the_queue(world, queue):
    host, guest = queue(), queue()
    guest.tab.freeze()
    world.relay.restart()
    world.run(10)
    assert not queue().matched
    guest.tab.thaw()
    world.run(1)
    assert together(host, guest)
    assert len(host.session.table.health.present) == len(guest.session.table.health.present) == 2


def test_games_whose_long_slugs_begin_alike_are_not_matched():
    labels = {room_label("rock-paper-scissors" + rest) for rest in ("", "-lizard", "-lizard-spock")}
    assert (len(labels), max(map(len, labels))) == (3, 32)
