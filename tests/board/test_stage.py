import random
import sys
from collections import Counter
from dataclasses import replace

import pygame
import pytest

from parlor_client.board.cards import CardView
from parlor_client.board.theme import DARK, LIGHT
from parlor_client.games import GAMES
from parlor_client.games.kit import HIDDEN
from tests.board.desk import Desk
from tests.games.playing import rolled
from tests.support.quick import assert_reaches, fewer

KEYS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Enter", " ", "Escape", *"wbRY147x"]


def fumble(desk, chance):
    """One thing that a player, the opponent or the clock might do."""
    left, top, width, height = desk.bounds
    at = (left + chance.random() * width, top + chance.random() * height)
    touch, legal = chance.random() < 0.5, desk.view.position.moves()
    chance.choice(
        [
            lambda: desk.press(at, touch),
            lambda: desk.press((at[0], top + height - 0.5), touch),
            lambda: desk.point(at, touch),
            lambda: desk.release(at, touch),
            lambda: desk.click(at, touch=touch),
            lambda: desk.type(chance.choice(KEYS)),
            lambda: desk.show([*desk.moves, chance.choice(legal)] if legal else []),
            lambda: desk.show(desk.moves, my_turn=chance.random() < 0.8),
            lambda: desk.show(desk.moves[: -chance.choice([1, 2])]) if touch else None,
            lambda: desk.stage.let_go() if touch else None,
        ]
    )()
    desk.wait(chance.choice([0.01, 0.05, 0.3]))


@pytest.mark.parametrize("slug", GAMES)
def test_whatever_happens_only_legal_moves_are_made_and_no_stale_pixel_stays(slug):
    desk, chance = Desk(slug, " ".join(rolled(slug)[0]), room=(200, 280)), random.Random(1)
    for _ in range(fewer(1500)):
        fumble(desk, chance)  # The desk replays every move through the rules.
        patched = desk.picture()
        desk.stage._painted = []
        assert desk.picture() == patched
    assert_reaches(Counter(desk.sounds), ("move", "take-back", "refuse"))


@pytest.mark.parametrize("slug", GAMES)
def test_a_swipe_makes_no_move_wherever_it_begins_and_a_tap_may_slip(slug):
    desk = Desk(slug, " ".join(before := list(rolled(slug)[0])))
    left, top, width, height = desk.bounds

    def moves_by(start, end):
        desk.show(before)
        desk.type("r")  # In Linkage, a tap needs a plate in hand.
        desk.press(start, touch=True)
        if not (slug == "linkage" and desk.view.drags):  # That takes a plate from the pool.
            desk.release(end, touch=True)
        desk.stage.let_go()
        if isinstance(desk.view, CardView) and desk.view.picked:  # A first tap only lifts a card.
            desk.view.put_back()
            return True
        return desk.moves != before

    steps = range(1, 24)
    places = [(left + width * x / 24, top + height * y / 24) for x in steps for y in steps]
    for x, y in places:
        across = x + width / 2 * (1 if x < left + width / 2 else -1)
        down = y + height / 2 * (1 if y < top + height / 2 else -1)
        assert not moves_by((x, y), (across, y))
        assert not moves_by((x, y), (x, down))
    assert any(moves_by((x, y), (x + width / 40, y)) for x, y in places)


@pytest.mark.parametrize("slug", GAMES)
def test_a_move_repaints_a_small_part_and_then_nothing(slug):
    desk = Desk(slug, " ".join(rolled(slug)[0]))
    share = 0.75 if isinstance(desk.view, CardView) else 0.1  # There a whole hand moves.
    desk.show([*desk.moves, desk.view.position.moves()[0]])
    desk.wait(0.05)
    width, height = desk.stage.surface.get_size()
    assert 0 < sum(part.w * part.h for part in desk.wait(0.016)) < width * height * share
    desk.wait()
    desk.show(desk.moves)
    assert not desk.motions.busy
    assert desk.wait() == []
    assert desk.sounds == ["move"]


@pytest.mark.parametrize("slug", GAMES)
def test_with_reduced_motion_every_change_is_whole_at_once(slug):
    desk = Desk(slug, " ".join(rolled(slug)[0]))
    desk.motions.enabled = False
    empty = desk.picture()
    desk.show([*desk.moves, desk.view.position.moves()[0]])
    assert desk.picture() != empty
    assert desk.wait() == []
    desk.show(desk.moves[:-1])
    assert desk.picture() == empty
    assert desk.sounds == ["move", "take-back"]


@pytest.mark.parametrize("slug", GAMES)
@pytest.mark.parametrize("room", [(296, 340), (330, 300), (1098, 1800), (1125, 1125), (2000, 500)])
def test_the_board_fills_its_room_one_way_and_fits_the_other(slug, room):
    width, height = Desk(slug, room=room).stage.surface.get_size()
    assert 0.93 < max(width / room[0], height / room[1]) <= 1


@pytest.mark.parametrize("slug", GAMES)
def test_the_corners_have_the_colour_of_the_page(slug):
    desk = Desk(slug)
    for theme in (DARK, LIGHT):
        desk.fit((400, 600), theme)
        assert desk.stage.surface.get_at((0, 0)) == pygame.Color(theme.page)


@pytest.mark.parametrize("last", ["4", HIDDEN], ids=["a move", "a secret that is shown"])
def test_showing_a_move_takes_no_more_steps_late_than_early(last):
    def steps_after(count):
        desk, steps = Desk("four-in-a-row", "4"), []
        scene, earlier = desk.view.scene, ("4",) * count
        desk.view.scene = replace(scene, moves=(*earlier, last))
        following = replace(scene, moves=(*earlier, "4", "4"))
        sys.setprofile(lambda *_: steps.append(None))
        try:
            desk.view.show(following)
        finally:
            sys.setprofile(None)
        assert desk.sounds == ["move"]
        return len(steps)

    assert steps_after(10_000) <= steps_after(10)
