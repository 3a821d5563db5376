"""Parlor's own catalogues are whole, and the check that says so can fail."""

import ast
import re
import subprocess
import sys

import pytest
from click.testing import CliRunner

from parlor.main import parlor
from parlor_client.games.lessons import MAX_TEXT
from parlor_client.outside import BUILT_IN, load
from parlor_protocol.names import room_key, room_name
from parlor_web.builder.languages import site_languages
from parlor_web.errors import SiteError
from parlor_web.languages import catalogues
from parlor_web.languages.markup import messages_in
from parlor_web.languages.sources import CLIENT, own_games

SHIPPED = {"ar", "de", "es", "ja"}


def run(*arguments):
    result = CliRunner().invoke(parlor, list(map(str, arguments)), catch_exceptions=False)
    return result.exit_code, result.output


def replace(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


@pytest.fixture
def joust(tmp_path):
    """The package that `parlor new` writes, with a whole German catalogue."""
    run("new", tmp_path / "joust")
    run("translate", tmp_path / "joust", "--add", "de")
    path = tmp_path / "joust/joust/locale/de.po"
    catalogue = catalogues.read(path)
    for message in filter(lambda message: message.id, catalogue):
        message.string = f"Auf Deutsch: {message.id}"
    path.write_bytes(catalogues.written(catalogue))
    assert run("translate", tmp_path / "joust", "--check")[0] == 0
    return tmp_path / "joust/joust"


@pytest.mark.not_quick
def test_no_message_is_missing_stale_or_malformed():
    status, to_do = run("translate", CLIENT, "--check")
    assert status == 0, f"Run scripts/translate, and fill in what it lists.\n{to_do}"
    languages = catalogues.catalogue_files(CLIENT).keys()
    assert languages >= SHIPPED
    assert all(catalogues.catalogue_files(game).keys() == languages for game in own_games())


def test_no_sentence_of_a_screen_or_a_game_is_outside_say():
    """The pseudo-language shows this too, but only on the screens that a test comes to."""
    folders = [CLIENT / "ui", *own_games()]
    paths = [*CLIENT.glob("browser/*.py"), *(p for each in folders for p in each.rglob("*.py"))]
    bare = []
    for path in paths:
        nodes = list(ast.walk(ast.parse(path.read_bytes())))
        calls = (n for n in nodes if getattr(getattr(n, "func", 0), "id", "").startswith("say"))
        fine = {argument for call in calls for argument in call.args}
        fine |= {node.value for node in nodes if isinstance(node, ast.Expr)}
        texts = (str(n.value) for n in nodes if isinstance(n, ast.Constant) and n not in fine)
        bare += [(path.name, text) for text in texts if re.match(r"[A-Z][a-z']* [a-z]+\b", text)]
    assert not bare


def test_nothing_is_said_before_the_page_has_chosen_its_language():
    """Such a sentence would stay English. The games are left out: a page imports them later."""
    program = """
import sys, unittest.mock, parlor_client.games, parlor_client.words as words
sys.modules |= dict.fromkeys(["js", "pyodide", "pyodide.ffi"], unittest.mock.MagicMock())
words.say = words.say_count = lambda message, *_, **places: sys.exit(message)
import parlor_client.browser.events
"""
    started = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert started.returncode == 0, started.stderr


@pytest.mark.parametrize("path", catalogues.catalogue_files(CLIENT).values(), ids=lambda p: p.stem)
def test_suggested_room_names_are_many_and_fit_and_so_do_lessons(path):
    lists = [
        m.string.split() for m in catalogues.read(path) if "room names" in str(m.auto_comments)
    ]
    assert [len(set(map(room_key, words))) >= 48 for words in lists] == [True, True]
    assert all(word.isalpha() for words in lists for word in words)
    assert room_name(" ".join([*(max(words, key=len) for words in lists), "9999"]))
    for game in own_games():
        for message in catalogues.read(game / "locale" / path.name):
            assert ("lesson.py", None) not in message.locations or len(message.string) <= MAX_TEXT


@pytest.mark.parametrize(
    ("file", "old", "new", "finding"),
    [
        ("rules.py", "Gone: nothing.", "All is there.", "not translated: 'All is there.'"),
        ("rules.py", "Gone: nothing.", "All is there.", "no longer in use: 'Gone: nothing.'"),
        ("rules.py", "Gone: nothing.", "All is there.", "messages.pot: out of date"),
        ("locale/de.po", '"Auf Deutsch: Blue"', '""', "not translated: 'Blue'"),
        ("locale/de.po", 'msgid "Blue"', '#, fuzzy\nmsgid "Blue"', "not translated: 'Blue'"),
    ],
)
def test_the_check_finds_what_is_missing_or_stale(joust, file, old, new, finding):
    replace(joust / file, old, new)
    status, output = run("translate", joust, "--check")
    assert (status, finding in output) == (1, True), output


@pytest.mark.parametrize(
    ("old", "new", "finding"),
    [
        *(
            ("Deutsch: Gone: {squares}.", wrong, r"line \d+: .* must have {squares} in braces")
            for wrong in ("Weg.", "{felder}", "{squares} {", "{squares.upper}", "{squares!r}")
        ),
        ("Deutsch: Blue", "{name}", "must have nothing in braces"),
        ("plural=(n != 1)", "plural=(n % 5)", "Plural-Forms is wrong"),
        ("plural=(n != 1)", "plural=exit()", "Plural-Forms is wrong"),
        ('msgid "Blue"', 'msgi "Blue"', "de.po cannot be read"),
    ],
)
def test_what_is_malformed_fails_the_check_and_stops_a_build(joust, old, new, finding):
    replace(joust / "locale/de.po", old, new)
    status, output = run("translate", joust, "--check")
    assert (status, bool(re.search(finding, output))) == (1, True), output
    with pytest.raises(SiteError, match=finding):
        site_languages([load(joust)])


def test_an_update_keeps_translations_and_changes_nothing_a_second_time(joust):
    replace(joust / "__init__.py", "like b3.", "such as b3.")
    assert "not translated: 'Type a square, such as b3.'" in run("translate", joust)[1]
    catalogue = catalogues.read(joust / "locale/de.po")
    reworded = catalogue["Type a square, such as b3."]
    assert (reworded.fuzzy, reworded.string) == (True, "Auf Deutsch: Type a square, like b3.")
    assert catalogue["Blue"].string == "Auf Deutsch: Blue"
    before = (joust / "locale/de.po").read_bytes()
    run("translate", joust, "--add", "DE")
    assert (joust / "locale/de.po").read_bytes() == before


def test_an_unknown_language_is_refused(joust):
    status, output = run("translate", joust, "--add", "german")
    assert (status, "'german' is no language's code" in output) == (1, True)


@pytest.mark.not_quick
def test_a_game_has_its_own_words_in_the_languages_that_it_has_catalogues_for(joust):
    (joust / "locale/de.po").rename(joust / "locale/de_DE.po")
    words = {each.tag: each.words for each in site_languages([load(joust), BUILT_IN[0]])}
    assert words["de"]["joust"]["Red"] == "Auf Deutsch: Red"
    assert words["de"][BUILT_IN[0].slug]["Red"] == "Rot"
    assert "joust" not in words["es"]
    assert not words["en"]


def test_neither_words_nor_catalogues_make_other_rules(joust):
    revision = load(joust).revision
    replace(joust / "rules.py", "import listed, say", "import listed, numeral, say")
    replace(joust / "locale/de.po", "Auf Deutsch", "Anders")
    assert load(joust).revision == revision


def test_a_page_is_read_by_its_runs_of_text():
    page = """<title>Parlor</title><p>Ask  <b data-place="who"><i>Ann</i></b> in</p> 3 + 5
        <h1 translate="no">Parlor</h1><label><input placeholder="Name">Tick</label>"""
    assert [text for text, _ in messages_in(page)] == ["Ask {who} in", "Name", "Tick"]
