"""Getting the runtime, against local servers that are laid out like the CDN and npm's registry."""

import hashlib
import io
import json
import os
import socket
import tarfile
import zipfile

import pytest

import parlor_web.runtime
from parlor_web.archives import unzipped, zipped
from parlor_web.builder import build_site
from parlor_web.builder.library import trimmed_runtime
from parlor_web.cache import Cache, read_tree, write_tree
from parlor_web.errors import SiteError
from parlor_web.runtime import debian, download, pins, provide_runtime
from parlor_web.runtime.npm import package_files
from parlor_web.runtime.workshop import Workshop
from tests.support.processes import program
from tests.web.sites import body, static_host, status

PATH = os.environ["PATH"]
INFO = f"pygame_ce-{pins.PYGAME}.dist-info"


def sha256(content):
    return hashlib.sha256(content).hexdigest()


@pytest.fixture(scope="module")
def published(runtime):
    """The real core, and a wheel with the extras that pygame's meson build puts in Pyodide's."""
    files = read_tree(runtime)
    contents = {
        path: data for path, data in unzipped(files[pins.WHEEL]).items() if INFO not in path
    }
    contents |= {f"{INFO}/{name}": b"" for name in ("METADATA", "RECORD", "entry_points.txt")}
    contents |= {"pygame/": b"", "pygame/__pyinstaller/hook-pygame.py": b"import PyInstaller\n"}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as wheel:
        for path, content in contents.items():
            wheel.writestr(path, content)

    lock = json.loads(files["pyodide-lock.json"])
    lock["packages"]["pygame-ce"]["sha256"] = sha256(buffer.getvalue())
    return files | {pins.WHEEL: buffer.getvalue(), "pyodide-lock.json": json.dumps(lock).encode()}


@pytest.fixture
def cdn(published, tmp_path, monkeypatch):
    folder = tmp_path / "cdn"
    write_tree(folder / "npm/pyodide@0.29.5", {name: published[name] for name in pins.CORE})
    write_tree(folder / "pyodide/v0.29.5/full", {pins.WHEEL: published[pins.WHEEL]})
    monkeypatch.setitem(pins.CORE, "pyodide-lock.json", sha256(published["pyodide-lock.json"]))
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr(download, "_PAUSES", [0, 0, 0])
    monkeypatch.setenv("PATH", "")  # No npm, and a source build ends at once.
    with static_host(folder) as host:
        monkeypatch.setattr(download, "CDN", host.url)
        yield host


@pytest.fixture
def cache(tmp_path):
    return Cache(tmp_path / "cache")


@pytest.fixture
def registry(cdn, tmp_path, monkeypatch):
    """For the real npm. It has one package, which the CDN has too."""
    program("npm")
    files = {"package.json": b'{"name": "tiny", "version": "1.0.0"}', "a.js": b"a", "b.js": b"b"}
    write_tree(tmp_path / "cdn/npm/tiny@1.0.0", files)
    folder = tmp_path / "registry"
    folder.mkdir()
    with tarfile.open(folder / "tiny.tgz", "w:gz") as archive:
        archive.add(tmp_path / "cdn/npm/tiny@1.0.0", "package")
    with static_host(folder) as host:
        version = json.loads(files["package.json"]) | {"dist": {"tarball": f"{host.url}/tiny.tgz"}}
        (folder / "tiny").write_text(json.dumps({"name": "tiny", "versions": {"1.0.0": version}}))
        monkeypatch.setenv("PATH", PATH)
        settings = {"registry": host.url, "cache": tmp_path / "npm", "update_notifier": "false"}
        for name, value in settings.items():
            monkeypatch.delenv(f"NPM_CONFIG_{name.upper()}", raising=False)
            monkeypatch.setenv(f"npm_config_{name}", str(value))
        yield host


def tiny(cache, way, content=b"a"):
    return package_files(cache, way, "tiny@1.0.0", {"a.js": sha256(content)})


def compiling_gives(monkeypatch, wheel):
    """The real build takes minutes. It has made the `runtime` fixture."""
    monkeypatch.setattr(parlor_web.runtime, "build_wheel", lambda: wheel)


@pytest.mark.parametrize("way", ["auto", "download", "source"])
def test_a_package_comes_through_npm_on_every_path_and_only_once(registry, cdn, cache, way):
    assert tiny(cache, way) == {"a.js": b"a"}
    assert "/tiny.tgz" in registry.requests
    registry.requests.clear()
    assert tiny(cache, way) == {"a.js": b"a"}
    assert registry.requests == cdn.requests == []


def test_a_package_that_npm_cannot_get_is_downloaded_unless_the_way_is_source(registry, cdn, cache):
    registry.faults["tiny"] = [status(404)] * 10
    with pytest.raises(SiteError, match=r"cannot get tiny@1\.0\.0 \(npm failed"):
        tiny(cache, "source")
    assert cdn.requests == []
    assert tiny(cache, "download") == {"a.js": b"a"}
    assert cdn.requests == ["/npm/tiny@1.0.0/a.js"]


def test_a_package_is_held_to_its_hash_wherever_it_comes_from(registry, cache):
    with pytest.raises(SiteError) as refusal:
        tiny(cache, "auto", content=b"what was pinned")
    assert str(refusal.value).count("not the pinned") == 2
    assert read_tree(cache.root) == {}


def test_auto_compiles_where_it_can_though_a_download_is_at_hand(cdn, cache, monkeypatch):
    downloaded = read_tree(provide_runtime(cache, "download"))
    cdn.requests.clear()
    compiling_gives(monkeypatch, b"ours")
    assert read_tree(provide_runtime(cache, "auto")) == downloaded | {pins.WHEEL: b"ours"}
    assert cdn.requests == []


def test_auto_takes_a_source_build_from_the_cache_with_no_tools(cdn, cache, monkeypatch):
    with monkeypatch.context() as patch:
        compiling_gives(patch, b"ours")
        built = provide_runtime(cache, "auto")
    assert provide_runtime(cache, "auto") == provide_runtime(cache, "source") == built


def test_a_wheel_from_other_libraries_is_not_taken_from_the_cache(cdn, cache, monkeypatch):
    compiling_gives(monkeypatch, b"with the old SDL")
    provide_runtime(cache, "auto")
    monkeypatch.setitem(pins.LIBRARIES, "libsdl2", sha256(b"another"))
    compiling_gives(monkeypatch, b"with the new SDL")
    assert read_tree(provide_runtime(cache, "auto"))[pins.WHEEL] == b"with the new SDL"


def test_auto_downloads_once_where_it_cannot_compile_and_says_so(cdn, cache, published, caplog):
    folder = provide_runtime(cache, "auto")
    assert read_tree(folder) == published
    assert "less tested (source: not installed: apt-get, micromamba" in caplog.text
    assert provide_runtime(cache, "auto") == provide_runtime(cache, "download") == folder
    assert len(cdn.requests) == 6


def test_another_debian_compiles_the_pinned_libraries_or_none(tmp_path, monkeypatch):
    class Debian13(Workshop):
        def run(self, *command):
            if "source" in command:
                (self.folder / "libsdl2_2.32.4+dfsg.orig.tar.gz").write_bytes(b"a later SDL")
            return "trixie main http://mirror.test/debian/\n"

    monkeypatch.setattr("platform.freedesktop_os_release", lambda: {"VERSION_CODENAME": "trixie"})
    with pytest.raises(SiteError, match=r"libsdl2_2\.32.* not the pinned"):
        debian.fetch_libraries(Debian13(tmp_path))
    sources = (tmp_path / "apt/sources.list").read_text()
    assert sources == "deb-src http://mirror.test/debian/ bookworm main\n"


def test_either_wheel_gives_the_same_library(published, runtime, cache):
    app = {"main.py": b"import pygame"}
    ours = trimmed_runtime(cache, read_tree(runtime), {}, app, {}, compiler=None)
    assert trimmed_runtime(cache, published, {}, app, {}, compiler=None) == ours


def test_a_game_that_opens_pygames_font_gets_it(runtime, cache):
    game = {"game/view.py": b"import pygame\npygame.font.Font(None, 20)"}
    library = trimmed_runtime(cache, read_tree(runtime), {}, {}, game, compiler=None)
    assert "pygame/freesansbold.ttf" in unzipped(library[pins.WHEEL])


@pytest.mark.parametrize("name", ["pyodide-lock.json", pins.WHEEL], ids=["the first", "the wheel"])
def test_a_download_is_tried_again(cdn, cache, published, name):
    def hang_up(handler):
        handler.close_connection = True

    cdn.faults[name] = [hang_up, body(b"PK", claimed_length=1000), status(503)]
    assert read_tree(provide_runtime(cache, "download")) == published


def test_a_cdn_that_never_answers_is_given_up_after_four_attempts(cdn, cache, monkeypatch, caplog):
    monkeypatch.setattr(download, "_SILENCE", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        monkeypatch.setattr(download, "CDN", f"http://127.0.0.1:{silent.getsockname()[1]}")
        with pytest.raises(SiteError, match=r"not installed: npm; .* timed out"):
            provide_runtime(cache, "auto")
    assert caplog.text.count("Trying again") == 3


@pytest.mark.parametrize("name", ["pyodide-lock.json", "pyodide.asm.js", pins.WHEEL])
def test_an_altered_file_is_refused_and_nothing_is_kept(cdn, cache, published, name):
    cdn.faults[name] = [body(published[name] + b" ")]
    with pytest.raises(SiteError, match=f"{name} has SHA-256 .* not the pinned"):
        provide_runtime(cache, "download")
    assert not [path for path in read_tree(cache.root) if path.endswith(name)]


def test_when_neither_way_works_the_error_names_both_causes_and_the_ways_out(cdn, cache):
    cdn.faults[pins.WHEEL] = [status(403)]
    with pytest.raises(SiteError) as refusal:
        provide_runtime(cache, "auto")
    for words in ("403", "not installed: apt-get, micromamba", "PARLOR_CACHE_DIR"):
        assert words in str(refusal.value)
    assert len(cdn.requests) == 6


def test_source_never_downloads_nor_takes_a_download_from_the_cache(cdn, cache):
    provide_runtime(cache, "download")
    cdn.requests.clear()
    with pytest.raises(SiteError, match="source: not installed"):
        provide_runtime(cache, "source")
    assert cdn.requests == []


@pytest.mark.slow
def test_auto_takes_the_other_wheel_if_a_site_does_not_start(
    cdn, cache, shared_cache, site, published, monkeypatch, caplog
):
    provide_runtime(cache, "download")
    monkeypatch.setenv("PATH", PATH)
    # What `site` has fetched and compressed, so that this needs no registry and little time.
    for kind in ("npm", "pygame", "library", "br", "gz"):
        (cache.root / kind).mkdir(exist_ok=True)
        for entry in shared_cache.root.glob(f"{kind}/[!.]*"):
            (cache.root / kind / entry.name).symlink_to(entry)
    faulty = unzipped(published[pins.WHEEL])
    faulty["pygame/__init__.py"] += b"\nraise ImportError('no such SDL')\n"
    compiling_gives(monkeypatch, zipped(faulty))

    built = build_site(cache, "auto")
    assert "less tested (source: " in caplog.text
    assert "ImportError: no such SDL" in caplog.text
    assert [path for path in (cache.root / "sites").iterdir() if path.is_dir()] == [built]
    assert read_tree(built) == read_tree(site)  # With the same licences, too.
