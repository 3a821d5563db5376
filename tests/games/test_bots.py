"""The entry points, and what holds at every level of every game."""

import sys
from importlib import import_module
from itertools import count
from random import Random

import pytest

from benchmarks.bots.players import at_random, computer, match, play_game
from parlor_client import bots
from parlor_client.bots import LEVELS, choose_move, think
from parlor_client.bots.modules import game_of
from parlor_client.games import GAMES
from parlor_client.games.kit import CHANCE
from parlor_client.games.queries import MOST_SEATS
from parlor_client.outside import load
from tests.authors.games import knights
from tests.games.playing import random_game, rolled

every_game = pytest.mark.parametrize("slug", GAMES)


@every_game
@pytest.mark.parametrize("level", LEVELS)
def test_a_level_plays_legal_games_that_differ_and_follow_from_the_seed(slug, level):
    def game(seed):
        players = dict.fromkeys(range(MOST_SEATS), computer(level, 2)) | {CHANCE: at_random}
        return tuple(play_game(GAMES[slug].start(), players, Random(seed)))

    assert len({game(seed) for seed in range(4)}) == 4
    assert game(0) == game(0)


@every_game
@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.not_quick
def test_a_position_and_a_level_are_enough(slug, level):
    _, position = rolled(slug)
    assert choose_move(position, level) in position.moves()


@pytest.mark.parametrize("slug", ["four-in-a-row", "linkage"])
@pytest.mark.parametrize(
    ("better", "worse", "games"), [("medium", "easy", 20), ("hard", "medium", 8)]
)
def test_each_level_beats_the_one_below(slug, better, worse, games):
    played = match(GAMES[slug].start(), computer(better, 60), computer(worse, 60), games)
    assert sum(history[-1].winner == seat for seat, history in played) >= games * 0.75


@every_game
@pytest.mark.parametrize("ask", [think, choose_move])
def test_a_bad_request_is_refused_at_once(slug, ask):
    with pytest.raises(ValueError, match="easy, medium or hard, not 'expert'"):
        ask(GAMES[slug].start(), "expert")
    with pytest.raises(ValueError, match="The game is over"):
        ask(random_game(slug, 0)[-1], "easy")


@every_game
@pytest.mark.not_quick
def test_no_slice_does_much_work(slug):
    """Counts calls rather than time: a slice of a millisecond or two makes a few thousand."""
    choose_move(rolled(slug)[1], "easy")  # Imports the bot.
    slices = []

    def count_call(frame, event, arg):
        slices[-1] += 1

    for position in [each for each in random_game(slug, 1) if each.turn != CHANCE][:-1:2]:
        thinking = think(position, "hard", rng=Random(0), slices=40)
        slices.append(0)
        sys.settrace(count_call)
        try:
            for _ in thinking:
                slices.append(0)
        finally:
            sys.settrace(None)
    assert 0 < max(slices) < 10_000


@pytest.fixture
def game_with_bot(tmp_path, monkeypatch):
    """Writes a game's package with this `bot.py`, and gives a position of it."""

    def write(source):
        (tmp_path / "toy").mkdir()
        (tmp_path / "toy/rules.py").write_text("class Position: over, turn = False, 0")
        (tmp_path / "toy/bot.py").write_text(source)
        monkeypatch.syspath_prepend(tmp_path)
        return import_module("toy.rules").Position()

    yield write
    for module in ("toy", "toy.rules", "toy.bot"):
        sys.modules.pop(module, None)


COUNTING_BOT = """
def search(position, level, rng):
    yield from [None] * 4
    for number in range(5, 10_000):
        yield str(number)
"""


@pytest.mark.parametrize(("slices", "move"), [(1, "5"), (50, "50"), (10**6, "9999")])
def test_a_bot_is_stopped_after_its_slices_but_never_before_a_move(game_with_bot, slices, move):
    assert choose_move(game_with_bot(COUNTING_BOT), "hard", slices=slices) == move


@pytest.mark.parametrize(("tick", "slices"), [(0.002, 450), (0.02, 45), (60, 18)])
def test_the_clock_stops_a_bot_and_a_long_pause_hardly_counts(
    game_with_bot, monkeypatch, tick, slices
):
    monkeypatch.setattr(bots, "monotonic", count(0, tick).__next__)
    assert int(choose_move(game_with_bot(COUNTING_BOT), "hard")) == pytest.approx(slices, abs=2)


def test_a_broken_bot_is_not_mistaken_for_a_missing_one(game_with_bot):
    with pytest.raises(ModuleNotFoundError, match="no_such_module"):
        choose_move(game_with_bot("import no_such_module"), "hard")


def test_a_bot_that_names_no_move_is_an_error(game_with_bot):
    with pytest.raises(RuntimeError, match="without a move"):
        choose_move(game_with_bot("def search(*_): yield"), "hard")


def test_a_searchs_own_helper_may_be_called_evaluate(tmp_path):
    bot = COUNTING_BOT + "def evaluate(position): return 0"
    position = load(knights(tmp_path, ("bot.py", "", bot), name="helped")).start()
    assert set(bots.analyse(position, slices=50)) == set(position.moves())


def test_the_computer_finds_the_bot_and_the_game_of_rules_that_are_a_package(tmp_path):
    package = knights(tmp_path, ("bot.py", "", COUNTING_BOT), name="nested")
    (package / "rules").mkdir()
    (package / "rules.py").rename(package / "rules/__init__.py")
    game = load(package)
    assert choose_move(game.start(), "hard", slices=50) == "50"
    assert game_of(game.start()).slug == "nested"
