import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlor_protocol.names import BadNameError, name_key, room_key, room_name, tidy
from tests.support.quick import fewer

# The keys are frozen: relays of two releases must agree on them.
SAME = {
    "blue fox": [
        "Blue Fox",
        " blue  fox ",
        "BLUE FOX",
        "blue\u00a0fox",
        "blue\u202ffox",
        "Blue\tFox\r\n",
        "\ufeffblue fox\u200b",
        "\u202ablue fox\u202c",
        "bl\u00adue fox",
        "ＢＬＵＥ\u3000ＦＯＸ",
    ],
    "zoë's café": [
        "Zoë’s Café",
        "ZOE\u0308'S CAFE\u0301",
        "zoë´s café",
        "zoë`s café",
        "zoëʼs café",
    ],
    '"a-b"...': ["“a–b”…", "„A—B“...", "«a‑b»…"],
    "strasse": ["Straße", "STRASSE", "STRAẞE"],
    "istanbul kiş": ["İstanbul Kış", "ISTANBUL KIŞ", "istanbul kış"],
    "οδόσ": ["Οδός", "ΟΔΌΣ"],
    "синий лис": ["Синий Лис", "СИНИЙ ЛИС"],
    "ガラス": ["ｶﾞﾗｽ", "カ\u3099ラス"],
    "파란 여우": [unicodedata.normalize("NFD", "파란 여우")],
    "کیک": ["كيك", "کـیـک"],
    "❤": ["❤\ufe0f", "❤\ufe0e"],
    "👩🚀": ["👩\u200d🚀"],
    "room 42": ["Room ٤٢", "room ۴۲", "room ४२", "room ４２"],
}


@pytest.mark.parametrize(("key", "spellings"), SAME.items())
def test_spellings_meet(key, spellings):
    assert {name_key(room_name(spelling)) for spelling in (key, *spellings)} == {key}


@pytest.mark.parametrize("pair", [("año", "ano"), ("🦊", "🐺"), ("ab", "a b"), ("か", "が")])
def test_different_names_stay_apart(pair):
    assert name_key(pair[0]) != name_key(pair[1])


def test_separators_do_not_tell_rooms_apart():
    spellings = ["Green Heron 41", "greenheron-41", "GREEN_HERON—41", "green.heron ４１."]
    assert {room_key(spelling) for spelling in spellings} == {"greenheron41"}
    assert room_key("アオ･サギ") == room_key("アオ　サギ")
    distinct = ["año", "ano", "a+no", "-", "--", "_", "..."]
    assert len({room_key(name) for name in distinct}) == len(distinct)


def test_a_name_is_shown_as_it_was_typed_but_tidied():
    assert room_name("  Zoe\u0308’s\n \x1b👩\u200d🚀\u202e ") == "Zoë’s 👩\u200d🚀"
    assert room_name(" " + "e\u0301" * 64) == "é" * 64


@pytest.mark.parametrize(
    "typed", ["", " \n", "\u200b\u200d", "\u3164", "\ud800", "x" * 65], ids=ascii
)
def test_bad_names(typed):
    with pytest.raises(BadNameError):
        room_name(typed)


@settings(max_examples=fewer(500))
@given(st.text(st.characters(max_codepoint=0x2200) | st.characters(), max_size=8))
def test_a_key_ignores_case_form_and_spacing(text):
    key = name_key(text)
    assert tidy(tidy(text)) == tidy(text)
    forms = [unicodedata.normalize(form, text) for form in ("NFC", "NFD")]
    assert {name_key(other) for other in (*forms, f" {text}\t", text.lower(), tidy(text))} == {key}
