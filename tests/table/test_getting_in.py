"""Names, links and knocks: who sits, who watches, and who waits at the door."""

import pytest

from parlor_client.links.invites import Invite
from parlor_client.table.log.entries import Admit, Choose, Move
from parlor_client.table.wire.messages import NOTHING, Status
from tests.table.modified import branch, insist_on, listen_in
from tests.table.results import in_step
from tests.table.world import Person, play


def shown_knocks(person):
    return person.table.door.shown_knocks(person.state, person.world.clock.now)


def test_a_name_seats_a_friend_with_no_further_step(world):
    host = world.create()
    host.act(Choose, 0, True)
    host.act(Move, "4")
    guest = world.join("DEN")
    assert (guest.seat, guest.moves, guest.invite, shown_knocks(host)) == (1, "4", host.invite, [])


def test_an_invite_link_admits_at_once(world):
    host, guest = world.pair("12")
    spectator = world.join(host.invite)
    world.run(2)
    assert spectator.moves == "12"
    for person in (host, guest):
        assert (person.table.reception.spectators, shown_knocks(person)) == (
            {spectator.member: "Guest"},
            [],
        )


def test_an_invite_leads_to_its_own_room_after_the_name_has_been_reused(world):
    host = world.create()
    world.run(2)
    host.tab.kill()
    world.relay.restart()
    squatter, friend = world.create(), world.join(host.invite)
    world.run(3)
    assert (friend.state.members, squatter.state.vacancy) == ([host.member, friend.member], 1)


@pytest.mark.parametrize("table", ["full", "played at", "played at, with a free seat"])
@pytest.mark.parametrize("way", ["name", "link with no key", "link with a false key"])
def test_anybody_else_only_knocks_and_learns_no_name_or_move(world, table, way):
    host, guest = world.pair("" if table == "full" else "12")
    if "free" in table:
        guest.session.leave()
        world.run(3)
    key = "0" * 32 if "false" in way else None
    visitor = Person(
        world, Invite("den") if way == "name" else host.invite._replace(key=key), name="Eve"
    )
    world.run(0.04)
    heard = listen_in(visitor)
    world.run(3)
    visitor.forge(Status(NOTHING, fetch=NOTHING, knock=True, name="Eve"), to=host.member)
    assert (visitor.state, visitor.table.door_answer) == (
        None,
        "knock" if "free" in table else "full",
    )
    assert heard
    assert not any(each.excerpt or each.name or each.room_nonce for each in heard)
    assert (host.table.reception.knocks, shown_knocks(host)) == (
        {visitor.member: "Eve"},
        [visitor.member],
    )


def test_what_a_visitor_is_told_does_not_let_them_guess_a_move(world):
    host, guest = world.pair("12")
    visitor, heads = world.join(), []
    for move in "34":
        play(move, host, guest)
        visitor.forge(Status(NOTHING, asks=True), to=host.member)
        heads.append(visitor.table.exchange.peers[host.member].status.head)
    assert heads[1] not in {heads[0].after(Move(1, move), 1, "") for move in "1234567"}


@pytest.mark.parametrize("seat", [0, 1])
def test_any_seat_can_allow_a_knock(world, seat):
    people = world.pair("12")
    visitor = world.join()
    world.run(2)
    people[seat].session.answer_knock(visitor.member, allowed=True)
    world.run(3)
    play("3", *people)
    assert in_step(visitor, *people)
    for person in people:
        assert (person.table.reception.knocks, [*person.table.reception.spectators]) == (
            {},
            [visitor.member],
        )


@pytest.mark.parametrize("seat", [0, 1])
def test_a_knock_leaves_the_other_seat_although_a_move_comes_at_once(world, seat):
    people = world.pair("12" + "3" * (1 - seat))
    allowing, moving = people[seat], people[1 - seat]
    visitor = world.join()
    world.run(2)
    allowing.session.answer_knock(visitor.member, allowed=True)
    world.run(0.1)
    moving.act(Move, "4")
    world.run(3)
    assert (moving.table.reception.knocks, in_step(visitor, *people)) == ({}, True)


def test_one_who_is_allowed_in_takes_a_free_seat(world):
    host, guest = world.pair("12")
    guest.session.leave()
    visitor = world.join()
    world.run(2)
    host.session.answer_knock(visitor.member, allowed=True)
    world.run(3)
    assert visitor.seat == 1


def test_one_who_is_declined_is_told_and_asks_nobody_again(world):
    host, guest = world.pair("12")
    visitor = world.join()
    world.run(2)
    host.session.answer_knock(visitor.member, allowed=False)
    world.run(120)
    assert (visitor.state, visitor.table.door_answer, shown_knocks(host)) == (None, "declined", [])
    assert guest.table.reception.spectators == {}


@pytest.mark.parametrize("ending", ["declined", "given up"])
def test_knocks_cannot_pester_a_table(world, ending):
    host, _ = world.pair("12")
    asked_at = []
    while world.clock.now < 300:
        visitor = world.join()
        world.run(2)
        assert [*host.table.reception.knocks] == [visitor.member]
        asked_at += [world.clock.now] * len(shown_knocks(host))
        if ending == "declined" and shown_knocks(host):
            host.session.answer_knock(visitor.member, allowed=False)
        visitor.tab.kill()
        world.run(5)
    assert asked_at == pytest.approx([4, 34, 94, 214], abs=25)


def test_knocks_are_put_one_at_a_time(world):
    host, _ = world.pair("12")
    visitors = [world.join().member for _ in range(3)]
    assert ([*host.table.reception.knocks], shown_knocks(host)) == (visitors, visitors[:1])


def scan(world, invite):
    world.touches = False
    scanner = world.join(invite)
    world.run(2)
    world.touches = True
    assert scanner.seat == 1
    return scanner


@pytest.mark.parametrize("creator", ["is there", "sleeps"])
@pytest.mark.parametrize("friend_comes", ["later", "at once"])
def test_a_mail_scanner_does_not_cost_the_friend_their_seat(world, creator, friend_comes):
    host = world.create()
    host.act(Choose, 0, True)
    host.act(Move, "4")
    world.run(2)
    if creator == "sleeps":
        host.tab.kill()
    scanner = scan(world, host.invite)
    if friend_comes == "later":
        scanner.tab.kill()
        world.run(3600)
    friend = world.join(host.invite)
    world.run(2)
    scanner.tab.kill()
    world.run(8)
    assert (friend.seat, friend.moves) == (1, "4")


@pytest.mark.parametrize("holder", ["stays", "reloads", "has touched the page"])
def test_but_a_person_keeps_their_seat(world, holder):
    host = world.create()
    first = scan(world, host.invite)
    second = world.join(host.invite)
    if holder == "has touched the page":
        first.session.touch()
        world.run()
    if holder != "stays":
        first.tab.kill()
        world.run(2)
    if holder == "reloads":
        first.reload()
    world.run(60)
    assert (host.state.members, second.seat) == ([host.member, first.member], None)


def test_a_newcomer_whose_seat_went_to_another_while_they_were_away_follows_the_table(world):
    host = world.create()
    host.act(Choose, 0, True)
    world.run(3)
    stale = host.table.log
    first = world.join(host.invite)
    play("4", host)
    first.tab.freeze()
    # The creator has given way to a branch with another newcomer, and signed in that too.
    other = Admit(0, 1, "12" * 16, "12" * 32, "Cy")
    insist_on(host, branch(host, stale, other, "5"))
    first.tab.thaw()
    world.run(5)
    assert (first.seat, first.moves, first.table.dispute) == (None, "5", None)
