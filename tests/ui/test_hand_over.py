"""A seat moves to another device, once."""

import pytest

from parlor_client.ui.offers import Do
from tests.ui.visitors import Visitor, friends, play

either = pytest.mark.parametrize("seat", [0, 1], ids=["host", "guest"])
MOVED = "Your seat has moved to another device."
SPENT = "This hand-over link has been used or withdrawn."


def hand_over(visitor):
    visitor.click("Move to another device")
    assert "show it to nobody" in visitor.screen.shared_link.text
    return visitor.screen.shared_link.fragment


def take_over(world, link):
    visitor = Visitor(world, link)
    visitor.click("Play here")
    world.run(3)
    return visitor


def takes_no_move(visitor):
    moves = visitor.moves
    is_refused = not (visitor.screen.board.scene.my_turn or visitor.do(Do.TYPE_MOVE, "7"))
    return is_refused and visitor.moves == moves


@either
def test_a_seat_moves_with_its_game_even_while_the_opponent_is_away(world, seat):
    people = list(friends(world, "123"))
    old, other = people[seat], people[1 - seat]
    other.close()
    people[seat] = new = take_over(world, hand_over(old))
    assert (new.moves, [step.fragment for step in new.history]) == ("123", [other.invite])
    assert (old.text, old.screen.shared_link, takes_no_move(old)) == (MOVED, None, True)
    other.open()
    play("45", *people)
    assert [visitor.moves for visitor in people] == ["12345"] * 2


def test_a_new_device_offers_no_move_until_the_others_know_of_it(world):
    old, _ = friends(world, "12")
    new = Visitor(world, hand_over(old))
    world.relay.delays = lambda sent: [0.5]
    new.click("Play here")
    said = []
    while not new.screen.board.scene.my_turn and len(said) < 100:
        said.append(new.screen.board.turn)
        world.run(0.1)
    assert (said[-1], new.do(Do.MOVE, "3")) == ("Sending…", True)


def test_a_new_device_is_not_called_a_spectator_while_it_waits_for_the_others(world):
    old, _ = friends(world, "12")
    new = Visitor(world, hand_over(old))
    world.relay.delays = lambda sent: [0.5]
    new.click("Play here")
    roles = {}
    for _ in range(50):
        roles[new.screen.board.role] = new.screen.players.audience
        world.run(0.1)
    assert list(roles.items()) == [("Four in a Row", ""), ("You are Yellow", "")]


def test_neither_device_is_counted_among_those_who_watch(world):
    old, other = friends(world, "12")
    spectator = Visitor(world, other.invite)
    new = take_over(world, hand_over(old))
    audiences = [visitor.screen.players.audience for visitor in (new, other, spectator, old)]
    assert audiences == ["1 watching"] * 3 + [""]


def test_opening_the_link_moves_nothing(world):
    host, guest = friends(world, "12")
    preview = Visitor(world, hand_over(host))
    world.run(5)
    host.click("Close")
    play("34", host, guest)
    assert (preview.labels, preview.device.items) == (["Play here", "Cancel"], {})


@pytest.mark.parametrize("fate", ["used", "withdrawn", "withdrawn later"])
def test_a_spent_link_says_so_and_takes_no_seat(world, fate):
    host, guest = friends(world, "12")
    link = hand_over(host)
    if fate == "used":
        host = take_over(world, link)
    else:
        host.click(
            *["Withdraw"] if fate == "withdrawn" else ["Close", "Withdraw the hand-over link"]
        )
    assert Do.WITHDRAW_LINK not in host.screen.tools
    late = take_over(world, link)
    assert (late.text, takes_no_move(late)) == (SPENT, True)
    assert not any("freed" in words for words in late.told)
    play("34", host, guest)
    assert [(each.moves, each.text) for each in (host, guest)] == [("1234", "")] * 2


@either
def test_an_old_device_that_slept_through_the_move_and_a_switch_says_where_the_seat_went(
    world, seat
):
    people = list(friends(world, "12"))
    old, other = people[seat], people[1 - seat]
    link = hand_over(old)
    old.close()
    new = take_over(world, link)
    new.click("Switch game", "Linkage")
    other.click("Allow")
    world.run(20)
    old.open()
    world.run(5)
    assert (old.text, new.text, other.text) == (MOVED, "", "")


def test_an_old_device_that_cannot_know_takes_no_move_until_it_is_asked_to(world):
    host, guest = friends(world, "12")
    hand_over(host)
    for visitor in (host, guest):
        visitor.close()
    world.run(60)
    host.open()
    world.run(3)
    assert ("may have moved" in host.text, takes_no_move(host)) == (True, True)
    host.click("Play here")
    play("3", host)


def test_forgetting_a_seat_on_the_old_device_leaves_it_to_the_new_one(world):
    old, guest = friends(world, "1")
    link = hand_over(old)
    old.click("Close", "Leave", "Keep it for later")
    new = take_over(world, link)
    new.close()
    old.click("Forget", "Yes, forget it")
    world.run(20)
    new.open()
    play("23", new, guest)
    assert (old.device.named("table"), guest.moves) == ([], "123")


def test_a_hand_over_link_that_is_cut_or_given_up_says_so(world):
    _, guest = friends(world)
    link = hand_over(guest)
    for length in (5, 6, len(link) // 2, len(link) - 1):
        visitor = Visitor(world, link[:length])
        assert ("is incomplete" in visitor.text, visitor.device.items) == (True, {})
    guest.click("Close", "Leave", "Leave for good")
    assert take_over(world, link).text == SPENT


def test_a_game_against_the_computer_moves_too(world):
    old = Visitor(world)
    old.click("Play the computer", "Red")
    play("4", old)
    world.run(2)
    old.click("Move to another device")
    new = take_over(world, old.screen.shared_link.fragment)
    assert (new.moves, new.status) == (old.moves, "You are Red. Your turn")
