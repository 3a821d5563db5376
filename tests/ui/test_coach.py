"""Hints, the review's coach and lessons, as a player meets them."""

import re
from dataclasses import replace

import pytest

from parlor_client.games import GAMES
from parlor_client.games.lessons import lesson_of
from parlor_client.ui.lobby import LobbyScreen
from parlor_client.ui.offers import Do
from parlor_client.ui.review import LessonScreen
from parlor_client.ui.tab import LESSON, Address
from tests.ui.visitors import Visitor, friends, play, strangers

MISSED_WIN = "review/four-in-a-row/1-2-1-2-1-2-7-2"
"""Yellow's fourth disc could have won, and Red's did."""


def suggestion(person):
    return person.screen.board.scene.suggestion


def test_a_hint_shows_a_good_move_until_the_position_changes(world):
    pair = Visitor(world)
    pair.click("Play on this device", "Yellow")
    play("121212", pair)
    pair.click("Hint")
    assert (suggestion(pair), pair.told[-1]) == ("1", "Try this: Player 1 plays column 1.")
    play("7", pair)
    assert suggestion(pair) is None
    pair.click("Hint")
    assert suggestion(pair) == "2"


def test_a_game_without_words_of_its_own_has_hints_in_notation(world, monkeypatch):
    monkeypatch.setitem(GAMES, "four-in-a-row", replace(GAMES["four-in-a-row"], narrate=None))
    pair = Visitor(world)
    pair.click("Play on this device", "Yellow", "Hint")
    assert pair.told[-1] == "Try this: Player 1 plays 4."


@pytest.mark.parametrize(
    ("slug", "words"),
    [
        ("dots-and-boxes", r"\w+ joins [a-z]\d and [a-z]\d[a-z, ]*"),
        ("linkage", r"\w+ lays [a-z]+ on [a-z]\d and [a-z]\d"),
        ("liars-dice", "Blue bids 2 fours"),
        ("crazy-eights", r"Blue plays the \w+ of hearts"),
        ("hearts", r"South passes West the [\w, ]+"),
    ],
)
def test_a_lesson_shows_its_move_in_words(world, slug, words):
    learner = Visitor(world)
    learner.do(Do.LEARN, slug)
    world.run(5)
    learner.click("Show me")
    assert re.fullmatch(rf"Try this: {words}\.", learner.told[-1])


def test_the_first_hint_is_the_only_column_that_wins(world):
    for _ in range(12):
        pair = Visitor(world)
        pair.click("Play on this device", "Yellow", "Hint")
        assert suggestion(pair) == "4"


def test_against_the_computer_a_hint_is_only_for_ones_own_turn(world):
    person = Visitor(world)
    person.click("Play the computer", "Yellow")
    play("4", person)
    assert not person.do(Do.HINT)
    world.run(1)
    person.click("Hint")
    assert suggestion(person) in person.screen.board.scene.position.moves()


def test_there_is_no_hint_against_a_person_or_while_one_is_awaited(world):
    waiting = Visitor(world, room_name="empty")
    waiting.click("Create room", "Yellow")
    host, guest = friends(world)
    for person in (waiting, host, guest, Visitor(world, host.invite), *strangers(world)):
        assert Do.HINT not in person.screen.tools
        person.do(Do.HINT)
        assert suggestion(person) is None


def test_a_review_marks_the_turning_point_and_shows_the_better_move(world):
    reader = Visitor(world, MISSED_WIN)
    graph = reader.screen.graph
    assert (6, True) in graph.marks
    assert graph.curves[0].values[6:] == (1, -1, -1)
    assert (7, "mistake") in reader.screen.board.move_list.remarks
    reader.click("Previous")
    assert reader.text == "Red wins with best play."
    reader.click("Show better move")
    assert reader.text == (
        "Yellow plays column 7. That throws away a win. This would keep it: Yellow plays column 1."
    )
    assert suggestion(reader) == "1"


def test_a_review_finds_a_loss_in_the_opening(world):
    reader = Visitor(world, "review/four-in-a-row/4-4-3-3-5-1-2")
    assert (3, True) in reader.screen.graph.marks
    reader.do(Do.GO_TO, "3")
    assert reader.text.startswith("Red plays column 3. That throws away")


def test_other_moves_can_be_tried_and_the_game_is_left_as_it_was(world):
    reader = Visitor(world, MISSED_WIN)
    reader.do(Do.GO_TO, "5")
    play("2", reader)
    assert reader.status == "Move 6 of 8. Yellow to move"
    play("6", reader)
    assert (reader.moves, reader.screen.board.role) == ("1212126", "Trying move 7")
    assert (reader.text, suggestion(reader)) == (
        "Red wins with best play. Try this: Red plays column 2.",
        "2",
    )
    assert not reader.do(Do.TYPE_MOVE, "9")
    play("51", reader)
    assert reader.screen.board.turn == "Yellow wins"
    reader.click("Previous", "Back to the game")
    assert (reader.moves, reader.screen.graph.at) == ("12121272", 6)


@pytest.mark.parametrize(
    ("notes", "at", "side"), [("", 0, "Yellow"), ("", 7, "Red"), ("/red-starts", 6, "Red")]
)
def test_any_position_can_be_played_on_against_the_computer(world, notes, at, side):
    reader = Visitor(world, MISSED_WIN + notes)
    reader.do(Do.GO_TO, str(at))
    reader.click("Play from here", "Medium")
    reader.open()
    assert (reader.status, reader.moves) == (f"You are {side}. Your turn", "12121272"[:at])
    assert reader.names[1] == "Computer"


def test_playing_on_from_a_table_keeps_the_seat_there(world):
    host, guest = friends(world, "1212121")
    guest.click("Review", "Previous", "Previous", "Play from here", "Easy")
    assert (guest.moves, guest.names[1]) == ("12121", "Computer")
    guest.press_back()
    guest.click(guest.offers[0].label)
    assert guest.names[1] == "Ann"
    assert host.at_table


def finish_lesson(learner):
    for _ in range(30):
        labels = [offer.label for offer in learner.offers]
        if "Show me" in labels:
            learner.click("Show me")
            assert learner.do(Do.MOVE, suggestion(learner))
        elif "Next" in labels:
            learner.click("Next")
        else:
            return
        learner.world.run(15)
    raise AssertionError("the lesson does not end")


@pytest.mark.parametrize("slug", GAMES)
def test_a_lesson_leads_to_a_game(world, slug):
    learner = Visitor(world)
    learner.do(Do.LEARN, slug)
    world.run(15)
    finish_lesson(learner)
    learner.click("Play the computer")
    assert learner.screen.board.game is GAMES[slug]


def test_a_wrong_move_gets_advice_and_a_second_is_shown_the_way(world):
    learner = Visitor(world)
    learner.do(Do.LEARN, "four-in-a-row")
    play("1", learner)
    assert not learner.do(Do.MOVE, "1"), "a double tap answers twice"
    world.run(1)
    before = learner.moves
    assert not learner.do(Do.MOVE, "1")
    assert (learner.moves, suggestion(learner)) == (before, None)
    assert "Where would the fourth lie?" in learner.text
    assert not learner.do(Do.MOVE, "2")
    assert suggestion(learner) == "5"
    learner.press_back()
    assert isinstance(learner.screen, LobbyScreen)


def test_a_table_goes_on_behind_a_lesson(world):
    host, guest = friends(world)
    guest.do(Do.LEARN, "four-in-a-row")
    play("4", host)
    assert isinstance(guest.screen, LessonScreen)
    assert guest.display.awaited
    finish_lesson(guest)
    guest.click("Back to the table")
    assert (guest.moves, guest.status) == ("4", "You are Red. Your turn")


@pytest.mark.parametrize("slug", GAMES)
def test_a_reload_keeps_every_step_of_a_lesson(world, slug):
    learner = Visitor(world)
    learner.do(Do.LEARN, slug)
    for _ in lesson_of(GAMES[slug])[:-1]:
        world.run(15)
        before = learner.screen
        learner.open()
        world.run(15)
        assert learner.screen == before
        if learner.do(Do.HINT) and suggestion(learner):
            learner.do(Do.MOVE, suggestion(learner))
        else:
            learner.click("Next")
    learner.open()
    learner.click("Back to the lobby")
    learner.open()
    assert isinstance(learner.screen, LobbyScreen)


def test_a_reload_keeps_a_lesson_and_the_table_behind_it(world):
    host, guest = friends(world)
    guest.do(Do.LEARN, "four-in-a-row")
    play("1", guest)
    guest.open()
    assert guest.screen.board.role == "Step 2 of 6"
    play("4", host)
    finish_lesson(guest)
    guest.click("Back to the table")
    guest.open()
    assert (guest.moves, guest.status) == ("4", "You are Red. Your turn")


def test_a_lesson_that_has_changed_is_kept_as_far_as_it_fits(world):
    learner = Visitor(world)
    learner.do(Do.LEARN, "four-in-a-row")
    learner.storage.set(LESSON, "four-in-a-row\n4\n5\n1\n4")
    learner.open()
    assert learner.screen.board.role == "Step 3 of 6"


def test_a_link_is_not_covered_by_a_lesson_that_the_tab_left_open(world):
    learner = Visitor(world)
    learner.do(Do.LEARN, "four-in-a-row")
    learner.history.append(Address(MISSED_WIN))
    learner.open()
    assert learner.screen.graph
    assert learner.storage.get(LESSON) is None
