"""`parlor match`, and the search that a game gets for its `evaluate`."""

import re
import shutil
from random import Random

import pytest
from click.testing import CliRunner

from parlor.commands.match import command
from parlor.match.score import margin
from parlor_client.bots import choose_move
from parlor_client.games.kit import HIDDEN
from parlor_client.outside import load
from tests.authors.games import edit, knights
from tests.support.processes import ROOT

RACE = '''
from dataclasses import dataclass
from parlor_client.games.kit import CHANCE

@dataclass(frozen=True)
class Position:
    """Each in turn gives a point to somebody, or tosses a coin for three or none of their own."""
    scores: tuple = (0, 0, 0, 0)
    made: int = 0
    tossing: bool = False
    over = property(lambda self: self.made == 8)
    turn = property(lambda self: CHANCE if self.tossing else self.made % 4)
    points = property(lambda self: (sum(self.scores[::2]), sum(self.scores[1::2])) * 2)

    @property
    def winner(self):
        one, other = self.points[:2]
        return int(other > one) if self.over and one != other else None

    def moves(self):
        return [] if self.over else COIN if self.tossing else [*"0123", "toss"]

    def play(self, move):
        if move == "toss":
            return Position(self.scores, self.made, True)
        to, gain = (self.made % 4, int(move)) if self.tossing else (int(move), 1)
        scores = tuple(n + gain * (at == to) for at, n in enumerate(self.scores))
        return Position(scores, self.made + 1)

COIN = ["0", "3"]
'''
EVALUATE = "def evaluate(position):\n    return position.scores"


def race(folder, *edits):
    package = knights(folder)
    (package / "rules.py").write_text(RACE)
    start = package / "__init__.py"
    text = re.sub(r"sides=.*", "sides=tuple('NESW'), teams=((0, 2), (1, 3)),", start.read_text())
    start.write_text(re.sub(r" *(colours|either_side_starts)=.*\n", "", text))
    for file, old, new in edits:
        edit(package / file, old, new)
    return package


def match(*arguments):
    return CliRunner().invoke(command, [*map(str, arguments)])


def rows(result):
    assert result.exit_code == 0, result.output
    found = re.findall(r"^(\S+) +(\d+) +(\d+) +(\d+) +[\d.]+% ± [\d.]+%", result.stdout, re.M)
    return [(name, *map(int, counts)) for name, *counts in found]


def test_a_match_names_the_stronger_bot_and_is_the_same_each_time():
    result = match("four-in-a-row", "Easy", "random", "--games", 30)
    (_, won, drawn, lost), other = rows(result)
    assert (won + drawn + lost, other) == (30, ("random", lost, drawn, won))
    assert "Easy is stronger than random." in result.stdout
    assert match("four-in-a-row", "Easy", "random", "--games", 30).stdout == result.stdout


def test_bots_take_turns_to_start_and_equal_ones_are_not_told_apart(tmp_path):
    for name in "ab":
        (tmp_path / name).write_text("def choose(position):\n    return position.moves()[0]")
    result = match("four-in-a-row", tmp_path / "a", tmp_path / "b", "--games", 10)
    assert [row[1:] for row in rows(result)] == [(5, 0, 5)] * 2
    assert "do not tell" in result.stdout


def test_a_bot_sees_no_secret_of_another(tmp_path):
    (peek := tmp_path / "peek.py").write_text(
        "def choose(position):\n    assert set(position.chosen) <= {'?'}\n    return 'rock'"
    )
    (_, won, _, lost), _ = rows(
        match(ROOT / "examples/rock_paper_scissors", peek, "random", "--games", 30)
    )
    assert min(won, lost) > 5


def test_the_last_bot_fills_the_seats_of_a_game_with_dice_and_options():
    setup = "--seats", 3, "--option", "goal=50", "--games", 6, "--slices", 2
    played = rows(match(ROOT / "examples/pig", "easy", "random", *setup))
    assert [row[0] for row in played] == ["easy", "random", "random"]
    assert sum(row[1] for row in played) == 6


@pytest.mark.parametrize("edits", [[], [("bot.py", "", EVALUATE)]], ids=["general", "evaluate"])
@pytest.mark.not_quick
def test_a_bot_plays_for_a_team_and_with_its_partner(tmp_path, edits):
    result = match(race(tmp_path, *edits), "medium", "random", "--games", 30)
    (_, won, _, lost), _ = rows(result)
    assert won > 4 * lost
    assert "points a game" in result.stdout


@pytest.mark.parametrize(("coin", "tosses"), [('"0", "3"', True), ('"0", "0", "0", "3"', False)])
def test_looking_ahead_weighs_a_roll_by_its_odds(tmp_path, coin, tosses):
    game = load(race(tmp_path, ("bot.py", "", EVALUATE), ("rules.py", '"0", "3"', coin)))
    for level in ("easy", "medium"):
        move = choose_move(game.start(), level, rng=Random(0), slices=50)
        assert move == "toss" if tosses else move in "02"


def test_looking_ahead_guesses_at_secrets(tmp_path):
    package = shutil.copytree(ROOT / "examples/rock_paper_scissors", tmp_path / "guess")
    edit(package / "bot.py", "", "def evaluate(position):\n    return position.score")
    edit(
        package / "rules.py",
        "",
        "\n\nPosition.moves = lambda self: [] if self.over else FEWER[self.turn]",
    )
    edit(package / "rules.py", "", "\nFEWER = [['rock'], ['rock', 'paper', 'scissors']]")
    first = load(package).start()
    past = first, [HIDDEN]
    assert choose_move(first.play(HIDDEN), "hard", slices=20, past=past) == "paper"


def test_the_margin_covers_the_truth_nineteen_times_in_twenty():
    random = Random(0)
    for chance, games in [(0.5, 100), (0.97, 20), (0.2, 5)]:
        samples = [[random.random() < chance for _ in range(games)] for _ in range(300)]
        assert sum(abs(sum(each) / games - chance) <= margin(each) for each in samples) >= 280
    assert margin([0, 1] * 50) == pytest.approx(0.096, abs=0.001)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("chekers easy", "neither a game's folder nor one of four-in-a-row"),
        ("linkage strong", "strong is neither easy, medium, hard or random, nor a Python file"),
        ("linkage easy easy easy", "3 bots are too many"),
        ("linkage easy --seats 3", "cannot be played by 3"),
        ("dots-and-boxes easy --option size=9", "size is one of"),
        ("linkage empty.py", r"needs a function choose\(position\)"),
        ("four-in-a-row wrong.py", r"game 1 failed at the turn of wrong.py: .*\nMoves: (1 ){6}1"),
    ],
)
def test_what_is_wrong_is_said(tmp_path, monkeypatch, arguments, words):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty.py").touch()
    (tmp_path / "wrong.py").write_text("def choose(position):\n    return '1'")
    result = match(*arguments.split())
    assert result.exit_code
    assert re.search(words, result.stderr)
