"""What players see and hear of the clocks."""

import pytest

from parlor_client.games.queries import Clock
from parlor_client.storage.recent import recent_games
from parlor_client.ui.clocks import spell
from parlor_client.ui.offers import Do
from tests.ui.visitors import Visitor, company, play, strangers

BULLET = Clock(60, 2)


def faces(person):
    return [player.clock for player in person.screen.players.seats]


def clocked_friends(world):
    host = Visitor(world, clock=BULLET)
    host.click("Create room", "Yellow")
    guest = Visitor(world, "den")
    world.run(3)
    play("44", host, guest)
    return host, guest


@pytest.mark.parametrize(
    ("seconds", "face"),
    [
        (600, "10:00"),
        (59.99, "0:59"),
        (10, "0:10"),
        (9.99, "0:09.9"),
        (0.3, "0:00.3"),
        (0, "0:00.0"),
    ],
)
def test_a_clock_shows_tenths_when_low(seconds, face):
    assert spell(seconds) == face


def test_there_is_no_clock_unless_one_is_picked(world):
    person = Visitor(world)
    person.click("Create room")
    assert faces(person) == ["", ""]


def test_a_clock_runs_down_on_both_screens_warns_its_player_and_loses(world):
    host, guest = clocked_friends(world)
    heard = {host: [], guest: []}
    for person, news in heard.items():
        person.tell = news.append
    world.run(20)
    assert (faces(host), faces(guest)) == (["0:39", "1:00"], ["1:00", "0:39"])
    world.run(35)
    assert faces(host) == ["0:04.6", "1:00"]
    assert [player.low for player in host.screen.players.seats] == [True, False]
    spoken = [words for news in heard[host] for words in news.read_out]
    assert spoken == ["30 seconds left.", "10 seconds left."]
    assert [news.sound for news in heard[host] if news.sound] == ["low-time"]
    assert not any(news.read_out or news.sound for news in heard[guest])
    world.run(6)
    assert host.screen.board.turn == "You lose on time"
    assert (guest.screen.board.turn, guest.screen.players.score) == ("You win on time", "1 – 0")
    guest.click("Review")
    assert guest.screen.board.turn == "Yellow lost on time"


def test_a_guest_wins_on_time_though_the_host_never_comes_back(world):
    host, guest = clocked_friends(world)
    host.close()
    world.run(70)
    assert (guest.screen.board.turn, guest.screen.players.score) == ("You win on time", "1 – 0")
    assert guest.prompt.offers
    guest.click("Leave", "Leave for good")
    assert [row.facts for row in guest.screen.recent] == [("Won",)]


@pytest.mark.parametrize("way_in", ["Play the computer", "Play on this device"])
def test_a_clock_needs_no_relay(world, way_in):
    person = Visitor(world, clock=BULLET)
    person.click(way_in, "Yellow")
    play("4", person)
    world.run(1)
    if "device" in way_in:
        play("4", person)
    world.run(61)
    assert person.screen.board.turn in ("You lose on time", "Red wins on time")


def test_a_clock_stays_through_a_rebuilt_room_and_a_switch_of_game(world):
    host, guest = clocked_friends(world)
    world.relay.restart()
    world.run(3)
    host.click("Switch game", "Linkage")
    guest.click("Allow")
    world.run(3)
    assert (guest.screen.board.game.title, faces(guest)) == ("Linkage", ["1:00", "1:00"])


@pytest.mark.not_quick
def test_strangers_get_a_generous_clock_that_ends_a_stall(world):
    pair = strangers(world)
    play("44", *pair)
    world.run(100)
    assert faces(pair[1]) == ["10:00", "8:19"]
    world.run(501)
    assert pair[1].screen.board.turn == "You win on time"


def test_a_review_shows_the_clock_that_runs_behind_it(world):
    host, guest = clocked_friends(world)
    host.click("Resign", "Yes, resign")
    world.run(6)
    guest.click("Red")
    play("44", host, guest)
    guest.click("Review")
    world.run(20)
    assert guest.display.hidden_clock == "Your turn at the table: 0:39"
    guest.click("Close review")
    assert guest.display.hidden_clock == ""


def test_the_page_knows_when_a_reload_for_another_language_would_cost_time(world):
    host, guest = clocked_friends(world)
    assert all(each.screen.running_clock for each in (host, guest))
    assert Do.RELOAD in host.screen.tools & guest.screen.tools
    host.click("Resign", "Yes, resign")
    assert not host.screen.running_clock


def test_a_first_move_that_never_comes_leaves_a_way_on_without_that_player(world):
    host = Visitor(world, clock=BULLET)
    host.click("Create room", "Yellow")
    Visitor(world, "den")
    play("4", host)
    world.run(62)
    assert (host.screen.board.turn, host.labels) == (
        "Game called off",
        ["New game", "Free the seat"],
    )


def test_among_three_one_whose_first_move_never_comes_is_out_and_has_not_lost(world):
    ann, bea, cy = company(world, "dots-and-boxes", 3, clock=BULLET)
    world.run(62)
    assert ann.screen.board.role == "You play in the next game"
    assert "Your time has run out." in ann.told
    play(["a1b1", "b1c1"], bea, cy)
    bea.click("Resign", "Yes, resign")
    assert [each.screen.board.turn for each in (ann, bea, cy)] == ["Cy wins", "You lose", "You win"]
    kept = [[game.outcome for game in recent_games(each.device)] for each in (ann, bea, cy)]
    assert kept == [[], ["lost"], ["won"]]


def test_a_spectator_who_comes_in_the_middle_of_a_turn_sees_the_time_that_is_left(world):
    host, _ = clocked_friends(world)
    world.run(30)
    spectator = Visitor(world, host.invite)
    world.run(2)
    assert faces(spectator) == faces(host)


def test_a_seat_that_is_empty_or_out_of_the_game_shows_no_clock(world):
    ann, bea, cy = company(world, "dots-and-boxes", 3, clock=BULLET)
    play(["a1b1", "b1c1", "c1d1"], ann, bea, cy)
    cy.click("Leave", "Leave for good")
    assert [bool(face) for face in faces(ann)] == [True, True, False]
    Visitor(world, ann.invite)
    assert [bool(face) for face in faces(ann)] == [True, True, False]
