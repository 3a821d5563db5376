"""The languages in a real browser."""

import json
import re

import pytest
from playwright.async_api import expect

from parlor_protocol.names import room_key
from parlor_web.cache import read_tree
from tests.languages.tour import GUEST, HOST, enter, move, press, tour
from tests.support.boards import FourInARowBoard
from tests.support.pages import player
from tests.support.servers import Service, running
from tests.web.sites import build, forget_http_cache, kept, parlor, static_host, status

DATE = r"\w{3} \d+, \d+:\d\d|^now$|\d+ \w+ ago"  # The browser words these itself.
# All that the page holds in words, shown or not.
TEXTS = """() => {
  const texts = [...lettered, document.title];
  const names = "aria-label aria-description placeholder title data-after data-words".split(" ");
  for (const element of document.querySelectorAll("body *, [name=description]")) {
    if (element.closest("noscript, [translate=no], #language")) continue;
    texts.push(...names.map((name) => element.getAttribute(name)), element.getAttribute("content"));
    if (element.closest("#moves li")) continue; // Notation.
    texts.push([...element.childNodes].map((node) => node.data ?? " ").join(""));
  }
  return texts.filter(Boolean);
}"""
CUT_OFF = """() => [...document.querySelectorAll("main *, dialog[open] *")].filter((element) => {
  // Names and lists give way by design.
  if (element.closest(".unseen, svg, input, #moves, #board, .player, #invite p")) return false;
  const { left, right, width } = element.getBoundingClientRect();
  const overflows = element.clientWidth && element.scrollWidth > element.clientWidth + 1;
  return width && (overflows || left < -1 || right > 321);
}).map((element) => element.outerHTML.slice(0, 150))"""
SEEN = """
window.seen = new Set();
(function look() {
  const button = document.getElementById("create");
  if (button?.checkVisibility({ visibilityProperty: true })) seen.add(button.textContent);
  requestAnimationFrame(look);
})();
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return build(tmp_path_factory.mktemp("languages") / "site")


@pytest.fixture(scope="module")
async def site(folder):
    async with running(Service("serve", "--site", folder)) as started:
        yield started


async def speaks(person, tag, direction="ltr"):
    await expect(person.page.locator(f"html[lang={tag}][dir={direction}]")).to_be_attached()


def unmarked(text):
    """The words that no catalogue has given."""
    while (outer := re.sub("⟦[^⟦⟧]*⟧", "", text)) != text:
        text = outer
    return set(re.findall(r"[A-Za-z]{3,}", text))


@pytest.mark.slow
async def test_in_the_pseudo_language_no_screen_has_a_word_of_english(chromium, site):
    found = {}

    async def look(person, name):
        for text in await person.page.evaluate(TEXTS):
            found.update(dict.fromkeys(unmarked(re.sub(DATE, "", text)), name))

    await tour(chromium, site, "en-XA", look)
    assert found.keys() == {"Parlor", HOST}, found


@pytest.mark.slow
@pytest.mark.parametrize("locale", ["de", "ar", "es", "ja"])
async def test_nothing_is_cut_off_on_a_small_phone(chromium, site, locale):
    found = {}

    async def look(person, name):
        found.update(dict.fromkeys(await person.page.evaluate(CUT_OFF), name))

    await tour(chromium, site, locale, look)
    assert not found


# Gives each of a name's three draws every value in turn, while the other two stay at 0.
SUGGESTIONS = """() => [0, 1, 2].map((varied) => [...Array(10000).keys()].map((value) => {
  let draw = 0;
  crypto.getRandomValues = (array) => array.fill(draw++ === varied ? value : 0);
  return parlorLobby.suggestName();
})).map((names) => [...new Set(names)])"""


@pytest.mark.parametrize(
    "tag", ["en", *(pytest.param(tag, marks=pytest.mark.slow) for tag in ("de", "ar", "es", "ja"))]
)
async def test_secure_chance_alone_picks_one_of_16_million_room_names(chromium, site, tag):
    async with player(chromium, site, locale=tag, service_workers="block") as person:
        await person.page.route("**/*.wasm", lambda route: None)  # The lobby needs no Python.
        await person.visit()
        await speaks(person, tag, "rtl" if tag == "ar" else "ltr")
        await expect(person.page.locator("#room-name")).not_to_have_value("")
        draws = await person.page.evaluate(SUGGESTIONS)
        await person.page.unroute_all(behavior="ignoreErrors")
    adjectives, animals, numbers = (len(set(map(room_key, names))) for names in draws)
    assert max(adjectives, animals) < 100, "something else is random"
    assert adjectives * animals * numbers >= 16_000_000


@pytest.mark.slow
async def test_one_plays_in_arabic_and_the_other_in_japanese(chromium, site):
    async with (
        player(chromium, site, locale="ar-EG") as host,
        player(chromium, site, locale="ja-JP") as guest,
    ):
        await host.visit()
        await guest.visit()
        await speaks(host, "ar", "rtl")
        await expect(guest.box("ルーム名")).to_have_value(re.compile(r"^[ぁ-ん]+\d+$"))
        await expect(host.box("اسم الغرفة")).to_have_value(re.compile(r"^[ا-ي]+ [ا-ي]+ \d+$"))
        room = await host.box("اسم الغرفة").input_value()
        await host.box("اسمك").fill(GUEST)
        await guest.box("あなたの名前").fill(HOST)
        await host.click("إنشاء غرفة", "الأحمر")
        await guest.box("ルーム名").fill(room)
        await guest.click("ルームに入る")
        await guest.sees("あなたは黄")
        await host.was_told(f"انضمام \u2068{HOST}\u2069.")

        # The page is mirrored, and the board is not.
        leave, mute = [await host.page.locator(each).bounding_box() for each in ("#leave", "#mute")]
        assert leave["x"] > mute["x"]
        await FourInARowBoard(host.page).play(1)
        await FourInARowBoard(host.page).shows_disc(1, 1, "Red")
        await guest.was_told(f"\u2068{GUEST}\u2069が1列目に入れる")
        await enter(guest, "#move", "9")
        await guest.was_told("1〜7の列を指定してください。")
        for person, column in zip((guest, host) * 3, "212121", strict=True):
            await move(person, column)
        await host.was_told("لقد فزت")
        await guest.was_told("あなたの負け")
        await expect(host.page.locator("#score")).to_have_text("١ – ٠")
        recent = await host.page.evaluate("JSON.stringify({...localStorage})")
        assert "review/four-in-a-row/1-2-1-2-1-2-1/red-starts" in recent


@pytest.mark.parametrize(
    ("locale", "tag", "label"),
    [
        ("de-AT", "de", "Raum erstellen"),
        ("es-419", "es", "Crear sala"),
        ("fi", "en", "Create room"),
    ],
)
async def test_the_lobby_is_first_seen_in_the_browsers_language(chromium, site, locale, tag, label):
    async def slowly(route):
        await visitor.page.wait_for_function("document.readyState === 'complete'")
        await visitor.page.evaluate("new Promise(requestAnimationFrame)")
        await route.continue_()

    async with player(chromium, site, locale=locale) as visitor:
        await visitor.page.add_init_script(SEEN)
        await visitor.page.route("**/*.wasm", lambda route: None)  # Python never comes.
        await visitor.page.route("**/language-*.json", slowly)
        await visitor.visit()
        await visitor.page.wait_for_function("seen.size")
        assert await visitor.page.evaluate("[...seen]") == [label]
        await speaks(visitor, tag)
        address = await visitor.page.evaluate("document.querySelector('[rel=manifest]').href")
        manifest = await visitor.page.evaluate("async (url) => (await fetch(url)).json()", address)
        assert (manifest["lang"], "friend" in manifest["description"]) == (tag, tag == "en")


@pytest.mark.slow
async def test_a_choice_is_remembered_and_loses_no_game(chromium, site):
    async with player(chromium, site) as visitor:
        await visitor.visit()
        await visitor.click("Play on this device", "Yellow")
        await move(visitor, "4")
        await visitor.click("More actions")
        await visitor.page.get_by_label("Language").select_option(label="Español")
        await visitor.sees("Turno de Rojo")
        await expect(visitor.moves).to_have_text(["4"])
        again = await visitor.another_tab()
        await again.visit()
        await expect(again.page.get_by_role("combobox", name="Idioma")).to_have_value("es")


@pytest.mark.slow
async def test_with_no_storage_the_choice_holds_but_is_not_offered_at_a_table(chromium, site):
    async with player(chromium, site) as visitor:
        await visitor.page.add_init_script(
            "Storage.prototype.setItem = () => { throw new DOMException('', 'SecurityError'); }"
        )
        await visitor.visit()
        await visitor.page.get_by_label("Language").select_option("de")
        await visitor.click("An diesem Gerät spielen", "Gelb", "Weitere Aktionen")
        await expect(visitor.page.get_by_label("Sprache")).to_be_hidden()


async def test_only_the_visitors_language_is_fetched_and_it_is_there_offline(chromium, folder):
    with static_host(folder) as host:
        async with player(chromium, host.url, locale="de") as visitor:
            await visitor.visit()
            await kept(visitor, folder)
            assert set(re.findall(r"language-(\w+)", " ".join(host.requests))) == {"de"}
            host.shutdown()
            host.server_close()
            await forget_http_cache(visitor)
            await visitor.page.reload()
            await visitor.page.get_by_label("Sprache").select_option("ja")
            await expect(visitor.page.get_by_role("alert")).to_contain_text("nicht geladen")
            await press(visitor, "PLAY_COMPUTER", "CHOOSE:0")
            await visitor.sees("Du bist Gelb")


@pytest.mark.slow
async def test_if_the_catalogue_does_not_come_the_page_is_english(chromium, folder):
    with static_host(folder) as host:
        host.faults["language-ar.json"] = [status(404)] * 2
        async with player(chromium, host.url, locale="ar") as visitor:
            await visitor.visit()
            await visitor.click("Play the computer", "Yellow")
            await speaks(visitor, "en")


def test_english_needs_no_catalogue_and_under_10_kb_for_all_this(folder):
    page = (folder / "index.html").read_text()
    listing, script = re.search(
        r'"parlor-languages">(.*?)</script>(.*?)</script>', page, re.S
    ).groups()
    assert json.loads(listing)[0]["words"] is None
    assert len(listing + script) < 7_000  # Before compression.
    assert not [path for path, content in read_tree(folder).items() if b"msgid " in content]


@pytest.mark.slow
async def test_an_outside_game_is_in_its_catalogues_language_or_else_its_authors(
    chromium, tmp_path
):
    assert parlor("new", tmp_path / "joust").returncode == 0
    (tmp_path / "joust/joust/locale/de.po").write_text(
        'msgid "Joust"\nmsgstr "Tjost"\n\nmsgid "Red"\nmsgstr "Purpur"\n'
    )
    async with running(Service("serve", "--game", tmp_path / "joust")) as site:
        for locale, title, side in (("de", "Tjost", "Purpur"), ("ar", "Joust", "Red")):
            async with player(chromium, site, locale=locale) as visitor:
                await visitor.visit()
                await visitor.radio(title).check()
                await press(visitor, "PLAY_COMPUTER")
                await visitor.click(side)
                await visitor.sees(side)
