from dataclasses import dataclass, replace

import pytest

from parlor_client.games import GAMES
from parlor_client.games.kit import Tally
from parlor_client.ui.offers import Do
from tests.ui.visitors import Visitor, company, friends, play

FOUR = GAMES["four-in-a-row"]


@pytest.mark.parametrize(
    ("by", "reply", "said"),
    [
        (1, ["Decline"], ["Your take-back was declined."]),
        (1, ["Allow"], ["2 moves were taken back."]),
        (0, ["Never mind"], []),
        (1, ["Resign", "Yes, resign"], ["Opponent resigned."]),
    ],
)
def test_what_became_of_a_take_back(world, by, reply, said):
    people = host, guest = friends(world, "12")
    host.click("Take back")
    assert guest.text == "Ann asks to take 2 moves back."
    host.told.clear()
    people[by].click(*reply)
    assert (host.told, host.text, guest.text) == (said, "", "")


def test_a_move_withdraws_a_take_back_without_a_word(world):
    host, guest = friends(world, "12")
    host.click("Take back")
    host.told.clear()
    play("3", host)
    assert (host.told, guest.text) == ([], "")


def test_a_take_back_of_one_move_is_announced_as_one(world):
    host, guest = friends(world, "1")
    host.click("Take back")
    assert guest.text == "Ann asks to take a move back."
    guest.click("Allow")
    assert host.told[-1] == "A move was taken back."


def test_nobody_can_react_to_an_absent_player(world):
    host, guest = friends(world, "1")
    host.click("React", "👋 Hello")
    assert (host.told[-1], guest.told[-1]) == ("You: 👋 Hello", "Ann: 👋 Hello")
    world.run(2)
    host.click("React")
    guest.close()
    world.run()
    host.click("😅 Oops")
    assert host.told[-1] == "Nobody is here to see it."
    assert Do.ASK_FOR_REACTION not in host.screen.tools


def test_a_spectator_is_told_who_drew(world, party):
    ann, bea, _ = company(world, "race", 3)
    watcher = Visitor(world, ann.invite)
    bea.click("Resign", "Yes, resign")
    assert watcher.screen.board.turn == "Draw: Ann, Cy"


def test_a_new_game_in_which_the_sides_swap_is_announced(world):
    host = Visitor(world, game="linkage")
    host.click("Play the computer", "More", "Resign", "Yes, resign")
    world.run(5)
    assert host.told[-1] == "A new game has begun. You are Fewer."


@dataclass(frozen=True)
class Greedy:
    """A 1 keeps the turn."""

    turn: int = 0
    over, winner = False, None

    def play(self, move):
        return self if move == "1" else Greedy(1 - self.turn)


@pytest.mark.parametrize(
    ("extra_turns", "remark", "to_mover", "to_other"),
    [
        (True, "again", "You move again.", "Ann moves again."),
        (False, "pass", "Opponent has no move, and passes.", "You have no move, and pass."),
    ],
)
def test_an_earned_turn_is_no_pass(world, monkeypatch, extra_turns, remark, to_mover, to_other):
    monkeypatch.setitem(GAMES, FOUR.slug, replace(FOUR, start=Greedy, extra_turns=extra_turns))
    host, guest = friends(world, "12")
    assert (host.told[-1], guest.told[-1]) == (to_mover, to_other)
    assert guest.screen.board.move_list.remarks == ((1, remark),)


@pytest.mark.parametrize("extra_turns", [None, lambda before, after: None])
def test_a_turn_of_several_moves_is_not_announced(world, monkeypatch, extra_turns):
    monkeypatch.setitem(GAMES, FOUR.slug, replace(FOUR, start=Greedy, extra_turns=extra_turns))
    host, guest = friends(world)
    host.told.clear(), guest.told.clear()
    play("112", host, guest)
    assert (guest.moves, host.told, guest.told) == ("112", [], [])
    assert guest.screen.board.move_list.remarks == ()


@pytest.mark.parametrize(("favours", "moods"), [(1, ["bad", "good"]), (None, ["", ""])])
def test_a_tally_is_good_or_bad_unless_it_is_tied(world, monkeypatch, favours, moods):
    monkeypatch.setitem(GAMES, FOUR.slug, replace(FOUR, tally=lambda _: Tally("1", favours)))
    assert [visitor.screen.board.tally[1] for visitor in friends(world)] == moods
