"""Redis fails under two relays. Sockets stay open, and rooms mend by themselves."""

import re
import signal
from contextlib import suppress

import httpx
import pytest
from redis.exceptions import ConnectionError as RedisConnectionError

from parlor_protocol.closes import Close
from parlor_protocol.from_client import Create, Join, Leave, Match, Reserve, Resume
from parlor_protocol.identity import member_id
from tests.relay.shared import all_see, leave, owners_are, redis_is, seats
from tests.support.processes import until
from tests.support.redis_variants import Proxy, command, sentinel_group
from tests.support.servers import Service
from tests.support.wire import exchange, token


async def mended(host, guest, *relays):
    await until(lambda: host.resyncs and guest.resyncs, "a resync")
    await redis_is("up", *relays)
    await host.sees(host, guest)
    await guest.sees(host, guest)

    # Until both relays are back, a roster may still route to an inbox that has gone.
    async def passes():
        await guest.send(b"?")
        await host.send(b"?")
        return host.frames and guest.frames

    await until(passes, "messages to pass")
    await exchange(host, guest)
    host.resyncs = guest.resyncs = 0


async def status(relay, path):
    async with httpx.AsyncClient(trust_env=False, verify=False, timeout=30) as http:
        return (await http.get(relay.url + path)).status_code


async def test_rooms_mend_after_whatever_redis_forgets(clients, redis, start):
    a, b = await start(2, redis)
    host, guest = await clients.pair(a, b, capacity=3)
    await host.say(Reserve((token(),)))
    await host.heard()
    for fault in ("FLUSHALL", "CLIENT KILL TYPE pubsub", "FLUSHALL"):
        await command(redis, *fault.split())
        await mended(host, guest, a, b)
        assert await clients.refusal(b, Join(host.create.name)) == Close.ROOM_FULL
    assert await a.metric("parlor_relay_redis_losses_total") >= 3
    assert sum([await relay.metric("parlor_relay_rooms_restored_total") for relay in (a, b)]) == 2
    assert re.findall(r"had_forgotten\W+(\w+)", a.output)[:2] == ["false", "true"]


async def test_a_shared_room_keeps_its_owners_places_and_departures(clients, redis, start):
    a, b = await start(2, redis)
    rebuild, ann, gone = await seats(clients, a, b, capacity=3)
    ben = await clients.enter(b, Join(rebuild.name))
    await ann.say(Reserve((ann.id, token(), token())))  # Her relay must not bring this back.
    await ann.heard()
    assert await clients.refusal(a, Join(rebuild.name)) == Close.ROOM_FULL
    await ben.say(Reserve((ann.id, ben.id, gone.id), nonce=rebuild.nonce))
    await owners_are(ann, ann, ben, gone)
    await leave(gone)
    await all_see(ann, ben)
    for fault in ("FLUSHALL", "CLIENT KILL TYPE pubsub"):
        await command(redis, *fault.split())
        await until(lambda: ann.resyncs and ben.resyncs)
        await redis_is("up", a, b)
        ann.resyncs = ben.resyncs = 0
        await owners_are(ann, ann, ben)
        assert await clients.refusal(a, Join(rebuild.name)) == Close.ROOM_FULL
        assert ann.roster.left == (gone.id,)
    await leave(ann)
    await leave(ben)
    assert await clients.refusal(a, Resume(ann.roster.room)) == Close.ROOM_CLOSED


async def test_a_nonce_that_is_shown_while_redis_is_down_counts(clients, redis, start):
    (relay,) = await start(1, redis)
    rebuild, ann = await seats(clients, relay, capacity=2)
    ben, cy = await clients.enter(relay, Join(rebuild.name)), token()
    redis.kill()
    await redis_is("down", relay)
    await ben.say(Reserve((member_id(cy),), nonce=rebuild.nonce))
    await ben.say(Reserve(nonce=rebuild.nonce))
    await ben.send(b"all")
    assert await ann.receive() == (ben.id, b"all")
    redis.start()
    await owners_are(ann, ann, ben)
    await clients.enter(relay, Join(rebuild.name), cy)


async def test_members_are_told_of_outages_and_cannot_cause_one(clients, redis, start):
    a, b = await start(2, redis)
    (host, guest), (waiting_host, _) = await clients.pair(a, b), await clients.pair(a, b)
    local_host, _ = await clients.pair(a, a)
    guest = await clients.enter(b, Resume(host.roster.room), guest.secret, attempt=2)
    await until(lambda: host.resyncs)
    assert host.outages == []

    b.kill()
    guest = await clients.enter(a, Resume(host.roster.room), guest.secret, attempt=3)
    await until(lambda: host.outages == waiting_host.outages == [False])
    await local_host.heard()
    assert local_host.outages == []
    await command(redis, "FLUSHALL")
    await until(lambda: local_host.outages == [True, False])


async def test_scripts_that_redis_has_lost_are_loaded_again(clients, redis, start):
    (relay,) = await start(1, redis)
    host, guest = await clients.pair(relay, relay)
    await command(redis, "SCRIPT", "FLUSH")
    await mended(host, guest, relay)
    await clients.enter(relay, Join(host.create.name))


async def test_while_redis_is_down_local_rooms_play_on(clients, redis, start):
    a, b = await start(2, redis)
    host, guest = await clients.pair(a, b)
    local_host, local_guest = await clients.pair(a, a, capacity=3)
    spectator = await clients.enter(a, Join(local_host.create.name))
    closing_host, closing_guest = await clients.pair(a, a)
    waiting = await clients.enter(a, Match("chess", token()))
    redis.kill()
    await redis_is("down", a, b)

    await exchange(local_host, local_guest)
    await spectator.drop()
    await local_host.sees(local_host, local_guest)
    await local_host.say(Reserve((token(),)))
    await closing_host.say(Leave())
    assert await closing_guest.closed() == Close.ROOM_CLOSED
    assert await clients.refusal(a, Join(host.create.name)) == Close.UNAVAILABLE
    assert await status(a, "/readyz") == await status(a, "/healthz") == 200
    await guest.send(b"lost")
    await guest.heard()
    assert await b.metric("parlor_relay_dropped_messages_total", reason="redis_down") == 1

    redis.start()
    await mended(host, guest, a, b)
    await mended(local_host, local_guest, a)
    assert await clients.refusal(b, Join(local_host.create.name)) == Close.ROOM_FULL
    await clients.enter(b, Create(closing_host.create.name, "go", token()))
    assert waiting.resyncs
    assert len((await clients.enter(b, Match("chess", token()))).roster.present) == 1


@pytest.mark.parametrize("first_back", [0, 1], ids=["the host's relay", "the guest's relay"])
async def test_a_room_that_closed_while_redis_was_down_stays_closed(
    clients, redis, start, stack, first_back
):
    networks = [await stack.enter_async_context(Proxy(redis.port)) for _ in range(2)]
    relays = [(await start(1, network))[0] for network in networks]
    host, guest = await clients.pair(*relays)
    redis.kill()
    await redis_is("down", *relays)
    await host.say(Leave())
    await host.closed()
    networks[1 - first_back].stall()
    redis.start()
    await redis_is("up", relays[first_back])
    networks[1 - first_back].resume()

    assert await guest.closed() == Close.ROOM_CLOSED
    await redis_is("up", *relays)
    assert await clients.refusal(relays[1], Resume(host.roster.room)) == Close.ROOM_CLOSED
    await clients.enter(relays[1], Create(host.create.name, "go", token()))


async def test_a_guests_relay_restores_the_room_while_the_hosts_is_cut_off(
    clients, redis, start, stack
):
    network = await stack.enter_async_context(Proxy(redis.port))
    (a,), (b,) = await start(1, network), await start(1, redis)
    host, guest = await clients.pair(a, b)
    network.stall()
    await command(redis, "FLUSHALL")
    await guest.sees(guest)
    assert (guest.roster.name, guest.roster.host) == (host.create.name, host.id)
    network.resume()
    await mended(host, guest, a, b)


async def test_a_stall_is_noticed_and_leaves_no_ghosts(clients, redis, start, stack):
    network = await stack.enter_async_context(Proxy(redis.port))
    (a,), (b,) = await start(1, network), await start(1, redis)
    host, guest = await clients.pair(b, a)
    spectator = await clients.enter(a, Join(host.create.name))
    gone_host, stranded = await clients.pair(b, a)
    leaving_host, left_behind = await clients.pair(a, b)
    network.stall()
    # This hello reaches Redis in the end, long after its socket was turned away.
    assert await clients.refusal(a, Join(host.create.name)) == Close.UNAVAILABLE
    await spectator.drop()
    for leaver in (gone_host, leaving_host):
        await leaver.say(Leave())
        await leaver.closed()
    network.resume()
    await mended(host, guest, a, b)
    assert await left_behind.closed() == Close.ROOM_CLOSED
    assert await stranded.closed() == Close.ROOM_MISSING
    assert await clients.refusal(a, Resume(gone_host.roster.room)) == Close.ROOM_MISSING


async def test_a_name_is_not_called_missing_while_relays_put_rooms_back(
    clients, redis, start, stack
):
    network = await stack.enter_async_context(Proxy(redis.port))
    (a,), (b,) = await start(1, network), await start(1, redis)
    host = await clients.enter(a, Create("Blue Fox", "chess", token()))
    witness = await clients.enter(b, Create("Red Fox", "chess", token()))
    network.stall()
    await command(redis, "FLUSHALL")
    await until(lambda: witness.resyncs)
    assert await clients.refusal(b, Join("Blue Fox")) == Close.UNAVAILABLE
    network.resume()
    await until(lambda: host.resyncs)
    await host.sees(host, await clients.enter(b, Join("Blue Fox")))


@pytest.mark.parametrize("primary", ["killed", "deposed"])
async def test_relays_follow_a_failover(clients, start, stack, primary):
    group = await stack.enter_async_context(sentinel_group())
    a, b = await start(2, group)
    host, guest = await clients.pair(a, b)
    await until(lambda: command(group.replica, "EXISTS", f"parlor:v1:member:{guest.id}"))
    if primary == "killed":
        group.primary.send(signal.SIGKILL)
    else:
        await command(group.sentinel, "SENTINEL", "FAILOVER", "games")

    async def both_moved():
        with suppress(RedisConnectionError):  # A replica drops its clients as it is promoted.
            return len(await command(group.replica, "PUBSUB", "CHANNELS", "parlor:*")) == 2

    await until(both_moved)
    await mended(host, guest, a, b)


async def test_a_full_redis_refuses_new_rooms_and_keeps_the_others(clients, redis, start):
    a, b = await start(2, redis)
    host, guest = await clients.pair(a, b)
    await command(redis, "CONFIG", "SET", "maxmemory", 1)
    assert await clients.refusal(a, Create(token(), "chess", token())) == Close.UNAVAILABLE
    guest = await clients.enter(b, Resume(host.roster.room), guest.secret, attempt=2)
    renewals = "parlor_relay_redis_round_trip_seconds_count"
    before = await a.metric(renewals)

    async def renewed():
        return await a.metric(renewals) > before

    await until(renewed)
    await exchange(host, guest)
    assert await a.metric("parlor_relay_redis_losses_total") == 0


async def test_a_relay_that_starts_without_redis_waits_for_it(clients, redis, stack):
    redis.kill()
    relay = stack.enter_context(Service("relay", "--redis-url", redis.url))
    await relay.listening(relay.port)
    assert (await status(relay, "/healthz"), await status(relay, "/readyz")) == (200, 503)
    assert await status(relay, "/") == 503
    assert await clients.refusal(relay, Join("Blue Fox")) == Close.UNAVAILABLE
    redis.start()
    await relay.ready()
    assert await status(relay, "/") == 200
    await exchange(*await clients.pair(relay, relay))
