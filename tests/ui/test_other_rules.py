"""An author has changed a game while tabs were open, or games were saved."""

from dataclasses import dataclass, replace

import pytest

from parlor_client.games import GAMES
from parlor_client.games.kit import Option
from tests.ui.visitors import Visitor, friends, play

FOUR = GAMES["four-in-a-row"]
DIFFER = "The rules differ between your page and the other player's. Reload both."


@dataclass(frozen=True)
class NoSevenAtFirst(FOUR.start):
    def play(self, move):
        if move == "7":
            raise ValueError("Not at first.")
        return FOUR.start().play(move)


@pytest.fixture
def change_rules(monkeypatch):
    """Tables that are open keep the game that they were opened with, as a page would."""
    monkeypatch.setitem(GAMES, FOUR.slug, replace(FOUR, revision="a1"))
    changed = replace(FOUR, revision="b2", start=NoSevenAtFirst)
    return lambda: monkeypatch.setitem(GAMES, FOUR.slug, changed)


@pytest.mark.parametrize("first", [0, 1], ids=["host", "guest"])
def test_both_are_told_and_once_both_have_reloaded_the_game_goes_on(world, change_rules, first):
    people = friends(world, "12")
    change_rules()
    people[first].open()
    world.run(3)
    assert [visitor.text for visitor in people] == [DIFFER] * 2
    people[1 - first].click("Reload")
    world.run(3)
    play("34", *people)
    assert [(visitor.moves, visitor.text) for visitor in people] == [("1234", "")] * 2


SIZE = Option("size", "Size", ("1", "2"), "1")
SIZED = replace(FOUR, revision="a1", start=lambda size="1": FOUR.start(), options=(SIZE,))


@pytest.mark.parametrize(
    ("change", "text"),
    [
        ({"sides": FOUR.sides[::-1]}, DIFFER),
        ({"either_side_starts": False}, DIFFER),
        ({"options": (SIZE._replace(choices=("1", "3")),)}, DIFFER),
        ({"options": (SIZE._replace(default="2"),)}, DIFFER),
        ({"options": (SIZE._replace(title="Board", labels=("S", "L")),), "title": "Four"}, ""),
    ],
)
def test_sides_and_options_count_beside_the_revision(world, monkeypatch, change, text):
    monkeypatch.setitem(GAMES, FOUR.slug, SIZED)
    host = Visitor(world)
    host.click("Create room", "Yellow")
    monkeypatch.setitem(GAMES, FOUR.slug, replace(SIZED, **change))
    guest = Visitor(world, "den")
    world.run(3)
    assert (guest.text, guest.at_table) == (text, not text)


def test_a_save_whose_option_has_gone_is_kept_as_one_of_other_rules(world, monkeypatch):
    monkeypatch.setitem(GAMES, FOUR.slug, SIZED)
    host, _ = friends(world, "12")
    monkeypatch.setitem(GAMES, FOUR.slug, replace(SIZED, options=()))
    host.open()
    assert host.text.startswith("The rules have changed since this game was saved")
    monkeypatch.setitem(GAMES, FOUR.slug, SIZED)
    host.open()
    assert host.moves == "12"


def test_a_newcomer_with_other_rules_does_not_play_and_the_host_hears_why(world, change_rules):
    host = Visitor(world)
    host.click("Create room", "Yellow")
    change_rules()
    guest = Visitor(world, "den")
    world.run(3)
    assert (host.text, guest.text, guest.at_table) == (DIFFER, DIFFER, False)
    host.click("Reload")
    world.run(3)
    assert (guest.status, guest.text) == ("You are Red. Opponent's turn", "")


def test_a_save_that_the_new_rules_refuse_is_kept_until_a_new_game_is_wanted(world, change_rules):
    people = friends(world, "71")
    change_rules()
    for visitor in people:
        visitor.open()
        assert visitor.text.startswith("The rules have changed since this game was saved")
        visitor.click("Cancel")
        assert visitor.screen.unfinished[0].facts[0] == "The rules have changed"
        visitor.click("Continue")
    for visitor in people:
        visitor.click("New game")
    world.run(3)
    people[1].click("Join it as it is now")
    world.run(3)
    people[0].click("Red")
    play("12", *people)
    assert [(visitor.moves, visitor.text) for visitor in people] == [("12", "")] * 2
