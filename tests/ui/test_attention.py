"""A screen that must stay on, a tab that is hidden, and a review over a live game."""

import pytest

from parlor_client import bots
from parlor_client.ui.offers import Do
from tests.ui.visitors import Visitor, friends, play


def test_the_screen_stays_on_while_a_match_is_sought(world):
    visitor = Visitor(world)
    assert not visitor.display.stays_awake
    visitor.click("Play a stranger")
    assert visitor.display.stays_awake


def test_and_in_a_live_game_but_not_in_one_that_has_been_put_down(world):
    host, guest = friends(world, "1")
    assert host.display.stays_awake
    world.run(601)
    assert not host.display.stays_awake
    play("2", guest)
    assert host.display.stays_awake
    guest.close()
    world.run()
    assert not host.display.stays_awake


def test_in_a_hidden_tab_the_computer_needs_one_timer_for_a_move(world, monkeypatch):
    def slow_thought(position, *_, **__):
        for _ in range(100):
            world.clock.now += 0.01
            yield
        return position.moves()[0]

    visitor = Visitor(world)
    visitor.click("Play the computer", "Yellow")
    monkeypatch.setattr(bots, "think", slow_thought)
    visitor.hide()
    call_later = visitor.platform.call_later
    # As Chrome does after five minutes.
    visitor.platform.call_later = lambda delay, callback: call_later(max(delay, 60), callback)
    play("4", visitor)
    world.run(62)
    assert visitor.moves == "41"


def test_a_review_gives_no_advice_on_the_game_that_goes_on_behind_it(world):
    host, guest = friends(world, "1212121")
    world.run(6)
    guest.click("Red")
    play("343434", host, guest)
    guest.click("Review")
    guest.do(Do.GO_TO, "0")
    play("343434", guest)
    assert guest.text == "No advice here while your game goes on."
    assert guest.screen.board.scene.suggestion is None
    host.click("Resign", "Yes, resign")
    assert guest.screen.board.scene.suggestion == "3"


def test_a_review_in_another_tab_gives_no_advice_on_a_live_game_either(world):
    host, guest = friends(world, "343434")
    silence = "No advice here while your game goes on."
    for moves in ("343434", "3434341"):
        tab = Visitor(world, f"review/four-in-a-row/{moves}", device=host.device)
        assert (tab.text, tab.labels, tab.screen.board.scene.suggestion) == (silence, [], None)
        assert set(tab.screen.graph.curves[0].values) == {None}
    assert Visitor(world, "review/four-in-a-row/343434").text != silence
    assert Visitor(world, "review/four-in-a-row/3434343", device=host.device).text != silence
    guest.click("Resign", "Yes, resign")
    tab.app.storage_changed("parlor.log")
    assert tab.text != silence


@pytest.mark.parametrize("way", ["on this device", "against the computer"])
def test_another_game_gives_no_hint_where_a_live_game_stands(world, way):
    host, guest = friends(world, "343434")
    if way == "on this device":
        tab = Visitor(world, device=host.device)
        tab.click("Play on this device", "Yellow")
        play("343434", tab)
    else:
        tab = Visitor(world, "review/four-in-a-row/343434", device=host.device)
        tab.do(Do.SEAT_COMPUTER, "easy")
    tab.click("Hint")
    assert tab.told[-1] == "No advice here while your game goes on."
    assert tab.screen.board.scene.suggestion is None
    guest.click("Resign", "Yes, resign")
    tab.click("Hint")
    assert tab.screen.board.scene.suggestion == "3"
