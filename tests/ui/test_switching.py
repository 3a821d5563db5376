"""Another game in the same room."""

import pytest

from parlor_client.ui.offers import Do
from tests.ui.visitors import Visitor, company, friends, play

ENDS = "That ends this game, and starts a new score."
either = pytest.mark.parametrize("seat", [0, 1], ids=["host", "guest"])


def play_linkage(host, guest):
    host.click("More")
    play(["Ra1b1", "Yc4c5"], host, guest)
    for visitor in (host, guest):
        assert (visitor.moves, visitor.text) == ("Ra1b1Yc4c5", "")
        assert visitor.invite.endswith("/den")


@either
def test_one_proposes_the_other_allows_and_spectators_come_along(world, seat):
    people = host, guest = friends(world, "12")
    guest.do(Do.RENAME, "Ben")
    spectator = Visitor(world, host.invite)
    people[seat].click("Switch game", "Linkage")
    assert people[1 - seat].display.awaited
    people[1 - seat].click("Allow")
    world.run(3)
    play_linkage(host, guest)
    assert (spectator.moves, spectator.names) == ("Ra1b1Yc4c5", ["Ann", "Ben"])
    assert guest.told[-1] == "The game is now Linkage."
    guest.click("Leave", "Keep it for later")
    assert [row.facts for row in guest.screen.recent] == [("Not finished",)]
    assert len(guest.screen.unfinished) == 1


@either
def test_a_proposal_can_be_declined_made_again_and_taken_back(world, seat):
    people = friends(world, "12")
    proposer, other = people[seat], people[1 - seat]
    proposer.click("Switch game", "Linkage")
    other.click("Decline")
    assert (proposer.told[-1], proposer.text) == ("The game stays as it is.", "")
    proposer.click("Switch game", "Linkage")
    assert other.text == f"{other.names[1]} would like to switch to Linkage. {ENDS}"
    proposer.click("Never mind")
    assert (other.text, other.moves) == ("", "12")


@pytest.mark.parametrize("way_back", ["same tab", "link"])
def test_a_guest_who_is_away_when_the_host_allows_finds_the_new_game(world, way_back):
    host, guest = friends(world, "12")
    guest.click("Switch game", "Linkage")
    guest.close()
    host.click("Allow")
    world.run(5)
    assert Visitor(world, host.invite).screen.board.game.slug == "linkage"
    if way_back == "link":
        guest = Visitor(world, "den", guest.device)
        guest.click("Continue")
    else:
        guest.open()
    world.run(1)
    play_linkage(host, guest)


@pytest.mark.parametrize("blow", ["host", "guest", "relay"])
@pytest.mark.parametrize("after", [0, 0.015, 0.025, 0.035, 0.05, 0.25])
def test_a_switch_survives_a_reload_or_a_lost_relay_at_any_moment(world, blow, after):
    host, guest = friends(world, "12")
    guest.click("Switch game", "Linkage")
    host.app.do(Do.AGREE_TO_WISH)
    world.run(after)
    {"host": host.open, "guest": guest.open, "relay": world.relay.restart}[blow]()
    world.run(8)
    play_linkage(host, guest)


@pytest.mark.parametrize("after", [0, 0.005, 0.015, 0.2])
def test_taking_a_proposal_back_as_it_is_allowed_leaves_both_at_one_game(world, after):
    host, guest = friends(world, "12")
    guest.click("Switch game", "Linkage")
    world.run(1)
    guest.app.do(Do.DECLINE_WISH)
    world.run(after)
    host.app.do(Do.AGREE_TO_WISH)
    world.run(5)
    assert host.screen.board.scene.position == guest.screen.board.scene.position
    assert not any(each.away for one in (host, guest) for each in one.screen.players.seats)


def test_a_wish_does_not_outlive_the_guest_to_whom_it_was_made(world):
    host, guest = friends(world, "12")
    host.click("Switch game", "Linkage")
    guest.click("Leave", "Leave for good")
    assert (host.moves, Visitor(world, host.invite).text) == ("12", "")


@pytest.mark.parametrize("way_in", ["Create room", "Play the computer", "Play on this device"])
def test_with_nobody_to_ask_the_game_switches_at_once(world, way_in):
    visitor = Visitor(world)
    visitor.click(way_in, "Switch game", "Linkage", "More")
    visitor.open()
    play(["Ra1b1"], visitor)
    assert bool(visitor.screen.invite) == (way_in == "Create room")


def test_a_switch_keeps_empty_seats_and_offers_options(world):
    ann, bea = company(world, "liars-dice", 4, come=2)
    ann.click("Switch game")
    assert ann.text == "Switch to which game?"
    ann.do(Do.ASK_FOR_OPTIONS, "dots-and-boxes")
    assert [line.chosen.short for line in ann.prompt.lines][::2] == ["4", "None"]
    ann.click("Board size: 3 × 3", "Clock: 3 + 5", "Switch")
    assert "Dots and Boxes (Players: 4, Board size: 3 × 3, Clock: 3 + 5)" in bea.text
    bea.click("Allow")
    assert (ann.text, len(ann.screen.board.scene.position.moves())) == ("Seats taken: 2 of 4.", 24)


def test_whoever_proposes_a_switch_is_told_what_it_ends(world):
    host, _ = friends(world, "12")
    host.click("Switch game")
    assert host.text == f"Switch to which game? {ENDS}"
