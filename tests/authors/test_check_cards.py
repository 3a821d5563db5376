"""`parlor check` on piles, cards that are shown or passed, and secrets of several players."""

import re

import pytest

from parlor.check.effort import Effort
from parlor.check.players import Viewer
from parlor.check.secrets_and_leaving import SecretsAndLeaving
from parlor.check.worker import Examination
from tests.authors.games import edit, knights

# Two are dealt two cards each. The first passes one, both play one, and the higher wins.
RULES = """
from dataclasses import dataclass, replace

from parlor_client.games.cards import take, unseen
from parlor_client.games.kit import CHANCE, HIDDEN

CARDS = list("123456")
LAST = {}


@dataclass(frozen=True)
class Position:
    hands: tuple = ((), ())
    moved: tuple = ()

    @property
    def draws_from(self):
        return "deck"

    @property
    def turn(self):
        return (CHANCE, CHANCE, CHANCE, CHANCE, 0, 1, 0, 0)[len(self.moved)]

    @property
    def secret_of(self):
        return (0, 1, 0, 1, (0, 1), None, None, None)[len(self.moved)]

    @property
    def cards_go_to(self):
        return 1 if len(self.moved) == 4 else None

    @property
    def over(self):
        return len(self.moved) == 7

    @property
    def winner(self):
        return int(self.moved[5] > self.moved[6]) if self.over else None

    def cards_shown(self, move):
        return (move,)

    def moves(self):
        if self.turn == CHANCE:
            return unseen(CARDS, self.moved)
        hand = self.hands[self.turn]
        return [] if self.over else sorted(set(CARDS if HIDDEN in hand else hand))

    def play(self, move):
        if move not in self.moves() and (move != HIDDEN or self.secret_of is None):
            raise ValueError("Play a card of yours.")
        hands = list(self.hands)
        if self.turn == CHANCE:
            hands[len(self.moved) % 2] += (move,)
        else:
            hands[self.turn] = take(hands[self.turn], move)
        if len(self.moved) == 4:
            hands[1] += (move,)
        return Position(tuple(hands), (*self.moved, move))

    def describe(self, names):
        return [f"{name} has {hand}." for name, hand in zip(names, self.hands)]
"""
VIEW = """
from parlor_client.board.grid import GridView


class View(GridView):
    columns, rows, kept = 6, 1, ""

    def move_at(self, column, row):
        return str(column + 1)

    def draw(self, pen):
        hand = "".join(self.position.hands[1])
        pen.text((3, 0.5), f"({hand})", 0.5, "red")
"""
DECLARATION = """
from parlor_client.games.kit import Game

from .rules import Position

GAME = Game(__name__, "high", "High", ("A", "B"), Position, "Dare.", ("Dare.",), "Type a card.")
"""
PILE, NAME, SHOWN = "unseen(CARDS, self.moved)", 'return "deck"', "return (move,)"
SEERS = "(0, 1), None, None, None)"

FAULTS = {
    "a secret pile": (NAME, "return str(len(self.moved) // 2)", "pile '1' depends on a secret"),
    "a secret name": (NAME, 'return "deck" + "".join(self.moved[:1])', "draws_from depends on"),
    "no name": (NAME, "return 7", "not the name of a pile"),
    "no property": ("@property\n    def draws_from", "def draws_from", "needs @property"),
    "too many": ('list("123456")', 'list("123456") * 26', "156 cards, and a table shuffles"),
    "empty": (PILE, 'unseen("123", self.moved) or ["4"]', "which is empty. To shuffle"),
    "put back": (PILE, "CARDS", "not left in the pile 'deck'. To shuffle"),
    "left out": (PILE, f"{PILE}[bool(self.moved):]", "may come next, but moves.. leaves it out"),
    "shows too much": (SHOWN, "return (move, move)", "no such secret card of player 0"),
    "shows nothing": (SHOWN, "return ()", "cards_shown does not list it"),
    "no cards_shown": ("def cards_shown", "def unused", "cards_shown does not list it"),
    "shows a text": (SHOWN, "return move", "must return a tuple of cards"),
    "no receiver": ("def cards_go_to", "def unused", "name the receiver .* in cards_go_to"),
    "a blind receiver": (SEERS, "0, None, None, None)", r"Let secret_of be \(0, 1\)"),
    "a stranger sees": (SEERS, "(0, 2), None, None, None)", "a tuple of different players"),
    "the mover is blind": (SEERS, "(1,), None, None, None)", "its owner's own move"),
    "seers peek": (
        SEERS,
        "(0, 1) if '?' in self.moved else (0,), None, None, None)",
        "secret_of depends on a secret",
    ),
    "describe leaks": (
        'return [f"{name} has {hand}."',
        "LAST.update(enumerate(self.moved) if HIDDEN not in self.moved else ())\n"
        '        return [f"{name} has {LAST.get(len(self.moved) - 1)}."',
        "describe.. leaks a secret",
    ),
}


def examine(folder, *edits):
    package = knights(folder)
    for file, text in ("rules.py", RULES), ("view.py", VIEW), ("__init__.py", DECLARATION):
        (package / file).write_text(text)
    for file, old, new in edits:
        edit(package / file, old, new)
    return Examination(package, Effort(5, 5), seed=0).run()


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.not_quick
def test_sound_rules_pass(tmp_path):
    report = examine(tmp_path)
    assert (report.findings, report.notes, report.played["secrets"]) == ([], [], 5)
    assert "real table 1" in str(report)


@pytest.mark.parametrize(("old", "new", "cause"), FAULTS.values(), ids=FAULTS)
def test_a_fault_is_named_with_what_to_do(tmp_path, old, new, cause):
    findings = examine(tmp_path, ("rules.py", old, new)).findings
    assert any(re.search(cause, finding.cause) for finding in findings), findings


@pytest.mark.not_quick
def test_a_view_that_keeps_a_hand_for_the_next_player_is_found(tmp_path):
    keeps = 'hand = self.kept = "".join(self.position.hands[1]).strip("?") or self.kept'
    report = examine(tmp_path, ("view.py", 'hand = "".join(self.position.hands[1])', keeps))
    assert "the view leaks" in report.findings[0].cause


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (SHOWN, "return (move, move)", "player 0 is accused of cheating"),
        ('list("123456")', 'list("123456") * 26', "over 150 cards"),
        ("HIDDEN in hand else hand", "HIDDEN in self.moved else hand", "do not hold|accused"),
    ],
)
@pytest.mark.not_quick
def test_the_real_table_has_the_last_word_on_what_the_probes_miss(
    tmp_path, monkeypatch, old, new, cause
):
    monkeypatch.setattr(SecretsAndLeaving, "secrets", lambda *_: None)
    monkeypatch.setattr(Viewer, "draws", lambda *_: None)
    finding = examine(tmp_path, ("rules.py", old, new)).findings[0]
    assert re.search(f"at a real table, with honest players: .*({cause})", finding.cause)
