"""Honest pages on a network that loses, repeats and reorders what they say."""

import json

import pytest

from parlor_client.games import GAMES
from parlor_client.games.queries import Clock, terms_for
from parlor_client.table.log.entries import Answer, Ask, Choose, Move, Rename, Resign, Setup, Switch
from parlor_client.table.sync.exchange import REPEAT_SECONDS
from parlor_client.table.sync.notices import Notice
from parlor_client.table.wire.messages import Status, encode
from tests.table.results import in_step, outcomes, wins
from tests.table.world import play


def test_two_games_with_the_first_move_made_before_the_guest_comes(world):
    host = world.create()
    host.act(Choose, 1, True)
    host.act(Move, "1")
    guest = world.join()
    play("212121", host, guest)
    assert (guest.moves, guest.state.winner, guest.state.side_of(1)) == ("1212121", 0, 0)
    world.run(6)
    guest.act(Choose, 0, True)
    play("44", host, guest)
    assert host.state == guest.state
    assert (host.moves, wins(host, guest), host.state.order[0]) == ("44", (1, 0), 1)
    assert (outcomes(host), outcomes(guest)) == (["won"], ["lost"])


@pytest.mark.parametrize(
    ("entry", "reason"),
    [
        (Move(0, "4"), "not your turn"),
        (Move(1, "4"), "Not your seat"),
        (Resign(1), "Not your seat"),
        (Answer(0, True), "Nobody has asked"),
    ],
)
def test_an_entry_that_is_refused_changes_nothing_and_is_never_sent(world, entry, reason):
    host, _ = world.pair("1")
    world.run(3)
    before = host.table.log, dict(host.storage.items), len(world.relay.sent)
    with pytest.raises(ValueError, match=reason):
        host.session.act(entry)
    world.run()
    assert (host.table.log, host.storage.items, len(world.relay.sent)) == before


@pytest.mark.parametrize("seat", [0, 1])
def test_a_move_shows_at_once_and_is_repeated_until_it_arrives(world, seat):
    people = world.pair("1" * seat)
    world.lose(lambda sent: True)
    people[seat].act(Move, "2")
    world.run(5)
    assert (people[seat].moves[-1], people[seat].table.is_delivered) == ("2", False)
    world.mend()
    world.run(2 * REPEAT_SECONDS + 0.2)  # One to hear of the move, and one to fetch it.
    assert (in_step(*people), people[seat].table.is_delivered) == (True, True)


@pytest.mark.parametrize(
    ("moves", "hosts", "guests", "kept", "news"),
    [
        ("1", Ask(0), Move(1, "2"), [Move(1, "2")], [Notice.TOO_LATE]),
        ("12", Move(0, "3"), Resign(1), [Move(0, "3"), Resign(1)], []),
        ("1", Resign(0), Move(1, "2"), [Move(1, "2"), Resign(0)], []),
        ("12", Move(0, "3"), Ask(1), [Move(0, "3")], [Notice.TOO_LATE]),
        ("121212", Move(0, "1"), Resign(1), [Move(0, "1")], [Notice.TOO_LATE]),
        ("12", Resign(0), Resign(1), [Resign(0)], [Notice.TOO_LATE]),
    ],
)
def test_an_entry_that_loses_a_race_stands_only_if_it_means_the_same(
    world, moves, hosts, guests, kept, news
):
    host, guest = world.pair(moves)
    count = len(host.table.log.entries)
    host.session.act(hosts)
    guest.session.act(guests)
    world.run(3)
    assert [each.entry for each in guest.table.log.entries[count:]] == kept
    assert (host.news + guest.news, in_step(host, guest)) == (news, True)
    assert sorted(outcomes(host) + outcomes(guest)) == ["lost", "won"] * host.state.over


def test_a_new_name_that_crosses_a_move_is_kept(world):
    host, guest = world.pair("12")
    host.session.act(Move(0, "3"))
    guest.session.rename("Bea")
    world.run(3)
    assert (host.moves, host.table.log.entries[-1].entry) == ("123", Rename(1, "Bea"))


def test_a_move_made_while_a_take_back_is_granted_does_not_land_on_another_position(world):
    host, guest = world.pair("123")
    guest.act(Ask)
    host.session.act(Answer(0, True))
    guest.session.act(Move(1, "7"))
    world.run(3)
    assert (host.moves, host.news, in_step(host, guest)) == ("1237", [Notice.TOO_LATE], True)


def test_entries_that_overtake_each_other_are_put_in_order(world):
    host, guest = world.pair()
    delays = [0.2]
    world.relay.delays = lambda sent: [delays.pop() if delays else 0]
    host.session.act(Move(0, "4"))
    host.session.act(Ask(0))
    world.run(2)
    assert [each.entry for each in guest.table.log.entries[-2:]] == [Move(0, "4"), Ask(0)]


def test_a_move_that_arrives_again_later_counts_once(world):
    host, guest = world.pair("1")
    world.relay.delays = lambda sent: [0, 0, 2]
    play("22", host, guest)
    world.run(3)
    assert host.moves == guest.moves == "122"


def test_a_move_made_during_the_others_reload_needs_no_repeat_to_arrive(world):
    host, guest = world.pair("1")
    host.reload()
    guest.act(Move, "2")
    assert host.moves == "12"


def test_a_field_from_a_later_release_is_ignored(world):
    host, guest = world.pair()
    status = json.loads(encode(Status(host.state.mark, says="nice"))) | {"wave": 1}
    guest.forge(json.dumps(status).encode())
    assert (len(host.news), in_step(host, guest)) == (1, True)


def test_a_settled_table_sends_nothing(world):
    world.pair("44")
    world.run(3)
    before = len(world.relay.sent)
    world.run(600)
    assert len(world.relay.sent) == before


def test_nothing_is_repeated_to_one_who_is_away(world):
    host, guest = world.pair()
    guest.tab.kill()
    host.act(Move, "4")
    before = len(world.relay.sent)
    world.run(60)
    assert len(world.relay.sent) == before


@pytest.mark.parametrize("seat", [0, 1])
def test_a_resignation_survives_a_reload_and_a_lost_relay(world, seat):
    people = world.pair("44")
    world.relay.restart()
    people[seat].session.act(Resign(seat))
    people[seat].reload()
    world.run(3)
    assert [person.state.winner for person in people] == [1 - seat] * 2


@pytest.mark.parametrize(
    ("asker", "agreed", "left"), [(0, True, "12"), (1, True, "1"), (1, False, "123")]
)
def test_a_take_back_needs_consent_and_survives_reloads(world, asker, agreed, left):
    people = world.pair("123")
    people[asker].session.act(Ask(asker))
    world.relay.restart()
    for person in people:
        person.reload()
    world.run(3)
    assert [(person.moves, person.state.asking) for person in people] == [("123", asker)] * 2
    people[1 - asker].act(Answer, agreed)
    assert [(person.moves, person.state.asking) for person in people] == [(left, None)] * 2


def setup_of(slug, seats=2, clock=None, **options):
    return Setup(slug, terms_for(GAMES[slug], seats, **options)._replace(clock=clock))


def test_switching_game_needs_everybody_and_keeps_the_room_and_its_terms(world):
    host, guest = world.pair("1212121")
    invite, spectator = host.invite, world.join(host.invite)
    setup = setup_of("dots-and-boxes", 4, Clock(60, 2), size="3")
    host.act(Switch, setup)
    world.run(20)
    assert (guest.state.wish, wins(guest, host)) == (setup, (0, 1))
    guest.act(Switch, setup)
    assert (host.state.opening.setup, wins(host, guest), host.invite) == (setup, (0, 0), invite)
    newcomer = world.join(invite)
    assert (newcomer.seat, host.state.vacancy) == (2, 3)
    assert in_step(host, guest, spectator, newcomer)


@pytest.mark.parametrize(
    ("other", "game"), [("linkage", "linkage"), ("liars-dice", "four-in-a-row")]
)
def test_two_wishes_at_once_come_to_rest(world, other, game):
    host, guest = world.pair("12")
    host.session.act(Switch(0, setup_of("linkage")))
    guest.session.act(Switch(1, setup_of(other)))
    world.run(3)
    assert (host.state.game.slug, in_step(host, guest)) == (game, True)
