"""From the lobby to a table, and the words for all that can stand in the way."""

from unittest.mock import patch

import pytest

from parlor_client.play import greeting
from parlor_client.play.link import OLD_RELAY
from parlor_client.ui.lobby import LobbyScreen
from parlor_client.ui.offers import Do
from parlor_protocol.closes import Close
from tests.ui.visitors import Visitor, friends, play


@pytest.mark.parametrize(
    ("typed", "problem"),
    [("  ", "Type a room name."), ("x" * 65, "A room name can have up to 64 characters.")],
)
def test_a_name_that_is_none(world, typed, problem):
    visitor = Visitor(world, room_name=typed)
    visitor.click("Create room")
    assert (visitor.text, world.relay.wires) == (problem, [])


def test_a_missing_room_can_be_created_and_a_taken_name_joined_or_changed(world):
    first, second, third = Visitor(world, "den"), Visitor(world), Visitor(world)
    assert first.text.startswith("There is no room called “den”.")
    first.click("Create it", "Red")
    second.click("Create room")
    assert second.text.startswith("The name “den” is taken.")
    second.click("Join it")
    assert second.status == "You are Yellow. Opponent's turn"
    third.click("Create room", "Use another name", "Create room")
    assert third.screen.invite.name != "den"


@pytest.mark.parametrize(
    ("code", "words", "offers"),
    [
        (Close.ROOM_FULL, "is full", ["Use another name"]),
        (Close.BAD_VERSION, "different releases", ["Reload"]),
        (Close.BAD_ORIGIN, "Tell whoever runs it", ["Reload"]),
        (Close.RELAY_FULL, "The server is full", ["Play the computer", "Cancel"]),
        (OLD_RELAY, "older than this page", ["Play the computer", "Cancel"]),
        (1006, "cannot be reached", ["Play the computer", "Cancel"]),
    ],
)
def test_each_refusal_has_its_words_and_a_way_on(world, code, words, offers):
    visitor = Visitor(world)
    visitor.app.do(Do.JOIN)
    visitor.platform.wire.drop(code)
    world.run(0.05)
    assert (words in visitor.text, visitor.labels) == (True, offers)


def test_a_page_stays_out_of_a_later_releases_room_and_has_its_seat_after_the_reload(world):
    later_release = patch.object(greeting, "_LABEL", "--needs-parlor-3")
    with later_release:
        host, guest = friends(world, "12")
        host.close()
    guest.open()
    newcomer = Visitor(world, guest.invite)
    for old_page in (guest, newcomer):
        assert ("different releases" in old_page.text, old_page.labels) == (True, ["Reload"])
    with later_release:
        host.open()
        world.run(20)
        guest.click("Reload")
        play("34", host, guest)
    assert host.moves == guest.moves == "1234"


def test_a_room_is_created_once_the_relay_is_back(world):
    world.relay.up = False
    visitor = Visitor(world)
    visitor.click("Create room")
    world.relay.up = True
    world.run(3)
    assert visitor.status == "Four in a Row. Choose your side"
    assert visitor.screen.board.scene.why_not == "Choose your side first."


def test_after_ten_seconds_in_the_queue_the_computer_is_offered(world):
    visitor = Visitor(world)
    visitor.click("Play a stranger")
    world.run(9)
    assert visitor.labels == ["Cancel"]
    world.run(1)
    visitor.click("Play the computer")
    assert (visitor.names, world.relay.rooms) == (["You", "Computer"], {})


def test_a_saved_seat_comes_before_a_new_one(world):
    _, guest = friends(world, "1")
    guest.close()
    again = Visitor(world, guest.invite, guest.device)
    assert again.labels == ["Continue", "Join as somebody else", "Cancel"]
    again.click("Join as somebody else")
    world.run(1)
    assert again.text == "You have a seat here in another tab."
    again.click("Continue")
    assert again.status == "You are Red. Your turn"


def test_a_review_at_the_table_is_one_step_of_history_and_the_table_another(world):
    host, _ = friends(world, "1212121")
    host.click("Review", "Previous")
    assert host.status == "Move 6 of 7. Ann to move"
    host.click("Close review")
    assert host.status == "You are Yellow. You win"
    host.press_back()
    assert isinstance(host.screen, LobbyScreen)
    assert len(host.history) == 1
