"""The rules that SQLite and Redis share, and what each holds: frozen, so add but never edit."""

import asyncio
import sqlite3
from contextlib import closing, suppress

import pytest
from redis.asyncio import Redis

from parlor_protocol.from_client import Subscribe
from parlor_protocol.from_relay import Letter
from parlor_relay.backends.redis.dialer import Dialer
from parlor_relay.backends.redis.names import Names
from parlor_relay.mailboxes import formats
from parlor_relay.mailboxes.stores.database import Database
from parlor_relay.mailboxes.stores.interface import KEEP_SECONDS, RefusedError, StoreError
from parlor_relay.mailboxes.stores.redis import RedisStore
from parlor_relay.mailboxes.stores.sqlite import SqliteStore
from parlor_relay.redis_url import RedisUrl
from tests.support.processes import until
from tests.support.redis_variants import command
from tests.support.wire import token

ROOM, ANN, BEN = "e0680dd67c4ea649c60efe1069f0f5cd", "0a" * 16, "0b" * 16
LETTER = bytes.fromhex("000000006b49d200") + b"\xffmove"
SUBSCRIPTION = b'{"endpoint":"https://push.example/1","p256dh":"BPk","auth":"c2U"}'
FILE_OF_VERSION_1 = f"""
CREATE TABLE mailboxes (room TEXT PRIMARY KEY, expires INTEGER NOT NULL) WITHOUT ROWID;
CREATE INDEX by_expiry ON mailboxes (expires);
CREATE TABLE contents (room TEXT NOT NULL REFERENCES mailboxes ON DELETE CASCADE, \
member TEXT NOT NULL, kind TEXT NOT NULL, value BLOB NOT NULL, UNIQUE (room, member, kind));
CREATE TABLE secrets (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO mailboxes VALUES ('{ROOM}', 1802592000);
INSERT INTO contents VALUES ('{ROOM}', '{ANN}', 'letter', X'{LETTER.hex()}');
INSERT INTO contents VALUES ('{ROOM}', '{BEN}', 'subscription', X'{SUBSCRIPTION.hex()}');
INSERT INTO secrets VALUES ('push key', 'the key');
PRAGMA user_version = 1;
"""
LIMIT = 4_000_000


async def started(stack, store):
    async def stop():
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task

    task = asyncio.create_task(store.run())
    stack.push_async_callback(stop)
    return store


@pytest.fixture
async def in_redis(stack, redis):
    url = RedisUrl.parse(redis.url)
    dialer = Dialer(url, "parlor")
    async with dialer.connect():
        return await started(stack, RedisStore(url, dialer, LIMIT))


@pytest.fixture
async def in_sqlite(stack, tmp_path):
    return await started(stack, SqliteStore(tmp_path, LIMIT))


@pytest.fixture(params=["in_sqlite", "in_redis"])
def store(request):
    return request.getfixturevalue(request.param)


async def test_values_are_replaced_and_deleted_one_by_one(store):
    assert await store.put(ROOM, BEN, "subscription", b"old") == (3 + 256, {BEN})
    assert await store.put(ROOM, ANN, "letter", b"one") == (pytest.approx(3 + 256, abs=1), {BEN})
    assert (await store.put(ROOM, ANN, "letter", b"three")).cost == pytest.approx(2, abs=1)
    assert (await store.put(ROOM, ANN, "letter", b"2")).cost == 0
    await store.delete(ROOM, BEN, "letter")
    await store.delete(ROOM, BEN, "subscription", only=b"older")
    assert await store.letters(ROOM) == {ANN: b"2"}
    assert await store.subscription(ROOM, BEN) == b"old"
    await store.delete(ROOM, BEN, "subscription", only=b"old")
    await store.delete(ROOM, ANN, "letter")
    assert (await store.letters(ROOM), await store.subscription(ROOM, BEN)) == ({}, None)
    assert [await store.push_key(key) for key in ("first", "second")] == ["first", "first"]


async def test_a_seventeenth_member_displaces_nobody(store):
    members = [token() for _ in range(16)]
    for member in members:
        await store.put(ROOM, member, "letter", b"hi")
    for kind in ("letter", "subscription"):
        with pytest.raises(RefusedError, match="room_full"):
            await store.put(ROOM, ANN, kind, b"hi")
        await store.put(ROOM, members[0], kind, b"again")
    assert (await store.letters(ROOM)).keys() == {*members}


@pytest.mark.not_quick
async def test_a_store_that_fills_refuses_new_games_first_and_drops_none(store):
    async def fill(rooms):
        with suppress(RefusedError):
            for room in rooms:
                await store.put(room, BEN, "letter", bytes(16_000))

    await store.put(ROOM, ANN, "letter", b"one move")
    strangers = [token() for _ in range(300)]
    for room in strangers:
        await store.put(room, ANN, "letter", b"small")
    await until(lambda: store.used_bytes)
    await fill(strangers[: int(LIMIT * 0.5 - store.used_bytes) // 20_000])
    assert await store.put(token(), ANN, "letter", b"a new game")

    await fill(strangers)
    await until(lambda: store.fullness >= 1)
    for room, letter in (token(), b"new"), (ROOM, b"a longer letter"):
        with pytest.raises(RefusedError, match="store_full"):
            await store.put(room, ANN, "letter", letter)
    await store.put(ROOM, ANN, "letter", b"another")
    assert await store.letters(ROOM) == {ANN: b"another"}


def test_the_last_tenth_is_for_running_games():
    with closing(Database(None, 1_000_000)) as database:
        database.put(ROOM, ANN, "letter", b"one move")
        while database.used_bytes() < 900_000:
            database.put(token(), BEN, "letter", bytes(16_000))
        with pytest.raises(RefusedError, match="store_full"):
            database.put(token(), BEN, "letter", b"new")
        assert database.put(ROOM, BEN, "letter", bytes(16_000))


async def test_mailboxes_leave_a_quarter_of_maxmemory_to_live_rooms(redis, in_redis):
    await in_redis.put(ROOM, ANN, "letter", b"one move")
    used = await until(lambda: in_redis.used_bytes)
    await command(redis, "CONFIG", "SET", "maxmemory", int(used / 0.75 / 0.95))
    await until(lambda: in_redis.fullness > 0.9)
    with pytest.raises(RefusedError, match="store_full"):
        await in_redis.put(token(), ANN, "letter", b"new")
    assert await command(redis, "SET", "a room", "fits")


def test_in_sqlite_any_post_renews_the_whole_mailbox_and_pays_for_that():
    now = 0
    with closing(Database(None, LIMIT, lambda: now)) as database:
        empty = database.used_bytes()
        database.put(ROOM, ANN, "letter", bytes(9744))
        now = KEEP_SECONDS // 2
        assert database.put(ROOM, BEN, "letter", bytes(44)).cost == 10_000 / 2 + 300
        now += KEEP_SECONDS - 1
        database.expire()
        assert database.letters(ROOM).keys() == {ANN, BEN}
        now += 1
        assert database.letters(ROOM) == {}
        database.expire()
        assert database.used_bytes() == empty


async def test_in_redis_any_post_renews_the_whole_mailbox_and_pays_for_that(redis, in_redis):
    await in_redis.put(ROOM, ANN, "letter", bytes(9744))
    await command(redis, "EXPIRE", f"parlor:v1:mailbox:{ROOM}", KEEP_SECONDS // 2)
    await command(redis, "SCRIPT", "FLUSH")
    kept = await in_redis.put(ROOM, BEN, "letter", bytes(44))
    assert kept.cost == pytest.approx(10_000 / 2 + 300, abs=1)
    assert await command(redis, "TTL", f"parlor:v1:mailbox:{ROOM}") > KEEP_SECONDS - 60


def test_the_values_of_version_1():
    subscription = Subscribe("https://push.example/1", "BPk", "c2U")
    assert formats.pack_letter(b"\xffmove", 1_800_000_000.5) == LETTER
    assert formats.pack_subscription(subscription) == SUBSCRIPTION
    assert formats.unpack_subscription(SUBSCRIPTION) == subscription
    assert formats.unpack_subscription(SUBSCRIPTION[:-3]) is None
    values = {ANN: LETTER, BEN: b"damaged", "nobody": LETTER}
    assert formats.unpack_letters(ROOM, values, 1_800_000_060) == [
        Letter(ROOM, ANN, b"\xffmove", 60)
    ]


def test_the_file_of_version_1_is_read_and_written(tmp_path):
    def dump(name):
        with closing(sqlite3.connect(tmp_path / name)) as db:
            return [*db.iterdump(), *db.execute("PRAGMA user_version")]

    with closing(sqlite3.connect(tmp_path / "old")) as db:
        db.executescript(FILE_OF_VERSION_1)
    with closing(Database(tmp_path / "old", LIMIT, lambda: 1_800_000_000)) as old:
        assert (old.letters(ROOM), old.subscription(ROOM, BEN)) == ({ANN: LETTER}, SUBSCRIPTION)
        assert old.push_key("another") == "the key"
    with closing(Database(tmp_path / "new", LIMIT, lambda: 1_800_000_000)) as new:
        new.put(ROOM, ANN, "letter", LETTER)
        new.put(ROOM, BEN, "subscription", SUBSCRIPTION)
        new.push_key("the key")
    assert dump("new") == dump("old")
    assert (tmp_path / "new").stat().st_mode & 0o777 == 0o600


def test_a_file_of_a_later_release_is_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / "later")) as db:
        db.execute("PRAGMA user_version = 2")
    with pytest.raises(StoreError, match="version 2"):
        Database(tmp_path / "later", LIMIT)


async def test_the_keys_of_version_1(redis, in_redis):
    await in_redis.put(ROOM, ANN, "letter", LETTER)
    await in_redis.put(ROOM, BEN, "subscription", SUBSCRIPTION)
    await in_redis.push_key("the key")
    async with Redis.from_url(redis.url) as client:
        assert await client.hgetall(f"parlor:v1:mailbox:{ROOM}") == {
            f"letter:{ANN}".encode(): LETTER,
            f"subscription:{BEN}".encode(): SUBSCRIPTION,
        }
        assert (await client.get("parlor:v1:push-key"), await client.dbsize()) == (b"the key", 2)
    in_cluster = Names("parlor").in_cluster()
    assert in_cluster.mailbox(ROOM) == f"parlor:v1:mailbox:{ROOM}"
    assert in_cluster.push_key == "parlor:v1:push-key"
