import json
import subprocess
import sys
from pathlib import Path

import pytest

from parlor_web import builder
from parlor_web.archives import unzipped
from parlor_web.builder.games import HOME
from parlor_web.builder.imports import expected_library, reachable
from parlor_web.cache import read_tree
from parlor_web.errors import SiteError
from parlor_web.runtime import pins


@pytest.fixture(scope="module")
def shipped_for(runtime):
    files = read_tree(runtime)
    library = unzipped(files["python_stdlib.zip"]) | unzipped(files[pins.WHEEL])

    def shipped_for(source):
        client = {f"{HOME}game/__init__.py": b"", f"{HOME}game/view.py": source.encode()}
        return reachable(client, library, files["pyodide.asm.wasm"])

    return shipped_for


@pytest.mark.parametrize(
    ("source", "modules"),
    [
        ("import fractions", {"fractions.py"}),
        ("def later():\n    from statistics import mean", {"statistics.py", "fractions.py"}),
        ("from email import (\n    utils,\n)", {"email/__init__.py", "email/utils.py"}),
        ("import encodings.cp1252 as western", {"encodings/cp1252.py"}),
        ("import importlib\nimportlib.import_module('colorsys')", {"colorsys.py"}),
        ("from pygame.locals import *", {"pygame/locals.py"}),
    ],
)
def test_a_module_is_shipped_if_and_only_if_the_client_reaches_it(shipped_for, source, modules):
    assert modules <= shipped_for(source)
    assert not modules & shipped_for("")


def test_modules_that_need_no_file_are_allowed(shipped_for):
    source = "import array, js, math, sys, unicodedata\nfrom . import view"
    assert shipped_for(source) == shipped_for("")


@pytest.mark.parametrize("name", ["numpy", "sqlite3", "tkinter"])
def test_a_module_that_the_browser_lacks_stops_the_build(shipped_for, name):
    with pytest.raises(SiteError, match=f"game/view.py imports {name}, which"):
        shipped_for(f"def later():\n    import {name}")


def test_a_syntax_error_names_its_place(shipped_for):
    with pytest.raises(SiteError, match=r"game/view\.py, line 2"):
        shipped_for("pass\ndef")


WHAT_EACH_MODULE_LOADS = """
import importlib, json, sys, warnings

warnings.simplefilter("ignore")
at_start, loaded = set(sys.modules), {}
for name in sorted(sys.stdlib_module_names - {"antigravity", "this"}):
    if not name.startswith("_"):
        try:
            importlib.import_module(name)
        except Exception:
            pass
        else:
            modules = [sys.modules[added] for added in set(sys.modules) - at_start]
            files = [str(getattr(module, "__file__", "")) for module in modules]
            loaded[name] = [file.partition(".zip/")[2] for file in files if ".zip/" in file]
        for added in set(sys.modules) - at_start:
            del sys.modules[added]
with open("loaded.json", "w") as report:
    json.dump(loaded, report)
"""


@pytest.mark.slow
def test_whatever_a_game_may_import_comes_with_all_that_it_loads(shipped_for, runtime, tmp_path):
    """Against the real interpreter, which also shows what its C code imports."""
    (tmp_path / "script.py").write_text(WHAT_EACH_MODULE_LOADS)
    runner = Path(builder.__file__).with_name("pyodide_python.cjs")
    subprocess.run(["node", runner, runtime, "script.py"], cwd=tmp_path, check=True)
    loaded = json.loads((tmp_path / "loaded.json").read_text())
    assert len(loaded) > 150
    known = {name for name in sys.stdlib_module_names if not name.startswith("_")}
    assert (known & expected_library()) - loaded.keys() == {"antigravity", "this"}
    assert not (known - expected_library()) & loaded.keys()
    missing = {name: set(paths) - shipped_for(f"import {name}") for name, paths in loaded.items()}
    assert {name: paths for name, paths in missing.items() if paths} == {}
