"""A mistake in the relay's code closes one socket at most, and is logged and counted."""

from contextlib import suppress

import pytest
from websockets.exceptions import WebSocketException

from parlor_protocol.closes import Close
from parlor_protocol.from_client import Create, Join, Match
from tests.abuse.rig import at
from tests.relay.faulty import VICTIM
from tests.relay.test_cluster import shards_up
from tests.support.processes import ROOT, until
from tests.support.redis_cluster import redis_cluster
from tests.support.redis_variants import command
from tests.support.servers import Service, running
from tests.support.wire import exchange, token

FAULTS = "parlor_relay_faults_total"


class FaultyRelay(Service):
    module = "tests.relay.faulty"

    def __init__(self, switches, store, *options):
        self._switches = switches
        shared = ("--redis-url", store.url) if store else ()
        env = {"SWITCHES": str(switches), "PYTHONPATH": str(ROOT)}
        super().__init__("relay", *shared, *options, env=env)

    def break_once(self, method):
        (self._switches / method).touch()

    async def has_counted(self, faults):
        async def counted():
            assert self.running, self.output
            return await self.metric(FAULTS) == faults

        await until(counted, f"fault {faults}")


@pytest.fixture
def start_faulty(stack, tmp_path):
    return lambda *arguments: stack.enter_async_context(running(FaultyRelay(tmp_path, *arguments)))


async def assert_untouched(relay, host, guest):
    await exchange(host, guest)
    assert host.resyncs == await relay.metric("parlor_relay_redis_losses_total") == 0


async def test_a_fault_in_serving_a_socket_closes_only_that_one(clients, start_faulty, store):
    relay = await start_faulty(store)
    host, guest = await clients.pair(relay, relay)
    of_a_socket = ("on_open", "on_text", "on_binary", "check_time")
    methods = [*(f"ClientSocket.{name}" for name in of_a_socket), "Hellos._ask", "Matches.entered"]
    for count, method in enumerate(methods, start=1):
        relay.break_once(method)
        with suppress(WebSocketException, OSError):
            victim = await clients.hello(relay, Match(token(), token()), **at(VICTIM))
            await victim.send(b"anybody there?")
            await victim.closed()
        await relay.has_counted(count)
        await assert_untouched(relay, host, guest)

    relay.break_once("ClientSocket.on_close")
    await (await clients.connect(relay, **at(VICTIM))).drop()
    await relay.has_counted(len(methods) + 1)

    async def only_the_pair_is_left():
        return await relay.metric("parlor_http_connections") == 2

    await until(only_the_pair_is_left)
    for method in ("ClientSocket.on_open", "ClientSocket.on_text", "Matches.entered"):
        assert f"ZeroDivisionError: {method}" in relay.output


async def test_a_fault_that_is_repeated_does_not_fill_the_log(clients, start_faulty):
    relay = await start_faulty(None)
    for _ in range(3):
        relay.break_once("ClientSocket.on_text")
        await (await clients.hello(relay, Join(token()), **at(VICTIM))).closed()
    await relay.has_counted(3)
    assert relay.output.count("Traceback") == 1


async def test_a_fault_in_an_answer_keeps_nothing_of_the_address(clients, start_faulty, store):
    relay = await start_faulty(store, "--max-failed-joins-per-minute", 1)
    relay.break_once("Hellos._refuse")
    await (await clients.hello(relay, Join(token()), **at(VICTIM))).closed()
    await relay.has_counted(1)
    # While the guess is still held, this waits for an answer that never comes.
    refusal = await clients.refusal(relay, Join(token()), **at(VICTIM))
    assert refusal == Close.TOO_MANY_FAILED_JOINS


async def test_a_fault_in_upkeep_or_in_the_news_closes_nothing(clients, start_faulty, store):
    relay = await start_faulty(store, "--hello-seconds", 1)
    host, guest = await clients.pair(relay, relay)
    methods = ["Quotas.forget_idle", "Matches.sweep", "Router.refresh_older_than"]
    methods.append("Router.relays_alive" if store else "MemoryBackend.expire")
    for count, method in enumerate(methods, start=1):
        relay.break_once(method)
        await relay.has_counted(count)
    relay.break_once("Router.room_changed")
    await clients.hello(relay, Create(token(), "go", token()))
    await relay.has_counted(len(methods) + 1)

    await assert_untouched(relay, host, guest)
    assert "ZeroDivisionError: Router.room_changed" in relay.output
    # The timer still runs.
    assert await (await clients.connect(relay)).closed() == Close.NO_HELLO


async def test_a_relay_comes_through_an_outage_with_faults(clients, start_faulty, redis):
    relay = await start_faulty(redis)
    host, guest = await clients.pair(relay, relay)
    relay.break_once("Router.backend_lost")
    relay.break_once("Router.backend_back")
    await command(redis, "FLUSHALL")
    await relay.has_counted(2)
    await until(lambda: host.outages[-1:] == [False], "the end of the outage")
    await exchange(host, guest)
    await clients.enter(relay, Join(host.create.name))


async def test_a_fault_in_following_a_cluster_is_mended(clients, stack, start, start_faulty):
    cluster = await stack.enter_async_context(redis_cluster())
    relay, (other,) = await start_faulty(cluster), await start(1, cluster)
    await shards_up(3, relay, other)
    host, guest = await clients.pair(relay, other)
    await exchange(host, guest)
    relay.break_once("Lanes._review")
    await relay.has_counted(1)

    async def arrives():
        await guest.send(b"again")
        return host.frames

    await until(arrives)
    await shards_up(3, relay)
