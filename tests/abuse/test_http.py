"""Before the upgrade, on every port of every server."""

import asyncio
import resource
import sys
from contextlib import AsyncExitStack

import pytest

from parlor_http.bounded_http import MOST_HEAD_BYTES, MOST_URL_BYTES, STALL_SECONDS
from parlor_protocol.from_client import Create
from tests.abuse import abusers
from tests.abuse.rig import (
    LARGE,
    MB,
    UPGRADE,
    address,
    assert_unharmed,
    get,
    resident,
    status,
    stream,
)
from tests.support.processes import until
from tests.support.servers import Service, running
from tests.support.wire import exchange, token

STRANGER = address(0)


@pytest.fixture(scope="module")
async def servers(small_site):
    async with AsyncExitStack() as stack:
        limit, site = ("--max-sockets-per-address", 100), ("--site", small_site)
        options = {"relay": limit, "web": (*limit, *site), "serve": (*limit, *site)}
        started = {name: stack.enter_context(Service(name, *options[name])) for name in options}
        for server in started.values():
            await server.ready()
            stack.callback(assert_unharmed, server)
        yield started


@pytest.fixture(params=["relay", "web", "serve"])
def server(servers, request):
    return servers[request.param]


async def connections(server, count):
    async def reached():
        return await server.metric("parlor_http_connections") == count

    await until(reached, f"{count} connections")


async def test_a_head_that_never_ends_is_refused(server):
    before = resident(server)
    for port in (server.port, server.metrics_port):
        for kind in abusers.ENDLESS:
            expected = 414 if kind == "url" else 431
            assert await abusers.endless_head(port, STRANGER, kind) == expected, kind
    assert resident(server) < before + 5 * MB
    assert await status(server.port, get("/healthz")) == 200


async def test_the_limits_on_a_head_are_exact_and_above_real_cookies(servers, clients):
    server = servers["serve"]
    fits = MOST_HEAD_BYTES - len(get("/", "Cookie: "))
    assert await status(server.port, get("/", "Cookie: " + "a" * fits)) == 200
    assert await status(server.port, get("/", "Cookie: " + "a" * (fits + 1))) == 431
    assert await status(server.port, get("/?".ljust(MOST_URL_BYTES, "a"))) == 200
    assert await status(server.port, get("/?".ljust(MOST_URL_BYTES + 1, "a"))) == 414
    headers = {"Cookie": "a" * 40_000} | {f"X-Proxy-{n}": "é" for n in range(150)}
    await clients.enter(server, Create(token(), "chess", token()), additional_headers=headers)


async def test_refused_handshakes_leave_nothing_behind(servers):
    relay = servers["relay"]
    request = UPGRADE.replace(b"Version: 13", b"Version: 8\r\nCookie: " + b"a" * 60_000)
    before = resident(relay)
    for _ in range(300):
        assert await status(relay.port, request, STRANGER) == 400
    assert resident(relay) < before + 5 * MB


async def test_pipelined_requests_are_read_only_as_they_are_answered(server):
    before = resident(server)
    untaken = await abusers.pipeline(server.port, STRANGER, answers=1000)
    assert untaken > MB
    assert resident(server) < before + 5 * MB
    assert await status(server.port, get("/healthz")) == 200


async def test_requests_in_pieces_are_answered_in_order(servers):
    requests = get("/missing") + b"\r\n" + get("/healthz") + get("/ws", "Connection: close")
    for size in (1, 2, 3, 7, len(requests)):
        async with stream(servers["relay"].port) as (reader, writer):
            for start in range(0, len(requests), size):
                writer.write(requests[start : start + size])
                await asyncio.sleep(0.001)
            answers = (await reader.read()).split(b"HTTP/1.1 ")[1:]
        assert [answer[:3] for answer in answers] == [b"404", b"200", b"426"]


async def test_a_body_is_not_read(servers):
    server = servers["web"]
    async with stream(server.port) as (reader, writer):
        writer.write(b"POST / HTTP/1.1\r\nContent-Length: 999999999\r\n\r\n" + get("/"))
        assert (await reader.read()).count(b"HTTP/1.1") == 1
    assert await status(server.port, b"POST / HTTP/1.1\r\nContent-Length: 1\r\n\r\nx") == 405


async def test_every_silent_connection_is_counted_and_has_a_deadline(servers, stack):
    openings = [get("/healthz") + b"\r\n", get("/healthz") + b"GET /", b"\r\n", b""]
    for server in servers.values():
        for said in openings:
            await abusers.linger(stack, server.port, STRANGER, said, 80)
        await abusers.linger(stack, server.metrics_port, STRANGER, openings[0], 100)
        assert await server.metric("parlor_http_connections") <= 300
        # Even a neighbour at that address gets in, in place of whoever has been silent longest.
        assert await status(server.port, get("/healthz"), STRANGER) == 200
    for server in servers.values():
        await connections(server, 0)


async def test_an_address_holds_few_unfinished_heads(servers, stack):
    server = servers["relay"]
    before = await server.metric("parlor_http_drops_total", reason="too_large")
    await abusers.linger(
        stack, server.port, STRANGER, b"GET / HTTP/1.1\r\nA: " + b"a" * 60_000, 200
    )

    async def dropped():
        return await server.metric("parlor_http_drops_total", reason="too_large") >= before + 60

    await until(dropped)
    assert await status(server.port, get("/healthz", "Cookie: " + "a" * 60_000)) == 200


async def test_downloads_that_read_nothing_are_bounded_by_address(servers, stack):
    server = servers["web"]
    before = resident(server)
    await abusers.linger(stack, server.port, STRANGER, get("/large.wasm"), 400)
    await connections(server, 300)
    assert resident(server) < before + 40 * MB
    async with stream(server.port) as (reader, writer):
        writer.write(get("/large.wasm", "Connection: close"))
        assert (await reader.read()).endswith(LARGE)


@pytest.mark.slow
async def test_downloads_that_read_nothing_are_dropped_and_a_slow_phone_finishes(servers, stack):
    server = servers["serve"]
    await abusers.linger(stack, server.port, STRANGER, get("/large.wasm"), 200)
    request = get("/large.wasm", "Connection: close")
    (phone,) = await abusers.linger(stack, server.port, STRANGER, request, 1)
    received = b""
    for _ in range(STALL_SECONDS + 15):  # At 16 kbit/s.
        received += await phone.readexactly(2000)
        await asyncio.sleep(1)
    await connections(server, 1)
    assert await server.metric("parlor_http_drops_total", reason="stalled") == 200
    assert (received + await phone.read()).endswith(LARGE)


async def test_a_trusted_proxy_is_not_one_address(small_site, stack):
    options = ("--site", small_site, "--max-sockets-per-address", 2, "--trusted-proxies", STRANGER)
    async with running(Service("web", *options)) as web:
        await abusers.linger(stack, web.port, STRANGER, get("/large.wasm"), 20)
        await abusers.linger(stack, web.port, address(1), get("/large.wasm"), 20)
        await connections(web, 20 + 6)


async def test_many_addresses_cannot_use_up_the_open_files(clients, stack):
    limit = f"resource.setrlimit({resource.RLIMIT_NOFILE}, (256, 256))"
    relay = stack.enter_context(Service("relay"))
    relay.kill()
    relay.command[:3] = sys.executable, "-c", f"import resource; {limit}; import parlor.__main__"
    relay.start()
    await relay.ready()
    pair = await clients.pair(relay, relay)
    for number in range(10):
        await abusers.linger(stack, relay.port, address(number), b"", 40)
    await exchange(*pair)
    await exchange(*await clients.pair(relay, relay))
    assert await relay.metric("parlor_http_connections") <= 128
    assert_unharmed(relay)
