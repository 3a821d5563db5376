"""People own what is theirs: their name, their seat and their score."""

import pytest

from parlor_client.ui.offers import Do
from tests.ui.visitors import Visitor, company, friends, play, strangers

either = pytest.mark.parametrize("seat", [0, 1], ids=["host", "guest"])


def test_an_invited_visitor_is_asked_for_a_name_and_plays_meanwhile(world):
    host, guest = friends(world, "12")
    assert (guest.screen.name_box, host.screen.name_box, host.moves) == ("", None, "12")
    guest.do(Do.RENAME, "  Zoe\u0308 ")
    guest.do(Do.KEEP_NAME)
    world.run(1)
    assert (host.names[1], guest.screen.name_box) == ("\u2068Zoë\u2069", None)


def test_a_spectator_is_asked_for_no_name_until_they_sit_down(world):
    host, guest = friends(world, "12")
    spectator = Visitor(world, host.invite)
    assert spectator.screen.name_box is None
    guest.do(Do.LEAVE_FOR_GOOD)
    spectator.click("Take the seat")
    assert spectator.screen.name_box == ""


def test_a_spectator_can_give_a_name_or_finish_one_that_they_began_at_the_door(world):
    host, _ = friends(world, "12")
    spectator, knocking = Visitor(world, host.invite), Visitor(world, "den")
    spectator.click("Change name")
    knocking.do(Do.RENAME, "Cy")
    world.run(2)
    host.click("Allow")
    assert (spectator.screen.name_box, knocking.screen.name_box) == ("", "Cy")


def test_a_visitor_who_has_a_name_is_not_asked_again(world):
    host, guest = friends(world, player="Ben")
    assert (guest.screen.name_box, guest.names) == (None, ["Ben (you)", "Ann"])
    assert host.names == ["Ann (you)", "Ben"]


@either
def test_a_new_name_survives_loss_absence_and_reloads_and_reaches_spectators(world, seat):
    people = friends(world, "1", player="Ben")
    renamed, other = people[seat], people[1 - seat]
    other.close()
    renamed.click("Change name")
    renamed.do(Do.RENAME, "Cleo")
    renamed.open()
    world.lose(lambda sent: world.random.random() < 0.5)
    other.open()
    world.run(30)
    world.mend()
    spectator = Visitor(world, other.invite)
    world.run(2)
    assert (other.names[1], spectator.names[seat]) == ("Cleo", "Cleo")
    renamed.close()
    other.open()
    assert other.names[1] == "Cleo"


def test_each_board_knows_whose_screen_it_is_on(world):
    host, guest = friends(world)
    people = host, guest, Visitor(world, host.invite)
    world.run(1)
    assert [person.screen.board.scene.player for person in people] == [0, 1, None]


def test_strangers_see_no_names_and_are_offered_none(world):
    for visitor in strangers(world):
        assert (visitor.names, visitor.screen.name_box) == (["You", "Opponent"], None)
        assert not visitor.screen.tools & {Do.CHANGE_NAME, Do.ASK_FOR_GAME, Do.SHOW_INVITE}


@pytest.mark.parametrize(
    ("typed", "label"),
    [
        ("Ben", "Ben"),
        ("ann ", "ann #2"),
        ("\u3164", "Opponent"),
        ("You", "You #2"),
        ("Computer", "Computer #2"),
        ("Player 1", "Player 1 #2"),
        ("Yellow", "Yellow #2"),
        ("Ann (you)", "Ann (you) #2"),
        ("Ann #1", "Ann #1 #2"),
    ],
)
def test_equal_blank_and_misleading_names_get_labels_that_differ(world, typed, label):
    host, _ = friends(world, "1", player=typed)
    assert host.names[1] == label


def test_the_top_line_and_the_news_use_names(world):
    host, guest = friends(world, "1", player="Ben")
    watcher = Visitor(world, host.invite)
    assert host.screen.board.turn == watcher.screen.board.turn == "Ben to move"
    play("2", guest)
    guest.click("Leave", "Leave for good")
    assert "Ben has left." in watcher.told[-1]
    assert (watcher.screen.board.turn, host.text) == ("Ann wins", "Ben has left.")


def test_those_who_share_a_device_can_give_their_names(world):
    both = Visitor(world, player="Ann")
    both.click("Play on this device", "Red")
    assert both.status == "Red. Ann to move"
    play("1", both)
    both.click("Change name")
    assert [player.is_being_named for player in both.screen.players.seats] == [False, True]
    both.do(Do.RENAME, "Ben")
    both.click("People", "Rename Ann")
    assert both.screen.name_box == "Ann"
    both.do(Do.RENAME, "Cy")
    both.open()
    assert (both.names, both.status) == (["Cy", "Ben"], "Yellow. Ben to move")


def guest_wins_a_game(world, host, guest):
    host.click("Resign", "Yes, resign")
    world.run(6)
    guest.click("Red")
    play("45", host, guest)


def test_a_newcomer_has_no_part_in_a_leavers_game_or_score(world):
    host, guest = friends(world, "1")
    spectator = Visitor(world, host.invite)
    guest_wins_a_game(world, host, guest)
    guest.click("Leave", "Leave for good")
    newcomer = Visitor(world, host.invite)
    assert newcomer.screen.board.role == "You play in the next game"
    assert newcomer.screen.board.turn != "You lose"
    world.run(6)
    host.open()
    scores = [(each.screen.players.score, each.moves) for each in (host, newcomer, spectator)]
    assert scores == [("1 – 0", ""), ("0 – 1", ""), ("1 – 0", "")]


def test_whoever_gets_their_own_seat_back_keeps_their_score(world):
    host, guest = friends(world, "1")
    guest_wins_a_game(world, host, guest)
    guest.close()
    world.run(11)
    host.click("Stop waiting…", "Free the seat")
    guest.open()
    world.run(2)
    guest.click("Take the seat")
    world.run(1)
    assert (guest.screen.players.score, guest.moves) == ("1 – 0", "45")
    assert not any("joined" in words for words in guest.told)


def test_the_hosts_own_invite_asks_before_it_takes_the_friends_seat(world):
    host = Visitor(world)
    host.click("Create room", "Yellow")
    again = Visitor(world, "den", host.device)
    world.run(5)
    assert (again.text, host.screen.invite.name) == (
        "You are playing in “den” in another tab.",
        "den",
    )
    again.click("Go back to your game")
    assert again.status == "You are Yellow. Your turn"
    assert host.text == "This game is now open in another tab."

    second = Visitor(world, "den", host.device)
    second.click("Play as a second player")
    assert second.status == "You are Red. Opponent's turn"


def test_the_top_line_calls_a_computer_what_the_list_of_players_does(world):
    (ann,) = company(world, "dots-and-boxes", 3, come=1)
    ann.click("Let the computer play", "Easy")
    ann.app.do(Do.MOVE, "a1b1")
    assert ann.screen.board.turn == f"{ann.names[1]} to move" == "Computer 1 to move"
