"""When a player is asked about pushes, and what the relay is told."""

import pytest

from parlor_client.links import CONTINUE_PREFIX
from parlor_client.ui.notifications import Push
from tests.ui.visitors import Visitor, friends, play


def onward(visitor):
    return [offer.label for offer in visitor.display.onward]


def waiting(world):
    """Ann has moved, and Bea is away."""
    ann, bea = friends(world, "12")
    bea.close()
    world.run(3)
    assert not onward(ann)
    play("3", ann)
    world.run(3)
    return ann, bea


def is_pushed(world, ann, bea):
    """Whether a move of Bea's reaches Ann, who has closed her page."""
    before = len(world.relay.pushes)
    ann.close()
    bea.open()
    world.run(3)
    play("7", bea)
    world.run(3)
    return len(world.relay.pushes) > before


def test_nobody_is_asked_on_arrival_or_in_a_live_game(world):
    ann, bea = friends(world)
    for move in "12":
        assert not onward(ann) + onward(bea)
        play(move, ann, bea)


@pytest.mark.parametrize("agrees", [True, False])
def test_one_who_waits_is_asked(world, agrees):
    ann, bea = waiting(world)
    ann.notifier.answer = Push.ON if agrees else Push.IMPOSSIBLE
    ann.click("Notify me")
    assert ann.told[-1].startswith("You will be" if agrees else "This browser cannot")
    assert onward(ann) == ["Send a reminder"]
    assert is_pushed(world, ann, bea) is agrees


def test_a_notification_names_the_game_and_leads_to_the_seat(world):
    ann, bea = waiting(world)
    ann.click("Notify me")
    (text,) = ann.notifier.texts.values()
    assert (text.title, text.body) == ("Four in a Row", "“den” is waiting for you.")
    assert is_pushed(world, ann, bea)
    tab = Visitor(world, CONTINUE_PREFIX + text.member, ann.device)
    world.run(3)
    assert (tab.moves, tab.display.awaited) == ("1237", True)


def test_a_relay_with_no_push_leaves_the_reminder(world):
    world.relay.push_key = None
    ann, _ = waiting(world)
    assert onward(ann) == ["Send a reminder"]
    ann.click("Send a reminder")
    assert ann.copied == ann.invite


def test_a_program_that_is_away_gets_no_reminder(world):
    ann, bea = friends(world, "1")
    replica = bea.app._playing.session.table.replica
    replica.keys = replica.keys._replace(program=True)
    play("2", bea)
    bea.close()
    play("3", ann)
    world.run(3)
    assert onward(ann) == ["Notify me"]


def test_a_lost_mailbox_and_a_new_key_are_made_good(world):
    ann, bea = waiting(world)
    ann.click("Notify me")
    for key in (world.relay.push_key, "BNewKey"):
        world.relay.lose_mailboxes()
        world.relay.push_key = key
        ann.hide()
        ann.hide(False)
        world.run(5)
        assert ann.notifier.keys[-1] == key
    assert is_pushed(world, ann, bea)


def test_turning_it_off_tells_the_relay(world):
    ann, bea = waiting(world)
    ann.click("Notify me")
    ann.notifier.push = Push.OFF
    ann.hide(False)
    assert not is_pushed(world, ann, bea)


def test_the_lobby_withdraws_the_notification_of_a_game_that_no_longer_waits(world):
    ann, bea = waiting(world)
    ann.click("Notify me", "Leave", "Keep it for later")
    assert ann.notifier.withdrawn == ann.notifier.texts.keys() != set()
    assert is_pushed(world, ann, bea)
    ann.notifier.withdrawn.clear()
    ann.open()
    assert not ann.notifier.withdrawn


@pytest.mark.parametrize("is_forgotten", [False, True])
def test_one_who_leaves_keeps_only_the_letter_that_says_so(world, is_forgotten):
    ann, bea = waiting(world)
    ann.click("Notify me", "Leave", "Keep it for later")
    ((room, text),) = ann.notifier.texts.items()
    assert world.relay.subscription(room, text.member)
    if is_forgotten:
        world.relay.restart()
    ann.click("Forget", "Yes, forget it")
    world.run(20)
    assert not ann.notifier.texts
    assert not world.relay.subscription(room, text.member)
    bea.open()
    world.run(5)
    assert bea.names[1] == "Empty seat"
    bea.click("Leave", "Leave for good")
    world.run(20)
    assert len(world.relay.letters(room)) == 1, "the last one to leave takes their letter along"


def test_an_iphone_is_told_of_the_home_screen(world):
    ann, _ = waiting(world)
    ann.notifier.push = Push.NEEDS_HOME_SCREEN
    ann.click("Notify me")
    assert "Add to Home Screen" in ann.text
    ann.click("Take my games along", "Make the text")
    world.run(10)
    assert "1 of 1" in ann.text
