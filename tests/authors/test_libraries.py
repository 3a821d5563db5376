"""A game's `dependencies`, with made-up libraries that are installed as pip would."""

import subprocess
import sys

import pytest

from parlor.check.effort import Effort
from parlor.check.worker import Examination
from parlor_client.outside import load
from parlor_client.outside.libraries import Libraries
from parlor_client.outside.package import GameError
from parlor_web.builder.client import read_client
from parlor_web.builder.games import choose_games, lacking_imports
from parlor_web.builder.notices import library_notices
from parlor_web.cache import write_tree
from tests.authors.games import edit, in_play, knights

DICE = {
    "dice/__init__.py": "import dice.faces\nfrom pips import SIX\n\ndef later():\n    import numpy",
    "dice/faces.py": "from pathlib import Path\nread = (Path(__file__).parent / 'd.txt').read_text",
    "dice/d.txt": "123456",
    "dice/py.typed": "",
    "dice/server.py": "import ssl",
    "dice/art/__init__.py": "",
    "dice/art/large.png": "",
}


@pytest.fixture
def install(tmp_path, monkeypatch):
    def install(name, files, *requires, version="1.0", folder=tmp_path / "site-packages"):
        info = f"{name.replace('-', '_')}-{version}.dist-info"
        fields = [f"Name: {name}", f"Version: {version}", "License-Expression: Zlib"]
        fields += (f"Requires-Dist: {each}" for each in requires)
        files = files | {f"{info}/METADATA": "\n".join(fields)}
        files[f"{info}/licenses/COPYING"] = f"Use {name} kindly."
        files[f"{info}/RECORD"] = "".join(f"{path},,\n" for path in files)
        write_tree(folder, {path: text.encode() for path, text in files.items()})
        monkeypatch.syspath_prepend(folder)

    install("fair-dice", DICE, "Pips>=1", "colorama; os_name == 'nt'", "numpy; extra == 'fast'")
    install("pips", {"pips.py": "SIX = 6"})
    yield install
    for name in [name for name in sys.modules if name.partition(".")[0] in ("dice", "pips")]:
        del sys.modules[name]


def game(folder, *edits, needs='"fair_dice>=1", "parlor"', imports="dice", file="rules.py"):
    package = knights(folder, (file, "", f"\nimport {imports}\n"), *edits)
    edit(package.parent / "pyproject.toml", "dependencies = []", f"dependencies = [{needs}]")
    return package


def test_only_what_is_reached_ships_and_it_runs_with_nothing_installed(tmp_path, install):
    loaded = load(game(tmp_path))
    app, outside = choose_games(read_client()[0], [loaded])
    shipped = {path for path in outside if not path.startswith("parlor_client/")}
    assert shipped == {"dice/__init__.py", "dice/faces.py", "dice/d.txt", "pips.py"}
    write_tree(tmp_path / "site", app | outside)
    show = "from parlor_client.games.knights.rules import dice; print(dice.faces.read(), dice.SIX)"
    shown = subprocess.check_output([sys.executable, "-Sc", show], cwd=tmp_path / "site")
    assert shown.split() == [b"123456", b"6"]


def test_each_library_is_credited_once_with_its_licence(tmp_path, install):
    both = [Libraries(game(tmp_path / folder)) for folder in "ab"]
    text = library_notices(both).decode()
    for words in (
        "fair-dice 1.0\n===",
        "Use fair-dice kindly.",
        "pips 1.0\n===",
        "Use pips kindly.",
    ):
        assert text.count(words) == 1
    assert "License-Expression: Zlib" in text


@pytest.mark.parametrize(
    ("importer", "changed", "counts"),
    [
        ("rules.py", "pips.py", True),
        ("rules.py", "dice/d.txt", True),
        ("rules.py", "dice/server.py", False),
        ("view.py", "pips.py", False),
    ],
)
def test_what_the_rules_reach_counts_in_the_revision(tmp_path, install, importer, changed, counts):
    package = game(tmp_path, file=importer)
    before = load(package).revision
    edit(tmp_path / "site-packages" / changed, "", "\nSEVEN = 7")
    assert (load(package).revision != before) == counts


def test_a_library_that_the_game_does_not_import_changes_nothing(tmp_path, install):
    listing, plain = game(tmp_path / "a", needs='"numpy", "gone"', imports="math"), tmp_path / "b"
    assert load(listing).revision == load(game(plain, needs="", imports="math")).revision


@pytest.mark.parametrize(
    ("needs", "imports", "words"),
    [
        ('"gone>=2"', "gone", 'gone is not installed. Run: pip install "gone>=2"'),
        ('"fair-dice>=2"', "dice", 'but 1.0 is installed. Run: pip install "fair-dice>=2"'),
        ('"quick"', "quick", "quick has compiled code, such as quick/c.abi3.so.*-none-any.whl"),
        ('"wrapper"', "wrapper", "quick has compiled code"),
        ('"lone"', "lone", "lone has compiled code"),
        ('"needy"', "needy", 'gone is not installed. Run: pip install "gone"'),
        ('"fair-dice"', "dice.server", "dice/server.py imports ssl, which the browser's Python"),
        ("", "gone", "add it to `dependencies` in pyproject.toml"),
        ('"dice 1"', "dice", "pyproject.toml: Expected"),
        ("dice", "dice", "pyproject.toml: Invalid value"),
    ],
)
def test_a_refusal_says_what_to_do(tmp_path, install, needs, imports, words):
    install("quick", {"quick/__init__.py": "", "quick/c.abi3.so": ""})
    install("lone", {"lone.cpython-311-x86_64-linux-gnu.so": ""})
    install("wrapper", {"wrapper.py": "import quick"}, "quick")
    install("needy", {"needy.py": "import gone"}, "gone")
    package = game(tmp_path, needs=needs, imports=imports)
    with pytest.raises(GameError, match=words):
        load(package)
    with pytest.raises(GameError, match=words):
        raise GameError(*lacking_imports(package))


def test_a_library_that_is_installed_must_be_listed_too(tmp_path, install):
    (fault,) = lacking_imports(game(tmp_path, needs=""))
    assert "rules.py imports dice" in fault
    assert "add it to `dependencies`" in fault


def test_a_game_from_a_wheel_has_its_list_in_its_metadata(tmp_path, install):
    folder = tmp_path / "site-packages"
    install("hopper", {"hopper/__init__.py": "import pips"}, "pips")
    assert Libraries(folder / "hopper").packages == {"pips"}


def test_a_library_may_be_editable_and_may_ask_for_its_own_version(tmp_path, install, monkeypatch):
    code = b"from importlib.metadata import version\nfrom .parts import *"
    files = {"__init__.py": code, "parts/__init__.py": b"__all__ = ['a']", "parts/a.py": b""}
    write_tree(tmp_path / "work/mine", files | {"parts/b.py": b""})
    install("mine", {"mine.pth": str(tmp_path / "work")})
    monkeypatch.syspath_prepend(tmp_path / "work")
    shipped = Libraries(game(tmp_path, needs='"mine"', imports="mine")).places
    assert set(shipped) == {*(f"mine/{path}" for path in files), "mine-1.0.dist-info/METADATA"}


def test_a_check_lets_a_library_open_its_own_files(tmp_path, install):
    package = game(tmp_path, in_play("dice.faces.read()"))
    assert Examination(package, Effort(1, 1), seed=0).run().findings == []
