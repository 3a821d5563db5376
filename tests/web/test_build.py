import gzip
import io
import json
import os
import re
import sys
from urllib.parse import urljoin

import brotli
import pytest
from PIL import Image

from parlor_client.games import GAMES
from parlor_web import builder
from parlor_web.archives import unzipped, zipped
from parlor_web.builder.bytecode import Compiler
from parlor_web.builder.client import pack
from parlor_web.builder.on_demand import ON_DEMAND
from parlor_web.builder.smoke_test import smoke_test
from parlor_web.cache import read_tree, write_tree
from parlor_web.errors import SiteError, StartError
from tests.support.pages import player
from tests.support.processes import program
from tests.web.sites import client_with, parlor, play_the_computer, settings_of, static_host

MAGIC_OF_3_13 = (3571).to_bytes(2, "little") + b"\r\n"


def archives(site):
    urls = [file["url"] for file in settings_of(site)["files"].values()]
    return [unzipped((site / u).read_bytes()) for u in urls if u.endswith((".zip", ".whl", ".apk"))]


def test_all_python_is_shipped_as_the_browsers_bytecode(site):
    assert len(archives(site)) == 4 + len(ON_DEMAND) + len(GAMES)
    for archive in archives(site):
        assert not [path for path in archive if path.endswith(".py")]
        assert {data[:4] for path, data in archive.items() if path.endswith(".pyc")} == {
            MAGIC_OF_3_13
        }


def test_what_is_loaded_on_demand_is_in_its_own_archive_alone(site):
    files = settings_of(site)["files"]
    first, later = (
        unzipped((site / files[name]["url"]).read_bytes()) for name in ("parlor.apk", "sharing.apk")
    )
    assert "assets/qrcodegen.pyc" in later
    assert "assets/main.pyc" in first
    assert not first.keys() & later.keys()


def test_nothing_for_authors_or_programs_is_shipped_and_no_font(site):
    paths = [path for archive in archives(site) for path in archive]
    assert not [path for path in paths if re.search(r"/(dev|outside|remote)/|\.ttf$", path)]


def test_the_compressed_copies_match_and_fit_the_budget(site):
    files = read_tree(site)
    for ending, decompress in ((".br", brotli.decompress), (".gz", gzip.decompress)):
        for path in files:
            if path.endswith(ending):
                assert decompress(files[path]) == files[path.removesuffix(ending)]
    assert len(files["index.html.gz"]) < 50_000
    loaded = ["index.html", *(file["url"] for file in settings_of(site)["files"].values())]
    sizes = {path.rpartition("/")[2]: len(files[f"{path}.br"]) for path in loaded}
    assert sizes.pop("sodium.js") < 170_000  # Only a card game fetches it.
    on_demand = set(settings_of(site)["modules"].values())
    largest_game = max(sizes[name] for name in on_demand if name.startswith("game-"))
    assert sum(sizes[name] for name in sizes.keys() - on_demand) + largest_game < 3_300_000
    assert sum(sizes.values()) < 3_890_000  # The first release's.


def test_the_manifest_leads_to_the_site_and_its_icons_under_any_path(site):
    (path,) = site.glob("assets/*/language-en.webmanifest")
    manifest = json.loads(path.read_text())
    address = f"/games/{path.relative_to(site)}"
    assert urljoin(address, manifest["start_url"]) == "/games/"
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    for icon in manifest["icons"]:
        file = site / urljoin(address, icon["src"]).removeprefix("/games/")
        image = Image.open(io.BytesIO(file.read_bytes()))
        assert f"{image.width}x{image.height}" == icon["sizes"]
        assert image.getpixel((0, 0)) != image.getpixel((image.width // 2, image.height // 2))


def test_every_licence_that_the_notices_name_is_there_in_full(site):
    summary, *rest = re.split(r"\n\n\n(\S+)\n=+\n\n", (site / "licences.txt").read_text())
    texts = dict(zip(rest[::2], rest[1::2], strict=True))
    assert set(re.findall(r"\[(.+?)\]", summary)) == texts.keys()
    # The last are what pygame's meson.build links into Pyodide's wheel, beyond what ours has.
    parts = "pygame-ce Pyodide CPython SDL FreeType HarfBuzz libjpeg libpng libmodplug mpg123"
    for part in [*parts.split(), "libogg", "libvorbis", "TiMidity"]:
        assert part in summary
    for name, words in {
        "LGPL-2.1-or-later": "END OF TERMS AND CONDITIONS",
        "MPL-2.0": "Exhibit B",
        "Python-2.0.1": "PYTHON SOFTWARE FOUNDATION LICENSE",
        "libsodium": "Frank Denis",
        "@noble/ciphers": "Paul Miller",
        "@noble/curves": "Paul Miller",
        "qrcodegen": "Copyright (c) Project Nayuki. (MIT License)",
    }.items():
        assert words in texts[name]


@pytest.mark.slow
def test_a_site_that_draws_no_board_is_not_written(runtime, tmp_path):
    environment = client_with(tmp_path, "board/stage.py", "Stage.paint = lambda self: []\n")
    way = "source" if "source" in runtime.name else "download"  # `auto` would go on to the CDN.
    result = parlor("build", "--runtime", way, "--out", tmp_path / "out", env=environment)
    assert result.returncode == 1
    assert re.search("does not start .*four-in-a-row is blank", result.stderr.splitlines()[-1])
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("parlor.apk", zipped({"assets/main.py": b"1 / 0"}), "ZeroDivisionError"),
        ("crypto.js", b"", "parlorCrypto is not defined"),
        ("pyodide.mjs", b"export const loadPyodide = () => new Promise(() => {})", "no board"),
    ],
    ids=["a client that raises", "no signatures", "a runtime that waits for ever"],
)
def test_the_smoke_test_notices(site, name, content, words):
    files = read_tree(site) | {settings_of(site)["files"][name]["url"]: content}
    with pytest.raises(StartError, match=words):
        smoke_test(program("node"), files, list(GAMES.values()))


def test_building_again_uses_the_cache_and_replaces_only_our_own_files(site, tmp_path):
    others = {"CNAME": b"games.example", "assets/logo.png": b"a logo"}
    earlier = {f"assets/{'0' * 16}/parlor.apk": b"", f"sw-{'0' * 16}.js": b""}
    write_tree(tmp_path, others | earlier | {"index.html": b'<meta name="parlor-relay">'})
    result = parlor("build", "--out", tmp_path)
    assert "Building the site" not in result.stderr
    assert read_tree(tmp_path) == read_tree(site) | others


def test_somebody_elses_page_is_not_overwritten(tmp_path):
    (tmp_path / "index.html").write_text("my blog")
    result = parlor("build", "--out", tmp_path)
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1)
    assert read_tree(tmp_path) == {"index.html": b"my blog"}


def test_an_import_that_the_browser_lacks_stops_the_build(site, tmp_path):
    environment = client_with(tmp_path, "games/linkage/view.py", "import numpy\n")
    result = parlor("build", "--out", tmp_path / "out", env=environment)
    assert result.returncode == 1
    assert "linkage/view.py imports numpy" in result.stderr.splitlines()[-1]
    assert not (tmp_path / "out").exists()


def test_a_file_that_pygbag_would_drop_stops_the_build():
    with pytest.raises(SiteError, match=r"left out build/game\.py"):
        pack({"main.py": b"", "build/game.py": b""}, icon=b"")


def test_a_compiler_that_fails_says_why():
    with pytest.raises(SiteError, match="'return' outside function"):
        Compiler([sys.executable]).compile({"a.py": b"return"})


@pytest.mark.slow
async def test_without_a_compiler_the_site_is_source_and_still_starts(
    shared_cache, chromium, monkeypatch, caplog
):
    monkeypatch.setattr(builder, "find_compiler", lambda runtime, node: None)
    monkeypatch.setattr(builder, "find_node", lambda: None)
    site = builder.build_site(shared_cache, os.environ.get("PARLOR_RUNTIME", "auto"))
    assert "neither Python 3.13 nor Node.js" in caplog.text
    assert not [path for archive in archives(site) for path in archive if path.endswith(".pyc")]
    with static_host(site) as host:
        async with player(chromium, host) as visitor:
            await visitor.visit()
            await play_the_computer(visitor)
