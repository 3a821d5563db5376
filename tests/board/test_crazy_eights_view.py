from dataclasses import replace

import pytest

from tests.board.desk import Desk

DEALT = "5H ? KC ? 8S ? 3D ? 9D ? JD ? QC ? 9S"
ROOM = 304, 380


def eights(moves="", room=ROOM):
    return Desk("crazy-eights", f"{DEALT} {moves}", room=room, player=0)


def place_of(desk, card):
    x, y = desk.view._places[desk.view.hand.index(card)]
    return x - 0.4, y


def piles(desk):
    x, y = desk.view.layout.middle
    return (x - 0.7, y), (x + 0.7, y)


def buttons(desk):
    return {button.label: button.works for button in desk.stage.buttons()}


@pytest.mark.parametrize("room", [ROOM, (900, 400)])
def test_a_finger_lifts_a_card_and_then_lays_it_on_the_discards(room):
    desk = eights(room=room)
    desk.click(place_of(desk, "9D"), touch=True)
    assert (desk.moves[-1], buttons(desk)) == ("9S", {"Play this card": True, "Put back": True})
    desk.click(piles(desk)[1], touch=True)
    assert desk.moves[-1] == "9D"


def test_a_tap_on_the_stock_draws_unless_it_puts_a_lifted_card_back():
    desk = eights()
    desk.click(place_of(desk, "9D"), touch=True)
    desk.click(piles(desk)[0], touch=True)
    assert (desk.moves[-1], desk.view.picked) == ("9S", ())
    desk.click(piles(desk)[0], touch=True)
    assert desk.moves[-1] == "draw"


@pytest.mark.parametrize(
    ("card", "advice"),
    [("2S", "2 of spades. You may play it."), ("2H", "2 of hearts. It does not fit, so pass.")],
)
def test_a_drawn_card_is_announced_and_pass_takes_the_place_of_draw(card, advice):
    desk = eights()
    assert buttons(desk) == {"Draw": True, "Pass": False}
    desk.stage.press_button("Draw")
    desk.show([*desk.moves, card])
    assert desk.spoken == [f"You drew the {advice}"]
    assert buttons(desk) == {"Draw": False, "Pass": True}
    desk.type("p")
    assert desk.moves[-1] == "pass"


@pytest.mark.parametrize(
    "name_diamonds",
    [
        lambda desk: desk.stage.press_button("Diamonds"),
        lambda desk: desk.type("d"),
        lambda desk: desk.click(dict(desk.view._targets())["8SD"].at, touch=True),
    ],
    ids=["button", "key", "felt"],
)
def test_an_eight_waits_for_its_suit(name_diamonds):
    desk = eights()
    desk.click(place_of(desk, "8S"))
    assert (desk.moves[-1], desk.spoken) == ("9S", ["Which suit is to follow?"])
    assert list(buttons(desk)) == ["Clubs", "Diamonds", "Hearts", "Spades"]
    name_diamonds(desk)
    assert desk.moves[-1] == "8SD"


def test_the_suits_go_away_though_the_move_is_not_taken():
    desk = eights()
    desk.view.outlets = replace(desk.view.outlets, move=lambda move: None)
    desk.click(place_of(desk, "8S"))
    desk.stage.press_button("Clubs")
    assert list(buttons(desk)) == ["Draw", "Pass"]


def test_an_eight_that_wins_needs_no_suit():
    desk = eights("9D 2D 3D 4D JD JH 5H QH QC 2C KC 3C")
    assert desk.sounds == []
    desk.click(place_of(desk, "8S"))
    assert desk.view.position.winner == 0


def test_the_suit_that_an_eight_asks_for_is_shown():
    assert len({eights(f"8S{suit}").picture() for suit in "CDHS"}) == 4


def test_another_players_card_is_seen_to_arrive_and_their_last_but_one_is_heard():
    desk = eights("9D 2D 3D 4D JD JH 5H QH QC 2C KC")
    desk.show([*desk.moves, "3C"])
    on_its_way = desk.picture()
    desk.wait()
    assert desk.picture() != on_its_way
    assert desk.sounds == ["move", "score"]
