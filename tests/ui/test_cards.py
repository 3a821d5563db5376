"""What the screens say while cards are shuffled, and when a player leaves them."""

import pytest

from parlor_client.table.sync.hosting import RESULT_SECONDS
from parlor_client.ui.offers import Do
from tests.table.card_games import CARDS
from tests.ui.visitors import company

pytestmark = pytest.mark.usefixtures("party")


def turns_shown(world, visitor, seconds):
    shown = {}
    for step in range(int(seconds * 10)):
        shown.setdefault(visitor.screen.board.turn, step / 10)
        world.run(0.1)
    return shown


def test_a_result_stays_up_while_the_next_game_is_shuffled(world):
    ann, bea = company(world, "tricks", 2)
    ann.click("Resign", "Yes, resign")
    world.relay.delays = lambda sent: [0.4]
    shown = turns_shown(world, bea, 8)
    assert list(shown) == ["You win", "Your turn"]
    assert shown["Your turn"] == pytest.approx(RESULT_SECONDS, abs=1)
    assert set(CARDS) & set(bea.screen.board.scene.moves)


def test_a_shuffle_that_stalls_is_shown(world, monkeypatch):
    ann, bea = company(world, "tricks", 2)
    ann.click("Resign", "Yes, resign")
    monkeypatch.setattr("parlor_client.table.fair.dealing.Dealing.step", lambda *_: None)
    assert list(turns_shown(world, bea, 12)) == ["You win", "Shuffling…"]


def test_the_others_are_told_who_has_left_their_cards_to_the_computer(world):
    ann, _, cy = company(world, "tricks", 3)
    cy.click("Leave")
    assert "you give up this game" in cy.display.question.text
    cy.click("Leave for good")
    assert ann.told[-2:] == ["Cy has left.", "The computer plays in that seat now."]
    assert ann.screen.board.turn == "Your turn"


def test_the_others_are_told_why_a_hand_is_dealt_again(world):
    ann, bea, cy = company(world, "shed", 3)
    cy.close()
    world.run(20)
    ann.click("People", "Remove Cy")
    bea.click("Allow")
    world.run(2)
    assert "Their cards are gone with them, so the hand is dealt again." in ann.told
    assert not any("taken back" in sentence for sentence in ann.told)


@pytest.mark.not_quick
def test_one_who_finds_their_seat_freed_is_not_told_of_their_cards_as_of_anothers(world):
    ann, bea, cy = company(world, "shed", 3)
    cy.close()
    world.run(20)
    ann.do(Do.FREE_SEAT, ann.app._playing.session.table.state.member_at(2))
    bea.click("Allow")
    cy.open()
    world.run(2)
    assert cy.told[-1] == "The others have freed your seat."
