"""A view's buttons and a game's words for its moves, and what `parlor check` makes of them."""

import shutil
from dataclasses import dataclass, replace

import pytest

from parlor.check import check
from parlor.check.findings import FaultError
from parlor.check.narrator import Narrator
from parlor_client.games import GAMES
from parlor_client.games.kit import CHANCE
from parlor_client.games.narration import narration
from parlor_client.outside import load
from tests.authors.games import edit
from tests.board.desk import Desk
from tests.support.processes import ROOT

ROW = '[Button("Roll", "roll"), Button("Hold", "hold")]'


def pig(folder, *edits):
    package = shutil.copytree(ROOT / "examples/pig", folder / "pig")
    for file, old, new in edits:
        edit(package / file, old, new)
    return package


def test_a_button_makes_its_move_or_says_why_not(tmp_path):
    GAMES["pig"] = load(pig(tmp_path, ("view.py", '"hold")', '"fold")')))
    desk = Desk("pig", player=0)
    assert [(each.label, each.works) for each in desk.stage.buttons()] == [
        ("Roll", True),
        ("Hold", False),
    ]
    for label in ("Hold", "Gone", "Roll", "Roll"):
        desk.stage.press_button(label)
    assert (desk.moves, desk.notices) == (["roll"], ["Roll or hold.", "It is not your turn."])
    assert not any(each.works for each in desk.stage.buttons())


def test_buttons_follow_the_views_own_state_and_show_a_hint(tmp_path):
    asking = '[Button("More", lambda: setattr(self, "open", True))]'
    row = f'{ROW} if hasattr(self, "open") else {asking}'
    GAMES["pig"] = load(pig(tmp_path, ("view.py", ROW, row)))
    desk = Desk("pig")
    desk.stage.press_button("More")
    desk.stage.show(replace(desk.view.scene, suggestion="hold"))
    assert desk.stage.buttons() == (("Roll", True, False), ("Hold", True, True))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "old", "new", "finding"),
    [
        ("view.py", '"roll")', '"Roll")', "has the move 'Roll', which is spelt 'roll'"),
        ("view.py", '"Hold"', '"Roll"', "the same label"),
        ("view.py", ROW, '["roll"]', "a list of Button"),
        ("view.py", '"hold")', "lambda: 1 / 0)", r"(?s)ZeroDivisionError.*the button 'Hold'"),
        ("view.py", ROW, "[]", "the view makes no move"),
        ("rules.py", 'f"{name} rolls"', "None", "narrate must return a sentence"),
    ],
)
def test_check_finds(tmp_path, file, old, new, finding):
    with pytest.raises(AssertionError, match=finding):
        check(pig(tmp_path, (file, old, new)), games=10)


@dataclass(frozen=True)
class Dealing:
    """Twenty cards are dealt, a player knocks, and one more card is turned up."""

    count: int = 0
    over, winner, draws_from = False, None, "deck"

    @property
    def turn(self):
        return 0 if self.count in (20, 22) else CHANCE

    def play(self, move):
        return Dealing(self.count + 1)


DEAL = (*map(str, range(20)), "knock", "QS")


def dealing(narrate=None):
    return replace(GAMES["four-in-a-row"], start=Dealing, narrate=narrate)


def test_a_deal_is_told_once_however_it_arrives():
    positions = [Dealing(count) for count in range(23)]
    whole = narration(dealing(), DEAL, positions, ("A", "B"), range(22))
    assert whole == ["The cards are dealt.", *[None] * 19, "", "Turned up: QS."]
    for place in range(22):
        so_far = DEAL[: place + 1], positions[: place + 2]
        assert narration(dealing(), *so_far, ("A", "B"), range(place, place + 1)) == [whole[place]]


def test_check_finds_words_that_flood_the_record():
    Narrator(dealing(lambda *_: "Ann deals")).narrates(Dealing(20), DEAL[:20])
    with pytest.raises(FaultError, match="one deal 20 lines"):
        Narrator(dealing(lambda _, move, *__: f"Dealt {move}")).narrates(Dealing(20), DEAL[:20])
