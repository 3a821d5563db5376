"""What is encoded comes back, and anything else raises only the decoders' own errors."""

import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlor_protocol import frames, from_client, from_relay
from parlor_protocol.fields import MalformedError
from parlor_protocol.from_client import Create, Hello, Join, Match, Rebuild, Reserve, Resume
from parlor_protocol.limits import MAX_COUNTER, MAX_RESERVED
from parlor_protocol.names import BadNameError, name_key, tidy

ID = "0f" * 16
ids = st.binary(min_size=16, max_size=16).map(bytes.hex)
id_lists = st.lists(ids, max_size=MAX_RESERVED).map(tuple)
names = st.text(max_size=20).map(tidy).filter(name_key)
slugs = st.sampled_from(["a", "4-in-a-row", "x" * 32])
counters = st.integers(0, MAX_COUNTER - 1)
capacities = st.none() | st.integers(2, 1000)
flags = st.booleans()
intents = st.one_of(
    st.builds(Create, names, slugs, ids, capacities, flags),
    st.builds(
        Rebuild, st.none() | names, slugs, ids, id_lists, capacities, flags, flags, st.none() | ids
    ),
    st.builds(Join, names),
    st.builds(Resume, ids),
    st.builds(Match, slugs, ids, flags),
)
reserves = st.builds(Reserve, id_lists, flags, st.none() | ids) | st.builds(Reserve, nonce=ids)

SAMPLES = [
    (from_client, Hello(ID, 1, 2, Create("Blue Fox", "go", ID, 4))),
    (from_client, Hello(ID, 1, 2, Rebuild("Blue Fox", "go", ID, (ID,), 4))),
    (from_client, Hello(ID, 1, 2, Rebuild(None, "go", ID, shared=True, replaces=ID))),
    (from_client, Reserve(nonce=ID)),
    (from_relay, from_relay.Roster(ID, None, "go", ID, (ID,), owners=(ID,))),
    (from_client, Hello(ID, 1, 2, Resume(ID))),
    (from_client, Reserve((ID, ID), open_floor=True)),
    (from_relay, from_relay.Roster(ID, "Blue Fox", "go", ID, (ID,))),
    (from_client, Hello(ID, 1, 2, from_client.Collect((ID,), (ID,)))),
    (from_client, from_client.Post(b"a letter", 1, (ID,), ID)),
    (from_client, from_client.Subscribe("https://push.example/1", "BPk", "c2U")),
    (from_relay, from_relay.Letter(ID, ID, b"a letter", 1)),
]
ODD_VALUES = [None, True, -1, 1.0, 2**46, 10**400, float("nan"), "", "\ud800", "\0", ID.upper()]
ODD_VALUES += [ID + "\n", "é" * 5000, [], [[]], [None], [ID] * 17, {}, {"type": "join"}]


@given(st.builds(Hello, ids, counters, counters, intents) | reserves)
def test_a_clients_message_comes_back(message):
    assert from_client.decode(from_client.encode(message)) == message


@given(st.builds(from_relay.Roster, ids, st.none() | names, slugs, ids, id_lists))
def test_a_roster_comes_back(roster):
    assert from_relay.decode(from_relay.encode(roster)) == roster


@given(st.binary(max_size=40))
def test_any_binary_frame_comes_back_or_is_too_short(frame):
    if len(frame) < 16:
        with pytest.raises(MalformedError):
            frames.unpack(frame)
    else:
        assert frames.pack(*frames.unpack(frame)) == frame


def survives(side, text):
    """Whether the text was accepted. What is accepted can be sent on, and means the same."""
    try:
        message = side.decode(text)
    except (MalformedError, BadNameError):
        return False
    assert message is None or side.decode(side.encode(message).encode().decode()) == message
    return True


def with_each_field_replaced(fields):
    for key, value in fields.items():
        inner = with_each_field_replaced(value) if isinstance(value, dict) else ()
        for other in (*ODD_VALUES, *inner):
            yield fields | {key: other}


@pytest.mark.parametrize(("side", "message"), SAMPLES)
def test_fuzz(side, message):
    text, chance = side.encode(message), random.Random(0)
    texts = [json.dumps(fields) for fields in with_each_field_replaced(json.loads(text))]
    for _ in range(3000):
        start = chance.randrange(len(text))
        splice = chance.choices([*'{}[]",:\\-0e. aé', "\\ud800", "null"], k=chance.randrange(3))
        texts.append(text[:start] + "".join(splice) + text[start + chance.randrange(4) :])
    assert {survives(side, text) for text in texts} == {True, False}


@pytest.mark.parametrize("side", [from_client, from_relay])
@pytest.mark.parametrize("text", ["", "null", "[]", "{}", "[" * 10**5, "9" * 10**4], ids=len)
def test_what_is_no_message(side, text):
    assert not survives(side, text)


@pytest.mark.parametrize(
    "change",
    [
        {"load": True},
        {"load": 1.0},
        {"attempt": -1},
        {"attempt": MAX_COUNTER},
        {"secret": ID.upper()},
        {"secret": ID + "\n"},
        {"version": 2},
        {"intent": {"type": "match", "game": "a:b", "nonce": ID}},
        {"intent": {"type": "create", "name": "x", "game": "go", "nonce": ID, "capacity": 1}},
        {"intent": {"type": "rebuild", "game": "go", "nonce": ID, "reserved": [ID] * 17}},
        {"intent": {"type": "collect", "rooms": [ID] * 51}},
    ],
)
def test_a_hello_that_is_nearly_right_is_refused(change):
    hello = json.loads(from_client.encode(Hello(ID, 1, 2, Resume(ID))))
    assert not survives(from_client, json.dumps(hello | change))
