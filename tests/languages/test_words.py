"""`say` and its kin, with the real catalogues."""

import gettext
from dataclasses import replace

import pytest

from parlor_client import words
from parlor_client.games import GAMES
from parlor_client.games.linkage.rules import Position, tally
from parlor_client.links.reviews import Review
from parlor_client.outside import BUILT_IN
from parlor_client.words import Language, listed, say, say_count
from parlor_web.builder.languages import site_languages
from parlor_web.languages import catalogues
from parlor_web.languages.sources import CLIENT


@pytest.fixture(scope="module")
def languages():
    return {language.tag: language for language in site_languages(BUILT_IN)}


@pytest.fixture
def speak(languages):
    def speak(tag, **others):
        by_slug, direction = languages[tag].words, languages[tag].direction
        own = {game.package: by_slug[game.slug] for game in BUILT_IN}
        words.speak(Language({"": by_slug[""], **own, **others}, direction == "rtl"))

    yield speak
    words.speak(Language())


@pytest.mark.not_quick
def test_a_game_is_looked_up_in_its_own_catalogue_and_never_in_parlors(speak):
    speak("de")
    assert (say("Resign"), say("Not a message")) == ("Aufgeben", "Not a message")
    assert tally(Position().play("Ra1b1")).text == "1 Gebiet"
    speak("de", **{__name__: {}})
    assert (say("Resign"), say_count("{count} die", "{count} dice", 2)) == ("Resign", "2 dice")


@pytest.mark.parametrize("tag", ["ar", "de", "ja"])
def test_the_plural_form_is_the_one_that_gettext_would_choose(speak, languages, tag):
    rule = gettext.c2py(catalogues.read(CLIENT / f"locale/{tag}.po").plural_expr)
    speak(tag, **{__name__: {"": languages[tag].words[""][""], "one": list("012345")}})
    chosen = [say_count("one", "many", count).lstrip("\u200f") for count in range(1300)]
    assert chosen == [str(rule(count)) for count in range(1300)]


def test_from_right_to_left_every_name_is_fenced_and_stays_text(speak):
    speak("ar")
    assert say("{name} has joined.", name="{Ann} 2") == "\u200fانضمام \u2068{Ann} 2\u2069."
    assert listed(["Ann", "b3"]) == "\u2068Ann\u2069, \u2068b3\u2069"


def test_from_left_to_right_a_name_is_fenced_if_it_runs_the_other_way():
    assert say("{name} has {count}.", name="سارة", count=2) == "\u2068سارة\u2069 has 2."
    assert say("{name} bids", name="Jürgen") == "Jürgen bids"


def test_a_review_link_is_the_same_in_every_language(speak, monkeypatch):
    fragment = "review/four-in-a-row/4-5/red-starts/yellow-resigns"
    game = GAMES["four-in-a-row"]
    speak("ja", **{__name__: {"Yellow": "黄", "Red": "赤"}})
    monkeypatch.setitem(GAMES, game.slug, replace(game, sides=(say("Yellow"), say("Red"))))
    review = Review.from_fragment(fragment)
    assert (review.game.sides, review.sides, review.resigned_side) == (("黄", "赤"), (1, 0), 0)
    assert review.fragment == fragment
