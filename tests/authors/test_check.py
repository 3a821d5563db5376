import re
from dataclasses import replace
from itertools import count
from types import SimpleNamespace

import pytest

from parlor.check import check, effort, hunt, monitor, trial
from parlor.check.effort import Effort
from parlor.check.worker import Examination
from parlor_client.games import GAMES
from parlor_client.outside import import_game
from parlor_client.outside.package import folder_of
from tests.authors.games import in_draw, in_play, knights
from tests.support.processes import ROOT
from tests.web.sites import parlor

GUARD = "        if move not in self.moves():\n"
FREE = "taken = self.gone.union(self.knights)"
LATE = "if len(self.gone) == 5:"

FAULTS = {
    "slug": ([("__init__.py", 'slug="knights"', 'slug="My_game"')], "slug 'My_game'", None),
    "syntax": ([("rules.py", "", "def (")], r"knights/rules.py, line \d+: invalid", None),
    "import": ([in_draw("import numpy")], "view.py imports numpy", None),
    "absent module": (
        [("bot.py", "", "import sqlite3\nsearch = 1")],
        "bot.py imports sqlite3",
        None,
    ),
    "not sent": (
        [("bot.py", "", "from parlor_client import remote")],
        "imports parlor_client.r",
        None,
    ),
    "own name": ([("view.py", "from .rules", "from knights.rules")], "relatively", None),
    "above": ([("view.py", "", "from ..common import x")], "only its own folder", None),
    "file": ([in_play("open('moves.txt')")], r"rules.py, line \d+: .* lack the file", 1),
    "file on import": (
        [
            (
                "rules.py",
                "",
                "import pathlib\nopen(pathlib.Path(__file__).parent / '../README.md').close()",
            )
        ],
        "lack the file .*README.md",
        None,
    ),
    "image": ([in_draw("pen.image((1, 1), (1, 1), 'gone.png')")], "lack the file .*gone.png", 0),
    "randomness": ([in_play("import random", LATE, "    random.random()")], "on randomness", 6),
    "own dice": ([in_play("import random", "random.Random().random()")], "on randomness", 1),
    "clock": ([in_play("import time", "time.time()")], r"line \d+: .* the time", 1),
    "calendar": ([in_play("import datetime", "datetime.date.today()")], "the time", 1),
    "mutation": (
        [in_play("object.__setattr__(self, 'gone', self.gone | {move})")],
        "mutates the position",
        1,
    ),
    "global": (
        [
            ("rules.py", "", "\nSEEN = []"),
            in_play("SEEN.append(1)", "if len(SEEN) % 2: return self"),
        ],
        "hidden state",
        1,
    ),
    "unhashable": (
        [("rules.py", "self.gone | {", "set(self.gone) | {")],
        "not hashable",
        1,
    ),
    "unequal": ([("rules.py", "frozen=True", "frozen=True, eq=False")], "not equal", 0),
    "refused": ([in_play(LATE, "    raise ValueError('No.')")], "lists '..', but play", 6),
    "crash": ([in_play(LATE, "    [][0]")], r"rules.py, line \d+: IndexError", 6),
    "taken": (
        [("rules.py", GUARD, "        if move not in self.moves() and move not in self.gone:\n")],
        "accepts the illegal move",
        4,
    ),
    "junk": ([("rules.py", GUARD, f"        SQUARES[move]\n{GUARD}")], "KeyError.*ValueError", 1),
    "endless": (
        [
            ("rules.py", "self.gone | {self.knights[self.turn]}", "self.gone"),
            ("rules.py", "SIZE = 5", "SIZE = 2"),
            ("rules.py", '"e4"', '"b2"'),
            ("rules.py", "== 2", "<= 1"),
        ],
        "never ends.*come back",
        6,
    ),
    "stuck": (
        [("rules.py", "return not self.moves()", "return False")],
        "not over, yet there is no legal move",
        12,
    ),
    "dash": (
        [("rules.py", "[column]}{", "[column]}-{"), ("rules.py", '"a1", "e4"', '"a-1", "e-4"')],
        "'b-3' would break a review link",
        1,
    ),
    "long": (
        [("rules.py", "[square for", "[square * 9 for")],
        "longer than the 16",
        1,
    ),
    "capitals": (
        [("rules.py", "abcdefgh", "ABCDEFGH"), ("rules.py", '"a1", "e4"', '"A1", "E4"')],
        "'B3' is read as 'b3'",
        1,
    ),
    "own read_move": (
        [("__init__.py", "start=Position,", "start=Position, read_move=str.upper,")],
        "'b3' is read as 'B3' .* read_move must leave each legal move",
        1,
    ),
    "read_cards": (
        [
            ("__init__.py", "start=Position,", "start=Position, read_move=read_cards,"),
            ("__init__.py", "GAME =", "from parlor_client.games.cards import read_cards\nGAME ="),
            ("rules.py", "abcdefgh", "ABCDEFGH"),
            ("rules.py", '"a1", "e4"', '"A1", "E4"'),
        ],
        "'B3' is read as 'b3' .* every other move in lower case",
        1,
    ),
    "late view": (
        [in_draw("if self.position.over:", "    1 / 0")],
        r"view.py, line \d+: ZeroDivisionError",
        12,
    ),
    "no way to move": (
        [("view.py", "return NAMES[column, row]", "return NAMES[column, row] + 'x'")],
        "the view makes no move.*told 'Jump like",
        0,
    ),
    "on a click": (
        [("view.py", "", "\n    def release(self):\n        1 / 0\n")],
        r"ZeroDivisionError.*It came after a (click at|drag from) \(\d",
        0,
    ),
    "a program as bot.py": (
        [("bot.py", "", "import asyncio")],
        "has no `search` or `evaluate`",
        None,
    ),
    "one score": (
        [("bot.py", "", "def evaluate(position):\n    return 1")],
        "evaluate must return a finite score for each of the 2 players, not 1",
        0,
    ),
    "colour": ([in_draw("pen.disc((1, 1), 1, 'blurple')")], "'blurple' is no colour", 0),
    "bot": (
        [("bot.py", "", "def search(position, level, rng):\n    yield 'z9'")],
        "bot chooses the illegal move 'z9'",
        0,
    ),
}


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(("edits", "cause", "most_moves"), FAULTS.values(), ids=FAULTS)
@pytest.mark.slow
def test_a_fault_is_named_with_few_moves(tmp_path, edits, cause, most_moves):
    finding = Examination(knights(tmp_path, *edits), Effort(5, 5), seed=0).run().findings[0]
    assert re.search(cause, finding.cause), finding
    assert finding.moves is None if most_moves is None else len(finding.moves) <= most_moves


@pytest.mark.not_quick
def test_a_cell_may_be_no_move(tmp_path):
    scenery = "view.py", "return NAMES[column, row]", "return NAMES[column, row] if row else None"
    assert Examination(knights(tmp_path, scenery), Effort(10, 10), seed=0).run().findings == []


@pytest.mark.not_quick
def test_each_part_gets_the_games_that_were_asked_for_however_slow_it_is(tmp_path, monkeypatch):
    monkeypatch.setattr(effort, "time", SimpleNamespace(process_time=count(step=1000).__next__))
    package, parts = knights(tmp_path), ["rules", "refusals", "view", "bot"]
    assert Examination(package, Effort(3, 3), seed=0).run().played == dict.fromkeys(parts, 3)
    assert Examination(package, Effort(), seed=0).run().played == dict.fromkeys(parts, 1)


def test_a_part_that_was_not_played_to_the_end_does_not_pass(tmp_path, monkeypatch):
    for module in (hunt, trial):
        monkeypatch.setattr(module, "MAX_MOVES", 3)
    (finding,) = Examination(knights(tmp_path), Effort(2, 2), seed=0).run().findings
    assert "view, bot could not be tried" in finding.cause


def test_the_moves_of_a_late_fault_lead_all_the_way_to_it(tmp_path):
    package = knights(
        tmp_path,
        ("rules.py", "    turn: int = 0\n", "    turn: int = 0\n    made: int = 0\n"),
        in_play("1 / (self.made - 230)", "gone = frozenset()"),
        in_play("jumped = (self.knights[0], move) if self.turn else (move, self.knights[1])"),
        in_play("return Position(jumped, gone, 1 - self.turn, self.made + 1)"),
        ("rules.py", FREE, "taken = ()"),
    )
    game = import_game(package)
    search = hunt.Hunt(game, package, monitor.Monitor(package), lambda *_: None, seed=0)
    *before, last = str(search.run(effort.Effort(1, 1), 0, 500)).partition("Moves: ")[2].split()
    with pytest.raises(ZeroDivisionError):
        hunt.replay(game, before).play(last)


def test_one_wrong_import_is_one_finding(tmp_path):
    package = knights(tmp_path, ("view.py", "from .rules", "from rules"))
    (finding,) = Examination(package, Effort(1, 1), seed=0).run().findings
    assert "view.py imports rules by its bare name" in finding.cause


@pytest.mark.not_quick
def test_what_is_sound_passes_though_it_looks_like_a_fault(tmp_path):
    package = knights(
        tmp_path,
        ("words.txt", "", "hello"),
        ("rules.py", "", "\nimport pathlib, random\nHERE = pathlib.Path(__file__).parent"),
        in_play("random.Random(move).random()", "(HERE / 'words.txt').read_text()", "print(1)"),
        in_draw("import random, time", "random.random(), time.time()"),
    )
    assert Examination(package, Effort(3, 3), seed=0).run().findings == []


@pytest.mark.not_quick
def test_a_call_that_never_returns_is_found(tmp_path, monkeypatch):
    monkeypatch.setattr(monitor, "HUNG_SECONDS", 0.5)
    package = knights(tmp_path, in_play("while len(self.gone) == 1: pass"))
    (finding,) = Examination(package, Effort(5, 5), seed=0).run().findings
    assert re.search(r"rules.py, line \d+: .*never returns", finding.cause)
    assert len(finding.moves) == 2


def test_the_command_finds_rules_that_differ_from_process_to_process(tmp_path):
    first_of_a_set = "next(iter({'b2', 'b3', 'b4', 'c2', 'c3', 'c4', 'd2', 'd3', 'd4'}))"
    package = knights(tmp_path, ("rules.py", '"e4"', first_of_a_set))
    result = parlor("check", package.parent, "--games", 2)
    assert result.returncode == 1
    assert "two browsers would disagree" in result.stdout
    assert result.stderr.startswith("Playing random games of knights.")


def test_in_a_test_the_findings_are_an_assertion(tmp_path):
    package = knights(tmp_path, in_play("import os", "os._exit(3)"))
    with pytest.raises(AssertionError, match="stopped with status 3"):
        check(package)
    with pytest.raises(ValueError, match="changed copy"):
        check(replace(GAMES["linkage"], title="Other"))


OURS = [*map(folder_of, GAMES.values()), *(path.parent for path in ROOT.glob("examples/*/view.py"))]


@pytest.mark.slow
@pytest.mark.parametrize("package", OURS, ids=lambda package: package.name)
def test_our_own_games_pass(package):
    check(package, games=100)
