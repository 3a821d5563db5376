"""The record in words, and what else a player reads of a game with dice."""

from dataclasses import dataclass, replace

import pytest

from parlor_client.games import GAMES
from parlor_client.games.kit import CHANCE
from parlor_client.games.queries import Clock
from parlor_client.ui.offers import Do
from tests.ui.visitors import Visitor, company, play


def record(visitor):
    return visitor.screen.board.move_list.words


def test_liars_dice_reads_as_what_happened(world):
    ann, bea = company(world, "liars-dice", 2, dice="3")
    play(["1x4", "6x6"], ann, bea)
    assert record(bea) == ("Ann rolls", "Bea rolls", "Ann bids 1 four", "Bea bids 6 sixes")
    play(["liar"], ann)
    world.run(1)
    assert record(bea)[4] == "Ann calls, Bea loses a die"


def test_a_leaver_is_named_as_the_reason_that_the_bidding_starts_again(world):
    ann, bea, cy = company(world, "liars-dice", 3)
    play(["1x2", "1x3"], ann, bea)
    bea.click("Leave", "Leave for good")
    words = "Bea is out, so the bidding starts again."
    assert (words in cy.told, record(ann)[-1]) == (True, words)


def test_a_game_with_no_words_of_its_own_shows_no_code_either(world, party):
    ann, bea = company(world, "rock-paper-scissors", 2)
    ann.do(Do.MOVE, "paper")
    assert record(bea) == ("Ann has chosen.",)
    alone = Visitor(world, game="race", seats=1)
    alone.click("Play the computer")
    play(["roll"], alone)
    assert record(alone) == ("", f"Rolled: {alone.moves[-1]}.")


def test_each_players_boxes_are_counted_beside_their_name(world):
    ann, bea = company(world, "dots-and-boxes", 2)
    play(["a1b1", "a1a2", "a2b2", "b1b2"], ann, bea)
    assert [player.points for player in ann.screen.players.seats] == ["0", "1"]
    assert ann.screen.board.scene.lists_players


def test_only_a_player_whose_clock_runs_is_hurried(world):
    people = company(world, "liars-dice", 2, clock=Clock(60, 2))
    assert not any(person.screen.board.scene.hurried for person in people)
    play(["1x2", "1x3"], *people)
    assert [person.screen.board.scene.hurried for person in people] == [True, False]


@pytest.mark.parametrize(
    ("game", "moves", "last"),
    [
        ("four-in-a-row", "4 3", "Bea plays column 3"),
        ("linkage", "Ra1b1 Yc4c5", "Bea lays yellow on c4 and c5"),
        ("dots-and-boxes", "a1b1", "Ann joins a1 and b1"),
        ("dots-and-boxes", "a1b1 a1a2 a2b2 b1b2", "Bea joins b1 and b2, and closes a box"),
    ],
)
def test_the_record_a_screen_reader_and_a_review_have_the_same_words(world, game, moves, last):
    ann, bea = company(world, game, 2)
    if ann.screen.choice:
        ann.do(Do.CHOOSE, "0")
    play(moves.split(), ann, bea)
    assert record(ann)[-1] == ann.heard[-1] == bea.heard[-1] == last
    ann.click("Resign", "Yes, resign", "Review")
    assert (record(ann)[-1], ann.screen.board.scene.names) == (last, ("Ann", "Bea"))


@dataclass(frozen=True)
class Toss:
    """Chance names the first player."""

    turn: int = CHANCE
    over, winner = False, None

    def moves(self):
        return self.faces

    def play(self, move):
        return replace(self, turn=int(move))


@pytest.mark.parametrize(
    ("faces", "told"), [("01", "Chance decides who starts."), ("0", "More starts.")]
)
def test_the_choice_of_side_says_truly_who_starts(world, monkeypatch, faces, told):
    monkeypatch.setattr(Toss, "faces", faces, raising=False)
    monkeypatch.setitem(GAMES, "linkage", replace(GAMES["linkage"], start=Toss, tally=None))
    (ann,) = company(world, "linkage", 2, come=1)
    assert ann.screen.choice.hint.endswith(told)


def test_a_move_is_put_into_words_once_for_the_record_and_anew_after_a_take_back(
    world, monkeypatch
):
    asked = []

    def narrate(before, move, after, names):
        asked.append(move)
        return f"Column {move}"

    monkeypatch.setitem(GAMES, "four-in-a-row", replace(GAMES["four-in-a-row"], narrate=narrate))
    both = Visitor(world)
    both.click("Play on this device", "Yellow")
    play("123", both)
    asked.clear()
    both.click("Take back")
    play("4", both)
    assert (record(both), set(asked)) == (("Column 1", "Column 2", "Column 4"), {"4"})


def test_a_review_calls_those_who_share_a_device_and_gave_no_name_by_their_sides(world):
    both = Visitor(world, player="Ann")
    both.click("Play on this device", "Yellow")
    play("1212121", both)
    both.click("Review")
    assert both.screen.board.scene.names == ("Ann", "Red")
