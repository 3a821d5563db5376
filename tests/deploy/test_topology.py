"""What `docker compose up` would run, used by players and by an operator."""

import math
import re
import socket
import ssl
import subprocess
import sys
from contextlib import suppress
from types import SimpleNamespace

import pytest
from playwright.async_api import expect
from websockets.exceptions import ConnectionClosed

from parlor_protocol.closes import Close
from parlor_protocol.from_client import Create, Match
from tests.deploy import files
from tests.deploy.stack import compose_up, http
from tests.support.pages import player, take_turns
from tests.support.processes import until
from tests.support.servers import Redis, Service
from tests.support.wire import Clients, exchange, token

pytestmark = pytest.mark.slow

SOCKETS_PER_ADDRESS = 8

USE_A_TURN = """() => new Promise((done) => {
  const socket = new WebSocket(`ws://${location.host}/ws`);
  socket.onopen = () => socket.close();
  socket.onclose = () => done();
})"""


@pytest.fixture(scope="module")
async def stack(tmp_path_factory):
    # The tests' proxy is on loopback, where compose's is on a private network.
    async with (
        compose_up(
            tmp_path_factory.mktemp("compose"),
            PARLOR_TRUSTED_PROXIES="127.0.0.1",
            PARLOR_MAX_SOCKETS_PER_ADDRESS=str(SOCKETS_PER_ADDRESS),
        ) as stack,
        stack.proxy() as stack.entrance,
        stack.prometheus() as stack.query,
    ):
        yield stack


@pytest.fixture
async def clients():
    async with Clients() as clients:
        yield clients


async def test_friends_on_plain_http_enter_by_one_port_and_play_across_relays(stack, chromium):
    async def sockets_of_the_two():
        counts = [await relay.metric("parlor_relay_sockets") for relay in stack.relays]
        return sum(counts) == 2 and counts

    site = f"http://parlor.test:{stack.entrance.port}"
    async with player(chromium, site) as host, player(chromium, site) as guest:
        await host.visit()
        assert not await host.page.evaluate("isSecureContext || 'clipboard' in navigator")
        await host.create("Blue Fox", side="Yellow")
        await host.click("Copy link")
        await host.box("Move").press("ControlOrMeta+V")
        await expect(host.box("Move")).to_have_value(
            re.compile(rf"{site}/#room/[a-z2-7]{{52}}/blue%20fox", re.I)
        )
        await guest.page.goto(await host.box("Move").input_value())
        await take_turns(host, guest, "12")
        # The proxy deals sockets in turn, and those that collect letters take turns too.
        for extra_turns in range(6):
            if await until(sockets_of_the_two, "one socket for each player") == [1, 1]:
                break
            for _ in range(extra_turns % 2):
                await guest.page.evaluate(USE_A_TURN)
            async with guest.page.expect_websocket() as opened:
                await guest.page.reload()
            await (await opened.value).wait_for_event("framereceived")
        await take_turns(host, guest, "1212")

        async def one_on_each_relay():
            found = await stack.query("parlor_relay_sockets")
            return [series["value"][1] for series in found] == ["1", "1"]

        await until(one_on_each_relay, "Prometheus to show a player on each relay")
        assert (await stack.query("sum(parlor_relay_rooms)"))[0]["value"][1] == "1"
        await host.type_move("1")
        await host.was_told("You win")
        await guest.was_told("You lose")


async def test_every_dashboard_query_returns_data(stack, clients):
    async def scraped():
        return len(await stack.query("up == 1")) == 3

    async def forwarding_was_sampled():
        await exchange(first, second)
        return any(
            [await r.metric("parlor_relay_forward_seconds_count") > before[r] for r in before]
        )

    await until(scraped, "every replica's first scrape")
    before = {r: await r.metric("parlor_relay_forward_seconds_count") for r in stack.relays}
    first = await clients.enter(stack.entrance, Match("chess", token()))
    second = await clients.enter(stack.entrance, Match("chess", token()))
    await first.sees(first, second)
    await until(forwarding_was_sampled)

    for target in files.within(files.DASHBOARD, "expr"):
        expression = target["expr"].replace("$__rate_interval", "5m")

        async def numbers(expression=expression):
            found = await stack.query(expression)
            return [series for series in found if math.isfinite(float(series["value"][1]))]

        for series in await until(numbers, expression):
            assert set(re.findall(r"{{(\w+)}}", target["legendFormat"])) <= series["metric"].keys()


async def test_every_series_and_label_value_in_an_alert_or_a_panel_exists(stack):
    expressions = [item["expr"] for item in files.within([files.DASHBOARD, files.RULES], "expr")]
    wanted = set().union(*map(files.selectors, expressions))
    for selector in list(wanted):
        for choices in re.findall(r'=~"([^"]+)"', selector):
            wanted |= {selector.replace(choices, choice) for choice in choices.split("|")}
    assert len(wanted) > 30
    for selector in wanted:
        await until(lambda selector=selector: stack.query(selector), selector)


async def test_the_public_port_has_no_metrics_and_no_list_of_rooms(stack):
    async with http(base_url=f"http://127.0.0.1:{stack.entrance.port}") as client:
        assert (await client.get("/")).status_code == 200
        for path in ("/metrics", "/rooms"):
            assert (await client.get(path)).status_code == 404


async def test_limits_go_by_the_players_address_whatever_it_claims(stack, clients):
    async def answer(address, claimed):
        client = await clients.connect(
            stack.entrance,
            local_addr=(address, 0),
            additional_headers={"X-Forwarded-For": claimed},
        )
        with suppress(ConnectionClosed):
            await client.hello(Create(token(), "chess", token(), None))
        return await client.answer()

    room_for = SOCKETS_PER_ADDRESS * len(stack.relays)
    answers = [await answer("127.0.0.7", f"192.0.2.{n}") for n in range(room_for + 1)]
    assert Close.TOO_MANY_SOCKETS in answers
    assert not isinstance(await answer("127.0.0.8", "127.0.0.7"), int)


async def test_the_health_check_passes_only_once_a_relay_is_ready():
    _, _, *arguments = files.compose()["relay"]["healthcheck"]["test"]
    with Redis() as redis:
        redis.kill()
        with Service("relay", "--redis-url", redis.url) as relay:

            def passes():
                command, env = [sys.executable, *arguments], {"PARLOR_PORT": str(relay.port)}
                return subprocess.run(command, env=env, capture_output=True).returncode == 0

            await relay.listening(relay.port)
            assert not passes()
            redis.start()
            await until(passes)


async def test_a_domain_turns_on_https(stack, clients):
    domain = "parlor.localhost"
    async with stack.proxy(domain) as proxy:
        await until(lambda: "certificate obtained successfully" in proxy.output, "a certificate")
        authority = stack.folder / "caddy/pki/authorities/local/root.crt"
        trust = ssl.create_default_context(cafile=authority)

        def handshakes():
            try:
                with socket.create_connection(("127.0.0.1", proxy.port)) as plain:
                    trust.wrap_socket(plain, server_hostname=domain).close()
            except ssl.SSLError:
                return False
            return True

        await until(handshakes, "the certificate to be in use")
        origin = f"https://{domain}:{proxy.port}"
        await clients.enter(
            SimpleNamespace(ws_url=f"wss://{domain}:{proxy.port}/ws"),
            Create(token(), "chess", token(), None),
            host="127.0.0.1",
            ssl=trust,
            origin=origin,
        )
        async with http(headers={"Host": domain}) as client:
            redirect = await client.get(f"http://127.0.0.1:{proxy.ports[80]}/")
        assert redirect.headers["location"].startswith(f"https://{domain}")


async def test_the_proxy_finds_a_new_relay_and_passes_over_dead_ones(stack):
    """Last, since it leaves the stack changed."""
    old = list(stack.relays)
    await stack.scale(len(old) + 1)

    async def reaches_the_new_relay():
        async with Clients() as clients:
            await clients.enter(stack.entrance, Create(token(), "chess", token(), None))
            return await stack.relays[-1].metric("parlor_relay_sockets")

    await until(reaches_the_new_relay)
    for relay in old:
        relay.kill()
    async with Clients() as clients:
        await exchange(*await clients.pair(stack.entrance, stack.entrance))
