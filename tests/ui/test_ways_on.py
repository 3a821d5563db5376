"""No dead end: each state says what is true and offers a way on."""

import pytest

from parlor_client.ui.lobby import LobbyScreen
from parlor_client.ui.offers import Do
from tests.ui.visitors import Visitor, company, friends, play, strangers


def leave_for_good(visitor):
    visitor.click("Leave", "Leave for good")


def test_a_host_who_returns_is_told_that_the_guest_has_left(world):
    host, guest = friends(world, "12")
    host.close()
    leave_for_good(guest)
    host.open()
    world.run(3)
    assert (host.text, host.screen.invite.name) == ("Your opponent has left.", "den")


def test_a_guest_who_returns_is_told_that_the_host_has_left_and_keeps_the_room(world):
    host, guest = friends(world, "12")
    guest.close()
    leave_for_good(host)
    world.run(3)
    guest.open()
    world.run(3)
    assert (guest.text, guest.screen.board.turn) == ("Ann has left.", "You win")
    assert Visitor(world, guest.invite).names[1] == "Opponent"


def test_an_invitation_outlives_a_host_who_leaves_before_the_start(world):
    ann, bea = company(world, "dots-and-boxes", 3, come=2)
    invite = ann.invite
    leave_for_good(ann)
    world.run(3)
    for name in ("Cy", "Di"):
        Visitor(world, invite, player=name)
    assert sorted(bea.names) == ["Bea (you)", "Cy", "Di"]


def test_an_invite_never_offers_to_create_a_room_that_the_relays_have_forgotten(world):
    host = Visitor(world)
    host.click("Create room", "Yellow")
    world.run(2)
    host.close()
    world.relay.restart()
    guest = Visitor(world, host.invite)
    assert "Create it" not in guest.labels
    host.open()
    world.run(10)
    play("12", host, guest)
    assert (host.moves, len(world.relay.rooms)) == ("12", 1)


def test_a_name_is_one_room_however_it_is_spaced(world):
    host = Visitor(world, room_name="Green Heron 41")
    host.click("Create room", "Red")
    guest = Visitor(world, "greenheron-41")
    guest.open()
    assert guest.status == "You are Yellow. Opponent's turn"


def test_a_host_whose_room_has_expired_gets_it_back_by_the_link(world):
    host, guest = friends(world, "12")
    for visitor in (host, guest):
        visitor.close()
    world.relay.restart()
    assert Visitor(world, "den", host.device).moves == "12"


def test_leaving_a_room_that_was_just_created_asks(world):
    host = Visitor(world)
    host.click("Create room", "Leave")
    assert "its link stops working" in host.text
    host.click("Keep it for later")
    assert [row.facts[0] for row in host.screen.unfinished] == ["Waiting for a friend"]


@pytest.mark.parametrize("waiter", [0, 1], ids=["host", "guest"])
def test_after_a_minute_a_stalling_stranger_can_be_left_with_no_loss(world, waiter):
    pair = strangers(world)
    play("1234"[: waiter + 3], *pair)
    world.run(31)
    assert ("over a minute" in pair[waiter].text, pair[1 - waiter].text) == (True, "")
    assert pair[waiter].prompt.offers == ()
    world.run(30)
    pair[waiter].click("Find another opponent")
    Visitor(world).click("Play a stranger")
    assert pair[waiter].screen.players.score == "0 – 0"
    leave_for_good(pair[waiter])
    assert [row.facts for row in pair[waiter].screen.recent] == [("Not finished",)]
    assert "Find another opponent" in [offer.label for offer in pair[1 - waiter].offers]


def test_a_stranger_who_is_left_after_a_late_first_move_has_a_way_on(world):
    waiter, staller = strangers(world)
    play("4", waiter, staller)
    world.run(70)
    waiter.click("Find another opponent")
    world.run(5)
    assert staller.labels == ["Find another opponent", "Let the computer play"]


def test_a_friend_may_think_for_as_long_as_they_like(world):
    host, _ = friends(world, "1")
    world.run(600)
    assert (host.text, host.prompt.calm) == ("Waiting for Opponent.", True)
    assert host.labels == ["Stop waiting…"]


def test_a_stalling_stranger_gains_no_time_by_asking_for_a_take_back(world):
    waiter, staller = strangers(world)
    play("123", waiter, staller)
    world.run(55)
    staller.click("Take back")
    waiter.click("Decline")
    world.run(5)
    assert waiter.labels == ["Find another opponent"]


@pytest.mark.parametrize("hears", [True, False])
def test_two_tabs_of_one_browser_are_never_matched_with_each_other(world, hears):
    first = Visitor(world)
    second, stranger = Visitor(world, device=first.device), Visitor(world)
    first.click("Play a stranger")
    second.app.do(Do.MATCH)
    if hears:
        first.app.storage_changed("parlor.seeking.four-in-a-row")
    world.run(6)
    assert first.text == "You are now looking for a stranger in another tab."
    assert not second.at_table
    stranger.click("Play a stranger")
    assert (first.at_table, second.at_table, stranger.at_table) == (False, True, True)
    assert not [key for key in first.device.items if "seeking" in key]


def test_the_offer_of_the_computers_seat_can_be_dismissed_until_somebody_else_comes(world):
    (ann,) = company(world, "dots-and-boxes", 3, come=1)
    ann.click("Let the computer play", "Easy")
    Visitor(world, ann.invite)
    ann.click("Not now")
    assert ann.text == ""
    Visitor(world, ann.invite)
    assert ann.text == "Somebody is watching."


@pytest.mark.parametrize("came_by_invite", [False, True])
def test_back_leads_out_of_the_queue_to_the_lobby(world, came_by_invite):
    visitor = friends(world)[1] if came_by_invite else Visitor(world)
    if came_by_invite:
        leave_for_good(visitor)
    visitor.click("Play a stranger")
    visitor.press_back()
    assert isinstance(visitor.screen, LobbyScreen)
    other = Visitor(world)
    other.click("Play a stranger")
    assert other.text == "Looking for an opponent…"


@pytest.mark.parametrize("way_out", ["Leave", "Back", "closing the tab"])
@pytest.mark.parametrize("seconds", [0, 5.3])
def test_a_finished_game_against_the_computer_is_not_unfinished(world, way_out, seconds):
    visitor = Visitor(world)
    visitor.click("Play the computer", "Red")
    play("4", visitor)
    visitor.click("Resign", "Yes, resign")
    world.run(seconds)
    if way_out == "closing the tab":
        visitor.close()
        visitor = Visitor(world, device=visitor.device)
    else:
        visitor.click("Leave") if way_out == "Leave" else visitor.press_back()
    assert (visitor.screen.unfinished, visitor.screen.recent[0].facts) == ((), ("Lost",))


def test_the_lobby_says_whose_turn_it_is(world):
    people = friends(world, "1")
    for visitor in people:
        visitor.click("Leave", "Keep it for later")
    standings = [visitor.screen.unfinished[0].facts[0] for visitor in people]
    assert standings == ["Opponent's turn", "Your turn"]


@pytest.mark.parametrize(
    "end", ["/red-sta", "/r", "/", "/red-starts/yellow-res", "/red-starts/", "-"]
)
def test_a_cut_review_link_says_so_and_names_no_winner(world, end):
    visitor = Visitor(world, f"review/four-in-a-row/1-2-1-2-1-2-1{end}")
    assert (visitor.moves, visitor.screen.board.turn) == ("1212121", "Incomplete link")
    assert visitor.text.startswith("This link is incomplete.")


def test_two_people_share_a_device_with_no_relay(world):
    world.relay.up = False
    visitor = Visitor(world)
    visitor.click("Play on this device", "Red")
    play("1213", visitor)
    visitor.click("Take back")
    visitor.click("Resign")
    assert visitor.text == "Does Yellow resign?"
    visitor.open()
    assert (visitor.status, visitor.moves) == ("Player 2. Yellow to move", "121")
    play("2121", visitor)
    assert (visitor.screen.board.turn, visitor.screen.players.score) == ("Red wins", "1 – 0")
    world.run(6)
    assert (visitor.status, visitor.display.awaited) == ("Player 2. Choose your side", False)


def test_a_move_waits_for_its_confirmation_and_lapses_with_its_position(world):
    host, guest = friends(world, "1", confirms_moves=True)
    guest.do(Do.MOVE, "2")
    assert (guest.screen.board.scene.moves, guest.text, host.moves) == (
        ("1", "2"),
        "Play this move?",
        "1",
    )
    guest.click("Cancel")
    guest.do(Do.MOVE, "3")
    guest.click("Confirm")
    play("4", host)
    guest.do(Do.MOVE, "5")
    host.click("Resign", "Yes, resign")
    guest.do(Do.CONFIRM_MOVE)
    assert (guest.screen.board.scene.moves, guest.text) == (("1", "3", "4"), "")
