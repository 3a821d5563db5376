"""Spectators, reactions and the computer."""

import pytest

from parlor_client.table.log.entries import Ask, Choose, Move, Resign
from parlor_client.table.log.occupants import COMPUTERS
from parlor_client.table.sync.notices import Reaction
from parlor_client.table.wire.messages import Status, encode
from tests.table.results import in_step, wins
from tests.table.world import Person, against_computer


def test_a_spectator_watches_from_the_current_position_through_the_next_games(world):
    host, guest = world.pair("1212")
    spectator = world.join(host.invite)
    world.run(1)
    assert (spectator.seat, spectator.moves, len(guest.table.health.present)) == (None, "1212", 3)
    with pytest.raises(ValueError, match="no seat"):
        spectator.session.act(Move(0, "4"))
    for starter in (guest, host, guest):
        guest.act(Resign)
        world.run(6)
        starter.act(Choose, 0, True)
    assert spectator.state == host.state
    assert spectator.storage.named("log") == []


def test_a_spectator_who_never_catches_up_does_not_hold_the_next_game_back(world):
    host, guest = world.pair()
    spectator = world.join(host.invite)
    spectator.tab.freeze()
    guest.act(Resign)
    world.run(5)
    assert (host.state.opening.games_played, wins(host, guest)) == (1, (1, 0))


def test_a_spectators_flood_costs_the_screen_one_redraw(world):
    host, _ = world.pair()
    spectator = world.join(host.invite)
    world.run(2)
    changes = []
    host.session.on_change = lambda: changes.append(None)
    for payload in (b"junk", encode(Status(host.state.mark, asks=True))) * 10:
        frame = spectator.table.exchange.channel.to_one(host.member, payload)
        host.session.link.listener.message(spectator.member, frame)
    assert len(changes) == 1  # For the first question, which is answered at once.


def test_of_two_spectators_one_gets_the_free_seat(world):
    host, guest = world.pair("1")
    rivals = world.join(host.invite), world.join(host.invite)
    world.run(1)
    guest.session.leave()
    world.run(2)
    assert [rival.seat for rival in rivals] == [None, None]
    for rival in rivals:
        rival.session.take_seat()
    world.run(2)
    assert {rival.seat for rival in rivals} == {1, None}
    assert in_step(host, *rivals)


def test_a_reaction_reaches_everybody_once_and_at_most_one_a_second(world):
    host, guest = world.pair()
    spectator = world.join(host.invite)
    world.run(1)
    for person in (guest, guest, host, spectator):
        person.session.react("nice")
        world.run(0.1)
    for person in (host, guest, spectator):
        assert person.news == [Reaction(1, "nice"), Reaction(0, "nice")]


def test_a_reaction_is_one_of_the_list_and_only_from_a_seat(world):
    host, guest = world.pair()
    spectator = world.join(host.invite)
    spectator.forge(Status(host.state.mark, says="nice"), to=host.member)
    guest.forge(Status(host.state.mark, says="free text"))
    guest.forge(Status(host.state.mark, says="oops"))
    assert host.news == [Reaction(1, "oops")]


@pytest.mark.parametrize("game", ["four-in-a-row", "linkage"])
def test_the_computer_plays_whole_games_with_no_relay_and_through_a_reload(world, game):
    person = Person(world, against_computer(world, game))
    person.act(Choose, 0, True)
    while not person.state.over:
        if person.state.to_move == 0:
            person.act(Move, world.random.choice(person.state.position.moves()))
            person.reload()
        world.run(1)
    world.run(7)
    assert (person.state.opening.games_played, len(person.state.moves)) == (1, 1)
    assert (world.relay.wires, person.news) == ([], [])


def test_the_computer_grants_a_take_back_and_drops_the_move_it_had_in_mind(world):
    person = Person(world, against_computer(world, "four-in-a-row"))
    person.act(Choose, 0, True)
    person.act(Move, "4")
    person.act(Ask)
    world.run(3)
    assert (person.moves, person.state.to_move) == ("", 0)


@pytest.mark.parametrize("seat", [0, 1])
def test_the_computer_finishes_an_absent_players_game_for_no_score(world, seat):
    people = world.pair("123"[: 2 + seat])
    absent, other, spectator = people[seat], people[1 - seat], world.join(people[0].invite)
    absent.tab.kill()
    world.run()
    other.session.remove(absent.member)
    other.session.seat_computers("easy")
    world.run(2)
    assert (spectator.state.seat_of(COMPUTERS[0]), len(spectator.moves)) == (seat, 3 + seat)
    other.act(Resign)
    assert other.state.score(COMPUTERS[0]).wins == 0
    other.session.remove(COMPUTERS[0])
    world.run()
    spectator.session.take_seat()
    world.run(2)
    assert spectator.seat == seat
