"""Hearts at a table that really deals."""

import pytest

from parlor_client.games.kit import HIDDEN
from parlor_client.ui.offers import Do
from tests.ui.visitors import Visitor, company


def scene(visitor):
    return visitor.screen.board.scene


def move(world, *visitors):
    world.run(0.2)
    mover = next(visitor for visitor in visitors if scene(visitor).my_turn)
    assert mover.do(Do.MOVE, scene(mover).position.moves()[0])


def open_hands(visitor):
    hands = scene(visitor).position.hands
    return [player for player, hand in enumerate(hands) if HIDDEN not in hand]


@pytest.mark.not_quick
def test_four_pass_in_any_order_and_hear_each_card_once(world):
    people = company(world, "hearts", 4, length="hand")
    watcher = Visitor(world, people[0].invite)
    for person in reversed(people):
        move(world, person)
    world.run(1)
    assert [open_hands(each) for each in (*people, watcher)] == [[0], [1], [2], [3], []]
    assert scene(watcher).position.trick.cards == ("2C",)

    watcher.heard.clear()
    for _ in range(50):
        move(world, *people)
    assert [" plays the " in words for words in watcher.heard] == [True] * 50
    assert not any("again" in words for words in watcher.told)
    move(world, *people)
    world.run(1)
    assert sum(scene(watcher).position.scores) in (26, 78)
    watcher.click("Review")
    watcher.do(Do.GO_TO, "60")
    assert open_hands(watcher) == [0, 1, 2, 3]


def test_on_one_device_no_hand_shows_until_its_player_has_taken_it(world):
    device = Visitor(world, game="hearts", seats=4)
    device.click("Play on this device")
    for _ in range(9):
        world.run(1)
        if not scene(device).my_turn:  # One who takes a trick with its last card keeps the device.
            assert open_hands(device) == []
            device.click(device.labels[0])
        assert open_hands(device) == [scene(device).position.turn]
        move(world, device)
    assert len(scene(device).position.played) == 6
