"""Mailboxes on real relays: their limits, and what they outlive."""

import asyncio
import sqlite3
import time
from contextlib import closing

import pytest

from parlor_protocol.closes import Close
from parlor_protocol.from_client import Collect, Create, Post, Rebuild, Reserve, Resume
from parlor_protocol.limits import MAX_LETTER_BYTES
from parlor_relay.mailboxes import formats
from tests.relay.shared import (
    collect,
    fill_mailbox,
    leave,
    post,
    push_key,
    redis_is,
    seats,
    subscribe,
)
from tests.support.processes import until
from tests.support.push_service import PushService
from tests.support.redis_cluster import redis_cluster
from tests.support.redis_variants import command
from tests.support.servers import Redis, Service, running
from tests.support.wire import exchange, token

PUSH_ON = ("--push-services", "http://127.0.0.1:1")
"""So that there is a key. Nobody subscribes."""


@pytest.fixture(scope="module")
async def relay():
    async with running(Service("relay")) as started:
        yield started
        assert "Traceback" not in started.output


async def sleeping_game(clients, relay, letter=b"a move"):
    """Its room's id."""
    owner = await clients.enter(relay, Rebuild(None, "go", token(), shared=True))
    assert await post(owner, letter)
    await owner.drop()
    return owner.roster.room


async def test_a_refused_post_leaves_the_socket_open_and_the_old_letter(clients, relay):
    _, ann, ben = await seats(clients, relay, relay)
    assert await post(ann, bytes(MAX_LETTER_BYTES))
    assert not await post(ann, bytes(MAX_LETTER_BYTES + 1))
    assert not await subscribe(ann, PushService().subscription())
    assert await collect(clients, relay, ann.roster.room) == {ann.id: bytes(MAX_LETTER_BYTES)}
    assert await push_key(clients, relay) is None
    await exchange(ann, ben)
    host = await clients.enter(relay, Create(token(), "go", token()))
    assert not await post(host, b"a hosted room has no mailbox")


async def test_posts_keep_their_order_and_one_owners_flood_spares_the_others(clients, relay):
    _, ann, ben = await seats(clients, relay, relay)
    for number in range(60):
        await ann.say(Post(b"%d" % number, number))
    await until(lambda: len(ann.mail) == 60)
    kept = [answer.number for answer in ann.mail if answer.kept]
    assert kept[:20] == [*range(20)]
    assert len(kept) < 60
    assert await post(ben, b"mine")
    letters = await collect(clients, relay, ann.roster.room)
    assert letters == {ann.id: b"%d" % max(kept), ben.id: b"mine"}


async def test_an_owner_who_closes_the_room_cannot_delete_anothers_letter(clients, relay):
    _, cheat, ben = await seats(clients, relay, relay)
    room = ben.roster.room
    assert await post(ben, b"checkmate")
    await ben.drop()
    await cheat.sees(cheat)
    await cheat.say(Reserve((cheat.id,)))
    assert await post(cheat, b"")
    await leave(cheat)
    assert await clients.refusal(relay, Resume(room)) == Close.ROOM_CLOSED
    assert await collect(clients, relay, room) == {ben.id: b"checkmate"}


async def test_a_full_mailbox_gives_away_the_place_of_one_who_is_long_gone(clients, redis, start):
    (relay,) = await start(1, redis)
    _, ann, ben, cat = await seats(clients, relay, relay, relay)
    room, gone, recent = ann.roster.room, token(), [token() for _ in range(14)]
    key = f"parlor:v1:mailbox:{room}"
    for member, days in {ben.id: 40, gone: 31, **dict.fromkeys(recent, 29)}.items():
        letter = formats.pack_letter(b"old", time.time() - days * 24 * 3600)
        await command(redis, "HSET", key, f"letter:{member}", letter)
    await command(redis, "HSET", key, f"subscription:{gone}", "{}")

    assert await post(ann, b"a move")
    assert not await post(cat, b"Ben still has a seat, and the others wrote within 30 days")
    assert (await collect(clients, relay, room)).keys() == {ann.id, ben.id, *recent}


async def test_what_finds_no_place_goes_to_the_overflow_that_it_names(clients, relay):
    async def letters(overflow):
        found = await collect(clients, relay, ann.roster.room, overflows=(overflow,))
        return {member: found[member] for member in found.keys() & {ann.id, ben.id}}

    rebuild, ann, ben = await seats(clients, relay, relay)
    ours = token()
    assert await post(ann, b"early", overflow=ours)
    await fill_mailbox(clients, relay, rebuild.nonce)
    assert not await post(ben, b"late")
    assert await post(ben, b"late", overflow=ours)
    assert await letters(ours) == {ann.id: b"early", ben.id: b"late"}
    assert await letters(token()) == {ann.id: b"early"}
    assert await post(ann, b"", overflow=ours)
    assert await post(ben, b"later, in the place that Ann had", overflow=ours)
    assert await letters(ours) == {ben.id: b"later, in the place that Ann had"}
    assert await post(ben, b"", overflow=ours)
    assert await letters(ours) == {}
    assert await clients.refusal(relay, Collect((token(),), ())) == Close.BAD_MESSAGE


async def test_a_class_of_lobbies_is_served(clients, relay):
    rooms = [await sleeping_game(clients, relay, bytes(1800)) for _ in range(50)]
    lobbies = await asyncio.gather(*(collect(clients, relay, *rooms) for _ in range(30)))
    assert [len(letters) for letters in lobbies] == [50] * 30


async def test_a_reader_that_stalls_is_sent_no_more_until_it_reads(clients, relay):
    async def collections():
        return await relay.metric("parlor_relay_mailbox_requests_total", kind="collect")

    rooms = [await sleeping_game(clients, relay, bytes(MAX_LETTER_BYTES)) for _ in range(50)]
    before, stalled = await collections(), await clients.connect(relay)
    stalled.socket.transport.pause_reading()
    await stalled.hello(Collect(tuple(rooms)))
    assert len(await collect(clients, relay, *rooms)) == 50
    assert await collections() == before + 1
    stalled.socket.transport.resume_reading()
    assert (await stalled.closed(), len(stalled.mail)) == (Close.LEFT, 51)


async def test_an_address_pays_for_what_it_stores_and_collects(clients, start):
    limits = ("--max-mailbox-bytes-per-address", 40_000, "--max-bytes-per-second", 10_000)
    (relay,) = await start(1, None, *limits)
    _, ann, ben = await seats(clients, relay, relay)
    assert await post(ann, bytes(16_000))
    room = await sleeping_game(clients, relay, bytes(16_000))
    assert not await post(ben, bytes(16_000))
    assert await post(ben, b"small")
    assert await relay.metric("parlor_relay_mailbox_requests_total", outcome="address_full") == 1

    readers = [await clients.hello(relay, Collect((room,))) for _ in range(60)]
    assert {await reader.closed() for reader in readers} == {Close.LEFT, Close.TOO_FAST}
    await exchange(ann, ben)


async def test_two_relays_share_a_file_that_outlives_them(clients, start, tmp_path):
    relays = await start(2, None, "--data-dir", tmp_path, *PUSH_ON)
    rooms = await asyncio.gather(*(sleeping_game(clients, relay) for relay in relays * 25))
    keys = set(await asyncio.gather(*(push_key(clients, relay) for relay in relays)))
    for relay in relays:
        relay.kill()
    relays[0].start()
    await relays[0].ready()
    assert len(await collect(clients, relays[0], *rooms)) == 50
    assert keys == {await push_key(clients, relays[0])}
    with closing(sqlite3.connect(tmp_path / "mailboxes.sqlite")) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


async def test_a_lone_relay_keeps_them_over_a_restart_by_default(clients, tmp_path):
    env = {"PARLOR_DATA_DIR": "", "XDG_DATA_HOME": str(tmp_path), "HOME": str(tmp_path)}
    async with running(Service("relay", env=env)) as relay:
        room = await sleeping_game(clients, relay)
        relay.kill()
        relay.start()
        await relay.ready()
        assert [*(await collect(clients, relay, room)).values()] == [b"a move"]
    assert (tmp_path / "parlor/mailboxes.sqlite").exists()


async def test_serve_uses_the_users_data_directory_and_plays_on_while_that_fails(clients, tmp_path):
    (tmp_path / "index.html").write_text(
        '<meta name="parlor-relay" content="">'
        '<meta http-equiv="Content-Security-Policy" content="">'
    )
    file = tmp_path / "parlor/mailboxes.sqlite"
    file.parent.mkdir()
    file.write_text("This is no database. " * 100)
    env = {"PARLOR_DATA_DIR": "", "XDG_DATA_HOME": str(tmp_path), "HOME": str(tmp_path)}
    async with running(Service("serve", "--site", tmp_path, env=env)) as server:
        _, ann, ben = await seats(clients, server, server)
        assert not await post(ann, b"a move")
        assert await clients.refusal(server, Collect((token(),))) == Close.UNAVAILABLE
        await exchange(ann, ben)
        assert "Mailboxes are unavailable" in server.output
        file.unlink()
        assert await post(ann, b"a move")

        with closing(sqlite3.connect(file)) as other_process:
            other_process.execute("BEGIN IMMEDIATE")
            await ann.say(Post(b"waits for the lock", 1))
            await exchange(ann, ben)
            assert not ann.mail


async def test_redis_keeps_them_over_a_restart_and_relays_agree_on_a_key(clients, start, tmp_path):
    async def is_back():
        return await clients.refusal(b, Collect((room,))) == Close.LEFT

    # With its default, Redis may answer before it has written, and here it is killed at once.
    options = ("--appendonly", "yes", "--appendfsync", "always", "--dir", tmp_path)
    async with running(Redis(*options)) as redis:
        a, b = await start(2, redis, *PUSH_ON)
        rebuild, ann, ben = await seats(clients, a, a)
        room, key = ann.roster.room, await push_key(clients, a)
        assert await post(ann, b"a move")
        redis.kill()
        await redis_is("down", a, b)
        assert not await post(ann, b"the next")
        assert await clients.refusal(b, Collect((room,))) == Close.UNAVAILABLE
        await exchange(ann, ben)
        redis.start()
        await until(is_back)
        assert await collect(clients, b, room) == {ann.id: b"a move"}
        assert await push_key(clients, b) == key
        await until(lambda: ann.outages[-1:] == [False])
        await redis_is("up", a, b)  # Rooms have another connection than mailboxes.
        ben = await clients.enter(b, rebuild, ben.secret, 2)
        await exchange(ann, ben)


async def test_they_spread_over_a_cluster_and_follow_their_slots(clients, start):
    async def all_are_found():
        reader = await clients.hello(relay, Collect(tuple(rooms)))
        return await reader.closed() == Close.LEFT and len(reader.mail) == len(rooms) + 1

    async with redis_cluster() as cluster:
        (relay,) = await start(1, cluster)
        rooms = [await sleeping_game(clients, relay) for _ in range(40)]
        held = [await node.ask("KEYS", "parlor:v1:mailbox:*") for node in cluster.nodes]
        assert all(held)
        slot = await cluster.nodes[0].ask("CLUSTER", "KEYSLOT", held[0][0])
        await cluster.move([slot], *cluster.nodes[:2])
        await until(all_are_found)
