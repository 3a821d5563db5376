"""The parts of the relay that need no socket."""

import operator
from unittest.mock import Mock

import pytest

from parlor_http.connections import ConnectionCounter
from parlor_http.peers import client_address, origin_allowed, parse_networks, parse_origins
from parlor_http.token_bucket import TokenBucket
from parlor_protocol.from_client import Create, Join
from parlor_relay.backends import memory
from parlor_relay.limits.backlog import Backlog
from parlor_relay.limits.quotas import Quotas
from parlor_relay.redis_url import RedisUrl
from parlor_relay.rooms import MemberRecord, RoomRequest
from parlor_relay.settings import Settings


@pytest.mark.parametrize(
    ("peer", "forwarded_for", "address"),
    [
        ("192.0.2.1", ["198.51.100.1"], "192.0.2.1"),
        ("10.0.0.1", [], "10.0.0.1"),
        ("10.0.0.1", ["198.51.100.1, 192.0.2.1", "10.0.0.2"], "192.0.2.1"),
        ("::ffff:10.0.0.1", ["192.0.2.1:4711"], "192.0.2.1"),
        ("::1", ["[2001:db8::1]:4711"], "2001:db8::/64"),
        ("2001:db8::1:2:3:4", [], "2001:db8::/64"),
        ("fe80::1%eth0", [], "fe80::/64"),
        ("10.0.0.1", ["192.0.2.1, unknown"], "10.0.0.1"),
    ],
)
def test_client_address(peer, forwarded_for, address):
    assert client_address(peer, forwarded_for, parse_networks("10.0.0.0/8, ::1")) == address


@pytest.mark.parametrize(
    ("origin", "host", "allowed", "verdict"),
    [
        ("https://play.example", "play.example", "", True),
        ("https://play.example", "Play.Example:443", "", True),
        ("http://[::1]:8000", "[::1]:8000", "", True),
        ("http://play.example:8001", "play.example:8000", "", False),
        ("https://play.example.evil.example", "play.example", "https://play.example", False),
        ("https://xn--bcher-kva.example", "relay", "https://Bücher.example/games/", True),
        ("http://[", "relay", "", False),
        ("null", "", "", False),
        ("null", "relay", "*", True),
    ],
)
def test_origin(origin, host, allowed, verdict):
    assert origin_allowed(origin, host, parse_origins(allowed)) is verdict


def test_a_token_bucket_refills_up_to_its_burst_and_repays_debt():
    allowance = TokenBucket(per_second=2, burst=10, now=0)
    assert allowance.spend(14, now=100) == -4
    assert not allowance.has(1, now=102)
    assert allowance.has(1, now=102.5)


def test_an_address_is_forgotten_once_it_has_no_socket_and_no_debt():
    quotas = Quotas(Settings(max_rooms_per_minute=60), now=0)
    for number in range(2000):
        quotas.of(str(number), now=0)
    quotas.of("connected", now=0).sockets += 1
    quotas.of("spent", now=0).rooms.spend(30, now=0)
    for now, left in ((1, 2), (31, 1)):
        for _ in range(2000):
            quotas.forget_idle(now)
        assert len(quotas) == left


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("redis://cache", RedisUrl((("cache", 6379),), None, 0, None, {}, {})),
        (
            " REDISS://me:p%2F@ss@[::1]:7000/2\n",
            RedisUrl(
                (("::1", 7000),),
                None,
                2,
                {"ssl_check_hostname": True},
                {"username": "me", "password": "p/@ss"},
                {},
            ),
        ),
        (
            "redis+sentinel://:pw@a,[::1]:5000/games/1?sentinel_password=x+y",
            RedisUrl(
                (("a", 26379), ("::1", 5000)),
                "games",
                1,
                None,
                {"password": "pw"},
                {"password": "x+y"},
            ),
        ),
        ("unix:///run/redis?db=4", RedisUrl((("/run/redis", 0),), None, 4, None, {}, {})),
    ],
)
def test_redis_url(text, expected):
    assert RedisUrl.parse(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "hunter2",
        "http://:hunter2@cache",
        "redis://hunter2@cache",
        "redis://:hunter2",
        "redis://me:hunter2/x@cache",
        "redis://me:12#hunter2@cache",
        "redis://me:12?hunter2@cache",
        "redis://:hunter2@cache:99999",
        "redis://:hunter2@[cache",
        "redis://:hunter2@a..b",
        "redis://:hunter2@a,b",
        "redis://:hunter2@cache/first",
        "redis://cache?password=hunter2",
        "redis://:hunter2@cache?ssl_ca_certs=ca.pem",
        "rediss://:hunter2@cache?ssl_ca_certs=missing.pem",
        "rediss://:hunter2@cache?ssl_keyfile=missing.pem",
        "redis+sentinel://:hunter2@a,b",
        "unix://:hunter2@host/path",
    ],
)
def test_a_bad_redis_url_is_refused_without_being_quoted(text):
    with pytest.raises(ValueError, match=r"^(?!.*hunter2)"):
        RedisUrl.parse(text)


def test_a_backlog_lets_the_light_go_first_and_blames_the_heavy():
    backlog = Backlog(now=0)
    for number in range(3):
        backlog.add(b"heavy", bytes([number]) * 1000)
    backlog.add(b"heavy", b"small, but in its turn")
    backlog.add(b"light", b"move")
    for roster in (b"stale", b"roster"):
        backlog.add_notice("roster", roster)
    assert [backlog.pop() for _ in range(3)] == [b"roster", b"move", bytes(1000)]
    backlog.add(b"light", b"another")
    assert backlog.drop_heaviest() == {b"heavy"}
    assert backlog.pop() == b"another"
    assert (bool(backlog), backlog.size) == (False, 0)


def test_an_address_that_floods_a_port_is_paced_and_no_other():
    port = ConnectionCounter(10, 10, proxies=())
    flooder, bystander = port.admit("192.0.2.1", now=0), port.admit("192.0.2.2", now=0)
    pauses = [flooder.pause_after_request(now=0) for _ in range(30_000)]
    assert (pauses[19_999], pauses[20_999], pauses[-1]) == (0, 0.5, 1)
    assert bystander.pause_after_request(now=0) == flooder.pause_after_request(now=2) == 0


def test_a_lone_relay_keeps_only_so_many_empty_rooms(monkeypatch):
    monkeypatch.setattr(memory, "MOST_EMPTY_ROOMS", 2)
    backend, outcomes = memory.MemoryBackend(1800), []
    backend.start(Mock(), operator.call)
    host = MemberRecord("00" * 16, 1, 1, backend.relay_id, 0)
    for number in range(4):
        create = Create(f"room {number}", "go", f"{number:032x}")
        backend.enter(RoomRequest.of(create, host, "", 8), outcomes.append)
    backend.expire()
    for number in (0, 1):
        backend.enter(RoomRequest.of(Join(f"room {number}"), host, "", 8), outcomes.append)
    assert outcomes[-2:] == ["no_such_room", "entered"]
