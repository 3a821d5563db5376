"""`parlor check` on seats, options, chance, secrets and players who leave."""

import re
from dataclasses import replace

import pytest

from parlor.check import check
from parlor.check.effort import Effort
from parlor.check.variants import variants
from parlor.check.worker import Examination
from parlor_client.games import GAMES
from parlor_client.games.kit import Option
from parlor_client.outside.declaration import setup_faults
from tests.authors.games import edit, knights

# Each of up to three is dealt a card, and stays or folds. The highest card that stays wins.
RULES = """
from dataclasses import dataclass, replace

from parlor_client.games.kit import CHANCE, HIDDEN, REVEAL


@dataclass(frozen=True)
class Position:
    seats: int = 2
    deck: str = "123"
    cards: tuple = ()
    said: tuple = ()
    out: frozenset = frozenset()

    @property
    def playing(self):
        return [player for player in range(self.seats) if player not in self.out]

    def next_of(self, done):
        return next((player for player in self.playing if player not in dict(done)), None)

    def held(self):
        return {player: card for player, card in self.cards if player in self.playing}

    @property
    def secret_of(self):
        return self.next_of(self.cards)

    @property
    def turn(self):
        if self.next_of(self.cards) is not None:
            return CHANCE
        speaker = self.next_of(self.said)
        return REVEAL if speaker is None else speaker

    @property
    def over(self):
        return self.turn == REVEAL and HIDDEN not in self.held().values()

    @property
    def winners(self):
        if not self.over:
            return ()
        worth = {p: int(card) * ((p, "stay") in self.said) for p, card in self.held().items()}
        return tuple(player for player in worth if worth[player] == max(worth.values()))

    @property
    def winner(self):
        return self.winners[0] if len(self.winners) == 1 else None

    def moves(self):
        if self.turn == CHANCE:
            return [*self.deck, "1"]
        return [] if self.turn == REVEAL else ["stay", "fold"]

    def play(self, move):
        if self.turn == CHANCE and move in (*self.moves(), HIDDEN):
            return replace(self, cards=(*self.cards, (self.next_of(self.cards), move)))
        if move not in self.moves():
            raise ValueError("Stay or fold.")
        return replace(self, said=(*self.said, (self.turn, move)))

    def without(self, player):
        return replace(self, out=self.out | {player})

    def describe(self, names):
        return [f"{names[player]} has {card}." for player, card in self.cards]
"""
VIEW = """
from parlor_client.board.grid import GridView


class View(GridView):
    columns, rows = 2, 1

    def move_at(self, column, row):
        return ("stay", "fold")[column]

    def draw(self, pen):
        pen.box((1, 0.5), (1, 1), "red")
"""
DECLARATION = """
from parlor_client.games.kit import Game, Option

from .rules import Position

GAME = Game(
    __name__, "cards", "Cards", ("A", "B", "C"), Position, "Dare.", ("Dare.",), "Stay or fold.",
    fewest=2, options=(Option("deck", "Deck", ("123", "1234"), "123"),),
)
"""
CHOICES = '["stay", "fold"]\n'
DEAL = '[*self.deck, "1"]'
LEAVE = "out=self.out | {player})"


def in_rules(old, new):
    return "rules.py", old, new


def in_view(line):
    return "view.py", "", f"        {line}\n"


FAULTS = {
    "hidden refused": (in_rules("(*self.moves(), HIDDEN)", "self.moves()"), "must take that", ""),
    "hidden taken": (
        in_rules("if move not in self.moves():", "if move not in (*self.moves(), HIDDEN):"),
        r"accepts the illegal move '\?'",
        "",
    ),
    "no reveal": (
        in_rules(" and HIDDEN not in self.held().values()", ""),
        "ValueError.*must take that",
        "",
    ),
    "needless reveal": (
        in_rules("HIDDEN not in self.held().values()", "False"),
        "REVEAL, though nothing",
        "",
    ),
    "turn peeks": (
        in_rules(
            "speaker = self.next_of(self.said)",
            "speaker = 1 if self.cards[0][1] == '3' and not self.said else self.next_of(self.said)",
        ),
        "turn depends on a secret",
        "",
    ),
    "one deck": (
        in_rules(DEAL, "[card for card in self.deck if card not in self.held().values()]"),
        "share a deck, name it in draws_from",
        "",
    ),
    "moves peek": (
        in_rules(CHOICES, "['stay', 'fold'][: 1 + (self.cards[-1][1] != '3')]\n"),
        "depend on somebody else's secret",
        "",
    ),
    "moves too few": (
        in_rules(CHOICES, "['stay', 'fold'][: 1 + (self.held()[self.turn] == '1')]\n"),
        "must list all that could be legal",
        "",
    ),
    "somebody else's move": (
        in_rules("def secret_of(self):\n", "def secret_of(self):\n        return 1\n"),
        "its owner's own move",
        "",
    ),
    "describe": (in_rules("has {card}", "has {int(card)}"), r"line \d+: ValueError.*HIDDEN", ""),
    "view of a secret": (in_view("[int(c) for _, c in self.position.cards]"), "view.py", ""),
    "view of a leaver": (in_view("assert '!1' not in self.scene.moves"), "view.py", "seats=3"),
    "a seat too many": (in_view("(1, 2)[self.scene.player or 0]"), "IndexError", "seats=3"),
    "an option": (in_view("assert len(self.position.deck) < 4"), "view.py", "deck='1234'"),
    "winners": (in_rules("len(self.winners) == 1", "self.winners"), "must agree with winner", ""),
    "was never in": (in_rules(LEAVE, "out=self.out)"), "changes nothing at the start", "seats=2"),
    "stays": (
        in_rules(LEAVE, "out=self.out | {player + 9})"),
        "still waits for that player",
        "seats=3",
    ),
    "leaves twice": (in_rules(LEAVE, "out=self.out ^ {player})"), "out already", "seats=3"),
    "new deal": (
        in_rules(LEAVE, f"cards=self.cards * (player in self.out), {LEAVE}"),
        "anew",
        "seats=3",
    ),
    "needs the leaver": (
        in_rules("self.held().values()\n", "dict(self.cards).values()\n"),
        "never shown",
        "seats=3",
    ),
}


def cards(folder, *edits):
    package = knights(folder)
    for file, text in ("rules.py", RULES), ("view.py", VIEW), ("__init__.py", DECLARATION):
        (package / file).write_text(text)
    for file, old, new in edits:
        edit(package / file, old, new)
    return package


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.not_quick
def test_sound_rules_pass_in_every_part(tmp_path):
    report = Examination(cards(tmp_path), Effort(10, 10), seed=0).run()
    assert (report.findings, report.notes) == ([], [])
    assert min(report.played[part] for part in ("secrets", "leaving", "view", "bot")) > 0


@pytest.mark.parametrize(
    ("old", "new", "note"),
    [
        ("def without(", "def unused(", "If one player resigns or leaves, the others draw."),
        ("range(self.seats)", "range(1)", "B never had a turn."),
    ],
)
@pytest.mark.not_quick
def test_what_is_seldom_meant_passes_with_a_note(tmp_path, old, new, note):
    report = Examination(cards(tmp_path, in_rules(old, new)), Effort(10, 10), seed=0).run()
    assert f"\nNote: {note}" in str(report)


@pytest.mark.parametrize(("change", "cause", "terms"), FAULTS.values(), ids=FAULTS)
def test_a_fault_is_named_with_the_terms_that_show_it(tmp_path, change, cause, terms):
    finding = Examination(cards(tmp_path, change), Effort(10, 10), seed=0).run().findings[0]
    assert re.search(cause, finding.cause), finding
    assert terms in finding.terms
    assert len(finding.moves) <= 7


def test_outcomes_in_the_order_of_a_set_are_found(tmp_path):
    with pytest.raises(AssertionError, match=r"would disagree.*\n  With: seats=2, deck='123'"):
        check(cards(tmp_path, in_rules(DEAL, "list(set('123456789'))")), games=1)


def test_a_lesson_is_checked(tmp_path):
    package = cards(tmp_path, ("lesson.py", "", "LESSON = [{'text': 'Hm.', 'moves': 'dance'}]"))
    (finding,) = Examination(package, Effort(1, 1), seed=0).run().findings
    assert "lesson.py, step 1" in finding.cause


def test_every_number_of_seats_and_every_choice_is_tried():
    assert list(variants(GAMES["dots-and-boxes"])) == [
        f"seats={seats}, size='{size}'"
        for seats, size in ["24", "34", "44", "23", "25", "43", "45"]
    ]


SIZE = Option("size", "Size", ("3", "4"), "4")


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"sides": tuple("abcdefg")}, "1 to 6 names"),
        ({"colours": ("red",)}, "for each side"),
        ({"fewest": 5}, "1 to 4"),
        ({"options": SIZE}, "needs a comma"),
        ({"options": (SIZE, SIZE)}, "name of its own"),
        ({"options": (SIZE._replace(name="seats"),)}, "name of its own"),
        ({"options": (SIZE._replace(choices=(3, 4)),)}, "texts as its choices"),
        ({"options": (SIZE._replace(default="5"),)}, "as the default"),
        ({"options": (SIZE._replace(labels=("Small",)),)}, "label for each"),
        ({"options": (SIZE._replace(name="width"),)}, "take seats, width by name"),
        ({"start": lambda seats, size="4": None}, "default for every"),
    ],
)
def test_a_declaration_that_the_lobby_could_not_offer_is_refused(fields, fault):
    (found,) = setup_faults(replace(GAMES["dots-and-boxes"], **fields))
    assert fault in found
