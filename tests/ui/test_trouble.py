"""An opponent who stays away, and a relay that does."""

import pytest

from parlor_client.games.queries import Clock
from parlor_client.table.log import progress
from parlor_client.table.privacy import letters
from parlor_client.ui.offers import Do
from tests.ui.visitors import Visitor, friends, play


def test_a_blip_is_not_worth_a_word_and_a_longer_outage_is(world):
    host, _ = friends(world, "1")
    world.relay.up = False
    world.relay.restart()
    world.run(2)
    assert host.text == ""
    world.run(1)
    assert host.text == "No connection. Reconnecting…"
    world.relay.up = True
    world.run(5)
    assert host.text == ""


def test_everybody_is_told_whom_the_next_game_waits_for(world):
    host, guest = friends(world, "121212", player="Ben")
    watcher = Visitor(world, host.invite)
    guest.close()
    assert host.do(Do.TYPE_MOVE, "1")
    world.run(11)
    assert host.text == watcher.text == "The next game begins when Ben can join in."
    assert (host.labels, watcher.labels) == (["Stop waiting…"], [])


@pytest.mark.parametrize("seat", [0, 1], ids=["host", "guest"])
def test_going_on_without_an_opponent_who_stays_away(world, seat):
    people = friends(world, "123"[: 3 - seat], player="Ben")
    stays, goes = people[seat], people[1 - seat]
    invite, moves = stays.invite, stays.moves
    goes.click("Leave", "Keep it for later")
    world.run(9)
    assert (stays.text.startswith(f"Waiting for {stays.names[1]}."), stays.labels) == (True, [])
    world.run(1)
    assert (stays.prompt.calm, stays.labels) == (True, ["Stop waiting…"])
    stays.click("Stop waiting…", "Free the seat")
    assert stays.screen.invite.fragment == invite
    stays.click("Let the computer play", "Easy")
    world.run(2)
    assert (stays.screen.board.turn, stays.moves[:-1]) == ("Your turn", moves)
    assert "This game no longer counts for the score." in stays.told


def test_with_no_clock_an_absent_opponent_is_no_reason_not_to_move(world):
    host, guest = friends(world, "12")
    guest.close()
    world.run(60)
    assert (host.text, host.screen.players.seats[1].note) == ("", "away")
    assert host.screen.board.scene.my_turn


def test_on_a_clock_the_ways_on_are_offered_outright(world):
    host = Visitor(world, clock=Clock(180, 5))
    host.click("Create room", "Yellow")
    guest = Visitor(world, "den", player="Ben")
    world.run(3)
    play("123", host, guest)
    guest.close()
    world.run(11)
    assert host.text == "Away: Ben. The clock does not wait for them."
    assert host.labels == ["Free the seat", "Let the computer play"]


def test_the_question_goes_when_the_opponent_moves_after_all(world):
    host, guest = friends(world, "1")
    world.run(61)
    host.click("Stop waiting…")
    play("2", guest)
    assert host.text == ""


def test_a_move_is_delivered_kept_or_only_on_this_device(world):
    host, guest = friends(world, "1")
    assert (host.screen.delivery, guest.screen.delivery) == ("Delivered", "")
    play("2", guest)
    guest.close()
    play("3", host)
    world.run(2)
    assert host.screen.delivery == "Kept for your opponent"
    guest.open()
    world.run(1)
    assert host.screen.delivery == "Delivered"
    world.relay.up = False
    world.relay.restart()
    play("4", guest)
    assert guest.screen.delivery == "Sending…"
    world.run(3)
    assert guest.screen.delivery == "Only on this device"


def test_a_game_too_long_for_the_mailbox_says_so_and_goes_on_live(world, monkeypatch):
    host, guest = friends(world, "12")
    monkeypatch.setattr(letters.Letters, "write", lambda *_: None)
    guest.close()
    play("3", host)
    world.run(3)
    assert host.screen.delivery == "Too long for the mailbox"
    assert host.text.startswith("This game is too long for the mailbox.")
    guest.open()
    assert (guest.moves, host.text, host.screen.delivery) == ("123", "", "Delivered")


def test_the_computer_is_not_seated_if_the_opponent_returns_while_its_level_is_asked(world):
    host, guest = friends(world, "1")
    guest.close()
    world.run(11)
    host.click("Stop waiting…", "Let the computer play")
    guest.open()
    host.click("Hard")
    assert (host.told[-1], host.names[1]) == ("Your opponent is here.", "Opponent")


def test_a_visitor_who_finds_nobody_is_shown_the_way_out(world):
    host = Visitor(world)
    host.click("Create room")
    host.close()
    visitor = Visitor(world, "den")
    world.run(10)
    assert visitor.text.startswith("Nobody at this table is here just now.")
    visitor.click("Cancel")
    assert visitor.screen.unfinished == ()


def test_a_game_at_its_limit_says_so_and_can_be_resigned(world, monkeypatch):
    monkeypatch.setattr(progress, "MAX_MOVES", 3)
    host, guest = friends(world, "123")
    assert (guest.screen.board.turn, "reached the limit" in guest.text) == ("Game stopped", True)
    host.click("Resign", "Yes, resign")
    assert guest.screen.board.turn == "You win"
