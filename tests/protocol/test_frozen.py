"""Version 1 on the wire. Released clients send and expect exactly this: add, but never edit."""

import pytest

from parlor_protocol import frames, from_client, from_relay
from parlor_protocol.closes import Close, Comeback, comeback
from parlor_protocol.from_client import Collect, Create, Hello, Join, Match, Rebuild, Resume
from parlor_protocol.identity import member_id, overflow_id, room_id, shared_room_id

SECRET, NONCE, GUEST = "01" * 16, "02" * 16, "ab" * 16
HOST = "52926694b574b0cb1c2b00e3c78860f8"
ROOM = "b5a11ccbe39c20589ea892883c74d3e9"
SHARED = "e0680dd67c4ea649c60efe1069f0f5cd"


def test_ids():
    assert member_id(SECRET) == HOST
    assert room_id(HOST, NONCE) == ROOM
    assert shared_room_id(NONCE) == SHARED
    assert overflow_id(SHARED, NONCE) == "7fc03bc9958ce25b7365c0ba10c08c6e"


@pytest.mark.parametrize(
    ("intent", "text"),
    [
        (
            Create("Blå Räv", "linkage", NONCE),
            f'"create","name":"Blå Räv","game":"linkage","nonce":"{NONCE}","capacity":null',
        ),
        (
            Rebuild(None, "linkage", NONCE, (GUEST,), 2),
            f'"rebuild","name":null,"game":"linkage","nonce":"{NONCE}","reserved":["{GUEST}"],'
            '"capacity":2',
        ),
        (
            Rebuild(None, "linkage", NONCE, (GUEST,), 2, open_floor=True),
            f'"rebuild","name":null,"game":"linkage","nonce":"{NONCE}","reserved":["{GUEST}"],'
            '"capacity":2,"open_floor":true',
        ),
        (Join("Blue Fox"), '"join","name":"Blue Fox"'),
        (Resume(ROOM), f'"resume","room":"{ROOM}"'),
        (Resume(ROOM, leaving=True), f'"resume","room":"{ROOM}","leaving":true'),
        (Match("four-in-a-row", NONCE), f'"match","game":"four-in-a-row","nonce":"{NONCE}"'),
        (
            Create("Blue Fox", "go", NONCE, shared=True),
            f'"create","name":"Blue Fox","game":"go","nonce":"{NONCE}","capacity":null,'
            '"shared":true',
        ),
        (
            Rebuild(None, "go", NONCE, (HOST, GUEST), shared=True, replaces=ROOM),
            f'"rebuild","name":null,"game":"go","nonce":"{NONCE}","reserved":["{HOST}","{GUEST}"],'
            f'"capacity":null,"shared":true,"replaces":"{ROOM}"',
        ),
        (Match("go", NONCE, shared=True), f'"match","game":"go","nonce":"{NONCE}","shared":true'),
        (Collect((SHARED,)), f'"collect","rooms":["{SHARED}"]'),
        (Collect((SHARED,), (NONCE,)), f'"collect","rooms":["{SHARED}"],"overflows":["{NONCE}"]'),
    ],
)
def test_hellos(intent, text):
    hello = Hello(SECRET, 3, 4, intent)
    text = (
        f'{{"type":"hello","secret":"{SECRET}","load":3,"attempt":4,'
        f'"intent":{{"type":{text}}},"version":1}}'
    )
    assert from_client.encode(hello) == text
    assert from_client.decode(text) == hello


@pytest.mark.parametrize(
    ("side", "message", "text"),
    [
        (from_client, from_client.Reserve((GUEST,)), f'"reserve","reserved":["{GUEST}"]'),
        (from_client, from_client.Reserve((), True), '"reserve","reserved":[],"open_floor":true'),
        (from_relay, from_relay.Outage(ongoing=False), '"outage","ongoing":false'),
        (from_relay, from_relay.Outage(ongoing=True), '"outage","ongoing":true'),
        (from_client, from_client.Leave(), '"leave"'),
        (from_client, from_client.Ping(), '"ping"'),
        (from_client, from_client.Pong(), '"pong"'),
        (
            from_relay,
            from_relay.Roster(ROOM, "Blue Fox", "linkage", HOST, (HOST, GUEST)),
            f'"roster","room":"{ROOM}","name":"Blue Fox","game":"linkage","host":"{HOST}",'
            f'"present":["{HOST}","{GUEST}"]',
        ),
        (
            from_relay,
            from_relay.Roster(ROOM, None, "linkage", HOST, (HOST,), left=(GUEST,)),
            f'"roster","room":"{ROOM}","name":null,"game":"linkage","host":"{HOST}",'
            f'"present":["{HOST}"],"left":["{GUEST}"]',
        ),
        (from_client, from_client.Reserve(None, nonce=NONCE), f'"reserve","nonce":"{NONCE}"'),
        (
            from_client,
            from_client.Reserve((GUEST,), nonce=NONCE),
            f'"reserve","reserved":["{GUEST}"],"nonce":"{NONCE}"',
        ),
        (
            from_relay,
            from_relay.Roster(SHARED, None, "go", SHARED, (HOST, GUEST), owners=(GUEST,)),
            f'"roster","room":"{SHARED}","name":null,"game":"go","host":"{SHARED}",'
            f'"present":["{HOST}","{GUEST}"],"owners":["{GUEST}"]',
        ),
        (from_relay, from_relay.Resync(), '"resync"'),
        (from_relay, from_relay.Ping(), '"ping"'),
        (from_relay, from_relay.Pong(), '"pong"'),
        (
            from_client,
            from_client.Post(b"\xff\xfe", 7, (GUEST,)),
            f'"post","letter":"//4=","number":7,"notify":["{GUEST}"]',
        ),
        (from_client, from_client.Post(b"", 8), '"post","letter":"","number":8,"notify":[]'),
        (
            from_client,
            from_client.Subscribe("https://push.example/1", "BPk", "c2U"),
            '"subscribe","endpoint":"https://push.example/1","p256dh":"BPk","auth":"c2U"',
        ),
        (
            from_client,
            from_client.Post(b"", 8, overflow=NONCE),
            f'"post","letter":"","number":8,"notify":[],"overflow":"{NONCE}"',
        ),
        (
            from_client,
            from_client.Subscribe("", "", "", NONCE),
            f'"subscribe","endpoint":"","p256dh":"","auth":"","overflow":"{NONCE}"',
        ),
        (from_relay, from_relay.Posted(7, kept=False), '"posted","number":7,"kept":false'),
        (from_relay, from_relay.Subscribed(accepted=True), '"subscribed","accepted":true'),
        (
            from_relay,
            from_relay.Letter(SHARED, HOST, b"\xff\xfe", 60),
            f'"letter","room":"{SHARED}","member":"{HOST}","letter":"//4=","age":60',
        ),
        (from_relay, from_relay.Collected("BPk"), '"collected","push_key":"BPk"'),
        (from_relay, from_relay.Collected(None), '"collected","push_key":null'),
    ],
)
def test_other_text_frames(side, message, text):
    assert side.encode(message) == f'{{"type":{text}}}'
    assert side.decode(f'{{"type":{text}}}') == message
    assert side.decode(f'{{"type":{text},"from_a_later_release":1}}') == message
    assert side.decode('{"type":"from_a_later_release"}') is None


def test_binary_frames():
    assert frames.pack(GUEST, b"hi") == b"\xab" * 16 + b"hi"
    assert frames.unpack(bytes(16) + b"hi") == (frames.EVERYONE, b"hi")


@pytest.mark.parametrize(
    ("first", "advice", "names"),
    [
        (4000, Comeback.SOON, "DRAINING SILENT ROOM_MISSING UNAVAILABLE NO_HELLO SLOW_READER"),
        (
            4100,
            Comeback.LATER,
            "RELAY_FULL TOO_MANY_SOCKETS TOO_MANY_ROOMS TOO_MANY_FAILED_JOINS TOO_FAST",
        ),
        (
            4200,
            Comeback.NEVER,
            "LEFT NAME_TAKEN NO_SUCH_ROOM ROOM_FULL REPLACED ROOM_CLOSED BAD_NAME BAD_MESSAGE "
            "BAD_VERSION BAD_ORIGIN FRAME_TOO_BIG",
        ),
    ],
)
def test_close_codes(first, advice, names):
    for code, name in enumerate(names.split(), start=first):
        assert (Close[name], comeback(code)) == (code, advice)
    assert comeback(first + 99) == advice
    assert comeback(1006) == Comeback.SOON
