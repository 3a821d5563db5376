"""Gives `say` the catalogues that page/words.js has fetched, and the browser's ways to spell."""

import json
from functools import cache

import js
from pyodide.ffi import to_js

from parlor_client import games
from parlor_client.browser.dom import js_object
from parlor_client.games.chosen import CHOSEN
from parlor_client.words import Language, speak


def speak_the_pages_language() -> None:
    if not (by_slug := json.loads(js.parlorWords.json())):
        return
    catalogues = {"": by_slug.get("", {})} | {
        f"{games.__name__}.{folder}": by_slug.get(slug, {}) for slug, (folder, _) in CHOSEN.items()
    }
    locale = js.parlorWords.locale
    numbers = js.Intl.NumberFormat.new(locale)
    lists = js.Intl.ListFormat.new(locale, js_object(style="narrow"))
    speak(
        Language(
            catalogues,
            right_to_left=js.document.dir == "rtl",
            spell_number=cache(lambda number: numbers.format(number)),
            spell_list=lambda items: lists.format(to_js(items)),
        )
    )
