"""Relays are stopped, killed and drained, and sockets go quiet."""

import asyncio
import signal

import httpx

from parlor_protocol.closes import Close
from parlor_protocol.from_client import Join, Match, Resume
from tests.support.processes import until
from tests.support.redis_variants import command
from tests.support.wire import exchange, token


async def test_a_relay_stopped_past_its_lease_displaces_nobody(clients, redis, start):
    a, b = await start(2, redis)
    host, mover = await clients.pair(a, b)
    stayer = await clients.enter(b, Join(host.create.name))
    waiting = await clients.enter(b, Match("chess", token()))
    await host.sees(host, mover, stayer)
    b.send(signal.SIGSTOP)
    await host.sees(host)
    moved = await clients.enter(a, Resume(host.roster.room), mover.secret, attempt=2)
    assert (await clients.enter(a, Match("chess", token()))).roster.host != waiting.id

    b.send(signal.SIGCONT)
    assert await mover.closed() == Close.REPLACED
    for member in (host, moved, stayer):
        await member.sees(host, moved, stayer)
    await until(lambda: stayer.resyncs and host.resyncs)
    await exchange(host, moved)
    await exchange(host, stayer)


async def test_members_of_a_killed_relay_return_without_waiting_for_its_lease(
    clients, redis, start
):
    a, b = await start(2, redis)
    host, guest = await clients.pair(a, b, capacity=2)
    a.kill()
    host = await clients.enter(b, Resume(guest.roster.room), host.secret, attempt=2)
    await exchange(host, guest)


async def test_a_drain_fails_readiness_and_moves_clients_off_one_by_one(clients, redis, start):
    a, b = await start(2, redis, "--drain-seconds", 1000)
    pairs = [await clients.pair(a, b) for _ in range(2)]
    a.send(signal.SIGTERM)
    async with httpx.AsyncClient(trust_env=False, verify=False, timeout=30) as http:

        async def not_ready():
            return (await http.get(f"{a.url}/readyz")).status_code == 503

        await until(not_ready)
        assert (await http.get(f"{a.url}/healthz")).status_code == 200
    assert await a.metric("parlor_relay_draining") == 1
    assert await (await clients.connect(a)).closed() == Close.DRAINING
    await exchange(*pairs[0])

    a.send(signal.SIGTERM)
    for host, guest in pairs:
        assert await host.closed() == Close.DRAINING
        await guest.sees(guest)
    assert await a.exited() == 0
    assert await command(redis, "ZCARD", "parlor:v1:relays") == 1


async def test_a_drain_ends_by_itself_even_if_a_client_does_not_answer(clients, start):
    (relay,) = await start(1, None, "--drain-seconds", 8)
    first, last = await clients.pair(relay, relay)
    deaf = await clients.connect(relay)
    deaf.socket.transport.pause_reading()
    relay.send(signal.SIGTERM)
    assert await first.closed() == await last.closed() == Close.DRAINING
    assert last.roster.present == (last.id,)
    assert await relay.exited() == 0


async def test_whatever_stays_silent_is_let_go(clients, start):
    (relay,) = await start(1, None, "--hello-seconds", 2)
    host, guest = await clients.pair(relay, relay)
    guest.answers_pings = False
    mute = await clients.connect(relay)
    connections = [await asyncio.open_connection("127.0.0.1", relay.port) for _ in range(2)]
    connections[1][1].write(b"GET /ws HTTP/1.1\r\nHost: a request that never ends")

    assert await mute.closed() == Close.NO_HELLO
    assert await guest.closed() == Close.SILENT
    assert guest.pings == 1
    await host.sees(host)
    assert host.pings >= 1
    await host.heard()
    for reader, writer in connections:
        assert await reader.read() == b""
        writer.close()
