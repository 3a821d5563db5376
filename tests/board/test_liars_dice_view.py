from dataclasses import replace

import pytest

from parlor_client.board.captions import shortened
from parlor_client.games.liars_dice.layout import BID, FEWER, GO_ON, LOOK_BACK, MORE, DiceLayout
from tests.board.desk import Desk

CALLED = "244 ? 1x2 3x5 liar"
NEXT_ROUND = "244 155 1x2 3x5 liar 126 ?"


def dice(moves, player=0, **terms):
    return Desk("liars-dice", moves, player=player, dice="3", **terms)


def tap(desk, *buttons, aspect=400 / 600):
    for name in buttons:
        desk.click(DiceLayout(aspect).buttons[name].at(), touch=True)


def at_a_showdown(moves=NEXT_ROUND, calm=False):
    desk = dice(CALLED)
    desk.motions.enabled = not calm
    desk.show(moves.split())
    return desk


@pytest.mark.parametrize("room", [(304, 390), (900, 400)])
def test_a_bid_is_put_together_and_then_made(room):
    desk = dice("244 ?", room=room)
    assert desk.view.picked.move == "1x4"
    tap(desk, "6", MORE, MORE, FEWER, aspect=room[0] / room[1])
    assert desk.moves == ["244", "?"]
    tap(desk, BID, aspect=room[0] / room[1])
    assert desk.moves[2:] == ["2x6"]


def test_only_a_legal_bid_can_be_put_together():
    desk = dice("244 ? 1x1 5x4")
    tap(desk, "2", FEWER, MORE)
    assert (desk.view.picked.move, desk.sounds) == ("6x2", ["refuse", "refuse"])
    tap(desk, "5")
    assert desk.view.picked.move == "5x5"
    desk.show([*desk.moves, "6x5", "6x6"])
    tap(desk, BID, "liar")
    assert (desk.notices, desk.moves[-1]) == (["No bid is higher. You can only call."], "liar")


def test_out_of_turn_a_button_says_why_not():
    desk = dice("244 ? 1x1")
    tap(desk, "liar", BID)
    assert (desk.moves[-1], desk.notices) == ("1x1", ["It is not your turn."] * 2)


def test_the_keys_do_it_all_and_say_what_they_have_chosen():
    desk = dice("244 ?")
    assert all(desk.type("2", "ArrowUp", "ArrowRight", "Enter"))
    assert (desk.moves[-1], desk.spoken) == ("2x3", ["Bid 1 two?", "Bid 2 twos?", "Bid 2 threes?"])
    desk.show([*desk.moves, "4x4"])
    assert desk.type("L", "x") == [True, False]
    assert desk.moves[-1] == "liar"


def test_a_finger_that_slides_off_a_button_presses_none():
    desk, buttons = dice("244 ? 1x1 1x2"), DiceLayout(400 / 600).buttons
    desk.drag(buttons["liar"].at(), buttons[BID].at(), touch=True)
    assert desk.moves[-1] == "1x2"


def test_every_button_suits_a_finger_on_a_small_phone():
    layout = DiceLayout(304 / 390)
    cell = min(304 / layout.bounds.width, 390 / layout.bounds.height)
    assert min(min(area.size) for area in layout.buttons.values()) * cell >= 44


@pytest.mark.parametrize("calm", [False, True])
def test_the_showdown_stays_up_though_the_next_round_has_begun(calm):
    desk = at_a_showdown(calm=calm)
    assert desk.spoken == ["On the table: 2 fives. Red loses a die."]
    desk.show([*desk.moves, "1x1"])
    desk.wait(5)
    assert desk.view.showdown.hands == ("244", "155")
    desk.wait(2)
    assert desk.view.showdown is None
    assert not desk.motions.busy


def test_a_double_tap_on_next_round_makes_no_bid():
    desk = at_a_showdown(f"{NEXT_ROUND} 1x1")
    tap(desk, GO_ON, BID)
    assert (desk.view.showdown, desk.moves[-1], desk.sounds[-1]) == (None, "1x1", "roll")
    assert desk.spoken[-1] == "You have 1, 2, 6."
    desk.wait(1)
    tap(desk, BID)
    assert desk.moves[-1] == "1x6"


def test_a_review_goes_on_from_a_showdown_at_its_readers_pace():
    desk = dice("244 155 1x2 3x5", player=None)
    moves = [*desk.moves, "liar", "126", "33"]
    for count in 5, 6, 7:
        desk.show(moves[:count], my_turn=False)
        assert bool(desk.view.showdown) == (count < 7)


def test_a_player_who_leaves_during_a_showdown_holds_nobody_up():
    desk = dice("244 ? ? 1x2 3x6", sides=(0, 1, 2), seats=3)
    desk.show(["244", "155", "333", "1x2", "3x6", "liar", "126", "?", "?"])
    desk.show([*desk.moves, "!1", "1x1"])
    tap(desk, "liar")
    assert desk.moves[-1] == "liar"


def test_the_last_round_can_be_looked_at_again_even_after_a_reload():
    desk = dice(NEXT_ROUND)
    assert desk.view.showdown is None
    tap(desk, LOOK_BACK)
    desk.wait(60)
    assert desk.view.showdown.found == 2
    desk.type("Enter")
    assert desk.view.showdown is None


def test_secrets_that_are_shown_are_play_going_forward_and_those_uncovered_are_not():
    desk = dice(CALLED)
    desk.show(NEXT_ROUND.split()[:5])
    assert desk.sounds == ["move"]
    desk = dice("? ? 1x2")
    desk.show(["244", "?", "1x2"])
    assert desk.sounds == []


def test_a_hint_is_put_in_the_picker():
    desk = dice("244 ?")
    desk.stage.show(replace(desk.view.scene, suggestion="3x5"))
    assert desk.view.picked.move == "3x5"


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("Ann", "Ann"),
        ("Bartholomew", "Bartho…"),
        ("Computer 2", "Comp…2"),
        ("山田太郎です", "山田太…"),
    ],
)
def test_a_long_name_is_cut_to_its_room(name, short):
    assert shortened(name, 8) == short


def test_a_showdown_never_covers_the_buttons_of_a_player_whose_clock_runs():
    desk = at_a_showdown()
    desk.stage.show(replace(desk.view.scene, my_turn=True, hurried=True))
    assert desk.view.showdown.found == 2
    assert (desk.notices[0].endswith("loses a die."), desk.spoken[-1]) == (
        True,
        "You have 1, 2, 6.",
    )
    desk.wait(0.01)
    tap(desk, "2", MORE, BID)
    assert (desk.moves[-1], desk.view.showdown) == ("2x2", None)


def test_a_name_that_the_page_lists_is_not_on_the_felt_as_well():
    def picture(name, lists_players):
        desk = dice("244 ?")
        desk.stage.show(replace(desk.view.scene, names=(name, "Bea"), lists_players=lists_players))
        return desk.picture()

    assert picture("Ann", True) == picture("Alex", True) != picture("Cy", True)
    assert picture("Ann", False) != picture("Alex", False)


def test_the_felt_takes_the_width_that_a_short_screen_leaves():
    layout = DiceLayout(344 / 330)
    assert layout.bounds.width / layout.bounds.height == pytest.approx(344 / 330, abs=0.02)
