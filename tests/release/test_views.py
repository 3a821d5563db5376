"""Games written against an earlier release's kit run unchanged on this one's."""

import importlib
import random
import sys

import pytest

from parlor_client.games import GAMES
from tests.board.desk import Desk
from tests.board.test_stage import fumble
from tests.support import release


@pytest.fixture(params=[release.FIRST, release.LAST], ids=["first release", "last release"])
def old_games(request, tmp_path, monkeypatch):
    """Its own games and its examples, as packages outside the client."""
    source = release.source(request.param)
    views = [*source.glob("examples/*/view.py"), *source.glob("clients/*/*/games/*/view.py")]
    names = [f"old_{view.parent.name}" for view in views]
    for view, name in zip(views, names, strict=True):
        (tmp_path / name).mkdir()
        for file in view.parent.glob("*.py"):
            code = file.read_text().replace(f"parlor_client.games.{view.parent.name}", name)
            # One built-in game used a module that was never public, and has another name now.
            code = code.replace("parlor_client.games.asking", "parlor_client.games.queries")
            (tmp_path / name / file.name).write_text(code)
    monkeypatch.syspath_prepend(tmp_path)
    yield [importlib.import_module(name).GAME for name in names]
    for name in [name for name in sys.modules if name.partition(".")[0] in names]:
        del sys.modules[name]


def anywhere(desk, chance):
    left, top, width, height = desk.bounds
    return left + chance.random() * width, top + chance.random() * height


def test_they_are_drawn_and_take_moves_from_the_pointer(old_games, monkeypatch):
    assert len(old_games) >= 3
    for game in old_games:
        monkeypatch.setitem(GAMES, game.slug, game)
        desk, chance = Desk(game.slug, room=(200, 280)), random.Random(1)
        assert type(desk.view).__module__.startswith("old_")
        while desk.view.position.turn < 0:  # The dice.
            desk.show([*desk.moves, desk.view.position.moves()[0]])
        desk.wait()
        before, empty = desk.moves, desk.picture()
        for _ in range(500):
            start = anywhere(desk, chance)
            desk.drag(start, chance.choice([start, anywhere(desk, chance)]))
            if desk.moves != before:
                break
        assert len(desk.moves) == len(before) + 1, game.title
        desk.wait()
        assert desk.picture() != empty
        for _ in range(200):
            fumble(desk, chance)
