import re
from dataclasses import replace

import pytest

from parlor_client.board.theme import HINT, LIGHT
from parlor_client.games.dots_and_boxes import COLOURS
from tests.board.desk import Desk

SEEN = {"blue": COLOURS[0], "red": COLOURS[1], "ink": "#39424e", "paper": LIGHT.card, "hint": HINT}


def boxes(moves="", **terms):
    return Desk("dots-and-boxes", moves, **terms)


@pytest.mark.parametrize("room", [(304, 390), (900, 500)])
@pytest.mark.parametrize("touch", [False, True])
@pytest.mark.parametrize(
    ("at", "line"),
    [((0.5, 4), "a1b1"), ((0.5, 4.4), "a1b1"), ((2.2, 1.5), "c3c4"), ((4.3, 0.3), "e4e5")],
)
def test_a_tap_draws_the_nearest_line(at, line, touch, room):
    desk = boxes(room=room)
    desk.click(at, touch=touch)
    assert desk.moves == [line]


@pytest.mark.parametrize("at", [(1, 1), (1.5, 1.5), (2, -1)], ids=["dot", "box", "scores"])
def test_a_tap_that_could_mean_several_lines_draws_none(at):
    desk = boxes()
    desk.click(at, touch=True)
    assert desk.moves == []


def test_a_drag_from_a_dot_draws_towards_the_finger_and_any_other_may_scroll():
    desk = boxes()
    desk.drag((1, 1), (1.3, 2.4), touch=True)
    assert (desk.moves, desk.view.drags) == (["b3b4"], True)
    desk.press((2.5, 2), touch=True)
    assert not desk.view.drags


def test_a_tap_in_a_box_with_three_sides_closes_it_in_the_players_colour():
    desk = boxes("a1b1 a1a2 a2b2", sides=(1, 0))
    desk.click((0.5, 3.5), touch=True)
    desk.wait()
    assert (desk.moves[-1], desk.sounds) == ("b1b2", ["move", "score"])
    assert desk.colour((0.25, 3.25), SEEN) == "blue"


def test_all_lines_of_the_last_turn_are_marked():
    desk = boxes("a1b1 a1a2 a2b2 b1b2 d5e5")
    marked = [desk.colour(at, SEEN) for at in [(0.5, 3), (1, 3.5), (3.5, 0)]]
    assert marked == ["ink", "red", "red"]


def test_a_line_that_is_drawn_says_so():
    desk = boxes("a1b1")
    desk.click((0.5, 4))
    assert (desk.notices, desk.sounds) == (["The line a1b1 is drawn already."], ["refuse"])


@pytest.mark.parametrize("size", "345")
def test_the_keys_reach_every_line(size):
    desk = boxes(size=size)
    for _ in range(2 * int(size) + 1):
        desk.type("ArrowUp")
    for _ in range(2 * int(size) + 1):
        desk.type(*["ArrowLeft"] * 5, *["ArrowRight"] * 5, "ArrowDown")
    spoken = {"".join(re.findall(r"[a-z]\d", words)) for words in desk.spoken}
    assert spoken == set(desk.view.position.moves())


def test_the_keyboard_tells_what_a_line_would_do_before_it_draws():
    desk = boxes("a3b3 a4b4")
    desk.type("Enter", *["ArrowLeft"] * 4, "ArrowUp", "Enter", "ArrowRight")
    assert desk.moves[2:] == ["a3a4"]
    assert desk.spoken[-3:] == [
        "From a3 to b3, taken.",
        "From a3 to a4, a third side.",
        "From b3 to b4, closes a box.",
    ]


def test_a_player_who_leaves_is_the_last_move_and_fades():
    desk = boxes("a1b1 a1a2 a2b2 b1b2", sides=(0, 1, 2), seats=3)
    assert desk.colour((0.25, 3.25), SEEN) == "blue"
    desk.show([*desk.moves, "!0"])
    desk.wait()
    assert desk.colour((0.25, 3.25), SEEN) != "blue"


def test_a_hint_is_outlined():
    desk = boxes()
    desk.stage.show(replace(desk.view.scene, suggestion="a1b1"))
    assert desk.colour((0.5, 3.89), SEEN) == "hint"
