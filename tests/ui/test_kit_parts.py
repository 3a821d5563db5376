"""Teams, points, draws, forced moves, undoing and free text, as the players see them."""

import pytest

from parlor_client.ui.offers import Do
from tests.table.kit_games import FLEET, kit_games  # noqa: F401
from tests.ui.visitors import Visitor, company, play

pytestmark = pytest.mark.usefixtures("kit_games")


def turns(*people):
    return [each.screen.board.turn for each in people]


def labels(visitor):
    return [offer.label for offer in visitor.offers]


def reviewed(world, visitor):
    """By the link, in another browser."""
    visitor.click("Review")
    visitor.do(Do.COPY_REVIEW)
    return Visitor(world, visitor.copied)


def stakes(world):
    ann = Visitor(world, player="Ann", game="stakes")
    ann.click("Create room", "Odd")
    return ann, Visitor(world, "den", player="Bea")


@pytest.mark.not_quick
def test_partners_are_named_and_win_together(world):
    ann, bea, *_ = people = company(world, "partners", 4)
    watcher = Visitor(world, ann.invite)
    assert ann.status == "You are North, with Cy. Your turn"
    play(["win"], *people)
    assert turns(*people, watcher) == ["You win", "You lose"] * 2 + ["Winners: Ann, Cy"]
    assert bea.told[-1] == "The winners: Ann, Cy."
    assert turns(reviewed(world, bea)) == ["Winners: North, South"]


def test_friends_choose_their_partners_while_the_table_gathers(world):
    ann, bea = company(world, "partners", 4, come=2)
    bea.click("Choose partners", "Play with Ann")
    assert (ann.told[-1], bea.screen.board.role) == (
        "You now play with Bea.",
        "You are South, with Ann",
    )
    ann.click("Choose partners", "Play against Bea")
    assert bea.told[-1] == "You have no partner yet."


@pytest.mark.not_quick
def test_at_a_full_table_the_others_are_asked(world):
    ann, bea, cy, di = company(world, "partners", 4)
    di.click("Choose partners", "Play with Ann")
    assert cy.text == "Di would like a new game, with these two changing seats: Cy (you), Di."
    cy.click("Decline")
    assert di.told[-1] == "The partners stay as they are."
    di.click("Choose partners", "Play with Ann")
    for each in ann, bea, cy:
        each.click("Allow")
    assert ann.status == "You are North, with Di. Your turn"


def test_the_score_adds_points(world):
    ann, bea = stakes(world)
    play(["win"], ann, bea)
    assert (bea.told[-1], ann.screen.players.score) == ("Points: Ann 3, You -3.", "3 – -3")


def test_a_draw_is_offered_declined_and_agreed(world):
    ann, bea = stakes(world)
    ann.click("Offer a draw")
    assert (ann.text, bea.text) == (
        "You have offered a draw. Waiting for Bea.",
        "Ann offers a draw.",
    )
    play(["pass", "pass"], ann, bea)
    assert (ann.told[-1], bea.prompt) == ("Your offer of a draw was declined.", None)
    bea.click("Offer a draw")
    ann.click("Allow")
    assert (turns(ann, bea), bea.told[-1]) == (["Draw"] * 2, "A draw is agreed.")
    assert turns(reviewed(world, bea)) == ["Draw agreed"]


def test_other_games_have_neither_button(world):
    ann, *_ = company(world, "battleship", 2)
    assert not {"Offer a draw", "Choose partners"} & {*labels(ann)}


def test_people_at_one_device_agree_in_one_step(world):
    both = Visitor(world, game="stakes")
    both.click("Play on this device", "Odd", "Offer a draw", "Allow")
    assert turns(both) == ["Draw"]


@pytest.mark.parametrize(("moves", "turn"), [([], "Draw"), (["pass"], "You lose")])
def test_the_computer_takes_a_draw_only_if_it_cannot_do_better(world, moves, turn):
    ann = Visitor(world, game="stakes")
    ann.click("Play the computer", "Odd")
    for action, detail in *((Do.MOVE, move) for move in moves), (Do.OFFER_DRAW, ""):
        ann.app.do(action, detail)
    world.run(2)
    assert turns(ann) == [turn]


def test_a_move_within_ones_turn_is_taken_back_at_once(world):
    ann, bea = stakes(world)
    play(["again"], ann, bea)
    ann.click("Take back")
    assert (bea.moves, bea.prompt) == ("", None)


def test_both_lay_their_fleets_at_once_and_nobody_is_told_of_passes(world):
    ann, bea = company(world, "battleship", 2)
    assert turns(ann, bea) == ["Your turn"] * 2
    play(["j1v"], bea)
    bea.click("Take back")
    play(FLEET, bea)
    play([*FLEET, "a1", "j9"], ann, bea)
    assert ann.screen.board.move_list.words[-4:] == (
        "Ann fires at a1",
        "Hit!",
        "Bea fires at j9",
        "Miss!",
    )
    assert (ann.screen.board.move_list.remarks, ann.told[1:], bea.told) == ((), [], [])


def test_one_device_is_passed_on_once_for_each_fleet(world):
    both = Visitor(world, game="battleship")
    both.click("Play on this device")
    for name in "Player 1", "Player 2":
        both.click(f"I am {name}")
        play(FLEET, both)
    both.click("I am Player 1")
    play(["a1"], both)
    assert (both.moves[-5:], both.labels) == ("a1hit", ["I am Player 2"])


def test_the_computer_hides_a_fleet_and_answers(world):
    ann = Visitor(world, game="battleship")
    ann.click("Play the computer")
    play(FLEET, ann)
    world.run(5)
    play(["e5"], ann)
    world.run(2)
    assert (len(ann.screen.board.move_list.moves), turns(ann)) == (14, ["Your turn"])


def test_text_stays_as_it_was_typed_also_in_a_link(world):
    ann, bea = company(world, "secret-word", 2)
    guesses = ["<b>A-b_c.d/e,%41~41", "?x", "سلام", "𠮷野家", "Café"]
    assert not ann.do(Do.TYPE_MOVE, "x" * 21)
    assert ann.told[-1] == "That is too long. The limit is 20 characters."
    play(["नमस्ते", " Cafe\u0301 ", *guesses], ann, bea)
    world.run(2)
    listed = reviewed(world, bea).screen.board.move_list.moves
    assert (listed[:2], listed[2::2], listed[-1]) == (("नमस्ते", "Café"), (*guesses,), "right")
