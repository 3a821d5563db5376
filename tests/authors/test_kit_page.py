"""The pieces of code in docs/kit.md."""

import dataclasses
import inspect
import re
import sys
import textwrap
from dataclasses import replace
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec

from parlor_client.board.pen import Pen
from parlor_client.bots import LEVELS, choose_move
from parlor_client.games import GAMES, lessons
from parlor_client.games.kit import Game
from parlor_client.outside import load
from tests.authors.games import knights
from tests.board.desk import Desk
from tests.support.processes import ROOT

PAGE = (ROOT / "docs/kit.md").read_text()
*QUOTED, ANIMATION, EVALUATE, BOT, LESSON = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)


def test_the_pieces_on_seats_chance_and_secrets_are_from_the_examples():
    files = ROOT.glob("examples/*/*.py")
    source = " ".join(word for file in files for word in file.read_text().split())
    assert len(QUOTED) >= 8
    for piece in (*QUOTED, EVALUATE):
        assert " ".join(piece.split()) in source


def test_every_field_of_a_game_and_a_lesson_is_named():
    fields = [*(field.name for field in dataclasses.fields(Game)), *lessons.Step._fields]
    assert [field for field in fields if not re.search(f"`{field}[`=]", PAGE)] == []


def test_the_pen_takes_the_arguments_that_are_listed():
    calls = re.findall(r"^pen\.(\w+)\((.*?)\)", PAGE, re.MULTILINE)
    assert len(calls) == 8
    for shape, listed in calls:
        taken = [*inspect.signature(getattr(Pen, shape)).parameters][1:]
        named = [each.partition("=")[0].strip("*") for each in listed.split(", ") if each != "*"]
        fades = ["opacity"] * (shape not in ("cross", "polygon"))
        assert [name.replace('"piece.png"', "file") for name in named] + fades == taken


def test_the_animation(tmp_path):
    moved, _, in_draw = ANIMATION.partition("# In draw()")
    added = f"        {in_draw.splitlines()[-1]}\n{textwrap.indent(moved, '    ')}"
    GAMES["knights"] = load(knights(tmp_path, ("view.py", "", added)))
    desk = Desk("knights", room=(200, 200))
    desk.click((1.5, 2.5))
    assert desk.moves == ["b3"]
    assert desk.motions.busy


def test_the_bot_takes_a_win(tmp_path):
    package = knights(tmp_path)
    (package / "bot.py").write_text(BOT)
    positions = [load(package).start()]
    while not positions[-1].over:
        positions.append(positions[-1].play(positions[-1].moves()[0]))
    last = positions[-2]
    assert {choose_move(last, level) for level in LEVELS} <= set(last.moves())
    assert last.play(choose_move(last, "hard")).winner == last.turn


def test_the_lesson_can_be_finished(monkeypatch):
    game = GAMES["four-in-a-row"]
    module = module_from_spec(ModuleSpec(f"{game.package}.lesson", None))
    exec(LESSON, vars(module))
    monkeypatch.setitem(sys.modules, module.__name__, module)
    assert len(lessons.lesson_of(game)) == 3
    assert lessons.faults(game) == []


def test_the_example_makes_a_move_of_two_clicks():
    GAMES["pawns"] = load(ROOT / "examples/pawns")
    desk = Desk("pawns", room=(200, 200))
    for cell in [(0.5, 3.5), (0.5, 4.5), (2.5, 2.5), (0.5, 4.5), (0.5, 3.5)]:
        desk.click(cell)
    assert desk.moves == ["a1a2"]
    assert len(desk.notices) == 2
    assert desk.notices[0] == "Choose a piece that can move."
    desk.click((4.5, 0.5))
    assert (desk.view.begun, desk.type("Escape"), desk.view.begun) == ("e5", [True], "")


def test_the_example_turns_its_board_towards_the_player():
    GAMES["pawns"] = load(ROOT / "examples/pawns")
    desk = Desk("pawns", "a1a2", room=(200, 200))
    desk.stage.show(replace(desk.view.scene, player=1))
    desk.click((0.5, 4.5))
    desk.click((0.5, 3.5))
    assert desk.moves == ["a1a2", "e5e4"]
