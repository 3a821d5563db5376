"""`--title`, `--description` and `--icon`, and what else `serve` and `build` tell their user."""

import io
import json
import logging
from functools import partial
from urllib.parse import urljoin

import click
import pytest
from click.testing import CliRunner
from PIL import Image
from playwright.async_api import expect

from parlor.check.before_building import warning_of_faults
from parlor.commands import build, serve
from parlor_client.outside import BUILT_IN, load
from parlor_web.builder.icon import icons
from parlor_web.cache import Cache
from parlor_web.errors import SiteError
from tests.authors.games import edit, in_play, knights
from tests.support.pages import PHONE, pair, player
from tests.support.servers import Service, running

TITLE = """Zoë's "<b>Club</b>" \\1 & <!-- head --> {x}"""
DESCRIPTION = "Rules"
"""Parlor has a translation of this word, which must not be used."""
RED = (255, 0, 0, 255)


@pytest.mark.parametrize("kind", ["svg", "RGB.png", "P.png", "RGBA.png", "RGB.jpg"])
def test_a_wide_picture_lies_whole_in_the_middle_of_each_square(tmp_path, kind):
    file = tmp_path / f"logo.{kind}"
    if kind == "svg":
        file.write_text('<svg viewBox="0 0 4 2"><rect width="4" height="2" fill="red"/></svg>')
    else:
        Image.new("RGB", (40, 20), "red").convert(kind.partition(".")[0]).save(file)
    made = icons(file)
    assert (b"xmlns=" in made.get("icon.svg", b"")) == (kind == "svg")
    for size in (192, 512):
        square = Image.open(io.BytesIO(made[f"icon-{size}.png"])).convert("RGBA")
        assert square.size == (size, size)
        assert square.getpixel((3, size // 2)) == pytest.approx(RED, abs=4)
        assert square.getpixel((size // 2, 3))[3] == 0


@pytest.mark.parametrize(
    ("content", "words"),
    [("hello", "Give an SVG or a PNG"), ("<svg><text>A</text></svg>", "to paths, or give a PNG")],
)
def test_an_icon_that_cannot_be_drawn_is_refused(tmp_path, content, words):
    (tmp_path / "icon").write_text(content)
    with pytest.raises(SiteError, match=words):
        icons(tmp_path / "icon")


@pytest.mark.parametrize(
    ("command", "arguments", "words"),
    [
        (serve, ["."], "as in: parlor serve --game ."),
        (build, ["my game"], "as in: parlor build --game 'my game'"),
        (serve, ["--port", "0", "--site", "s", "--title", "A"], "Give --title to `parlor build`"),
        (build, ["--title", "\x1b[1m"], "expected plain text"),
        (build, ["--public-url", "example.org"], "like https://games.example.org"),
    ],
)
def test_a_slip_gets_a_hint(command, arguments, words, monkeypatch):
    monkeypatch.setattr("parlor.logs.configure", lambda *_: None)
    name = command.__name__.rpartition(".")[2]
    result = CliRunner().invoke(command.command, arguments, prog_name=name)
    assert result.exit_code == click.UsageError.exit_code
    assert words in result.stderr


def logged_at_a_start(caplog, package, cache):
    caplog.set_level(logging.INFO, "parlor.check")
    caplog.clear()
    with warning_of_faults([load(package), *BUILT_IN], Cache(cache)):
        pass
    return caplog.text


def test_a_game_that_fails_its_check_is_warned_of(tmp_path, caplog):
    package = knights(tmp_path, in_play("import time", "time.time()"))
    logged = logged_at_a_start(caplog, package, tmp_path / "cache")
    assert f"fails `parlor check {package}`" in logged
    assert "the rules depend on the time" in logged


@pytest.mark.slow
def test_a_game_that_passes_is_checked_again_only_after_an_edit(tmp_path, caplog):
    start = partial(logged_at_a_start, caplog, package := knights(tmp_path), tmp_path / "cache")
    assert "Checking" in (first := start())
    assert "fails" not in first
    assert start() == ""
    edit(package / "view.py", "", "        1 / 0\n")
    assert all("ZeroDivisionError" in start() for _ in range(2))


@pytest.mark.slow
async def test_the_names_and_the_icon_are_everywhere_and_stay_text(chromium, tmp_path):
    Image.new("RGB", (64, 64), "red").save(logo := tmp_path / "logo.png")
    options = "--title", TITLE, "--description", DESCRIPTION, "--icon", logo
    options += "--public-url", "https://example.org/club"
    async with (
        running(Service("serve", *options)) as site,
        player(chromium, site, **PHONE, locale="de") as ann,
    ):
        page = ann.page

        async def fetch(address):
            return await (await page.request.get(urljoin(page.url, address))).body()

        async def content(selector, attribute="content"):
            return await page.locator(selector).get_attribute(attribute)

        await ann.visit()
        await ann.ready()
        await expect(page).to_have_title(TITLE)
        await expect(page.locator("h1[translate=no]")).to_have_text([TITLE] * 2)
        await expect(page.locator("#tagline")).to_have_text(DESCRIPTION)
        assert await content("[property='og:title']") == TITLE
        for selector in ("[property='og:description']", "[name=description]"):
            assert await content(selector) == DESCRIPTION

        address = await content("link[rel=manifest]", "href")
        manifest = json.loads(await fetch(address))
        assert (manifest["name"], manifest["description"]) == (TITLE, DESCRIPTION)
        preview = (await content("[property='og:image']")).split("https://example.org/club/")[1]
        pictures = [preview, await content("link[rel=icon]", "href")]
        for each in (
            *pictures,
            *(urljoin(f"/{address}", icon["src"]) for icon in manifest["icons"]),
        ):
            assert Image.open(io.BytesIO(await fetch(each))).getpixel((9, 9)) == RED

    async with running(Service("serve", *options)) as site, pair(chromium, [site], "A") as both:
        host, guest = both
        await guest.page.evaluate('Object.defineProperty(document, "hidden", { value: true })')
        await host.type_move("1")
        await expect(guest.page).to_have_title(f"Your turn · {TITLE}")
        await guest.type_move("1")
        await expect(guest.page).to_have_title(TITLE)
