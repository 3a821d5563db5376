from contextlib import AsyncExitStack

import pytest

from tests.support.redis_cluster import redis_cluster
from tests.support.redis_variants import secure_redis, sentinel_group
from tests.support.servers import Redis, Service, running
from tests.support.wire import Clients

STORES = {
    "in-process": None,
    "redis": lambda: running(Redis()),
    "valkey": lambda: running(Redis(server="valkey-server")),
    "tls-acl": secure_redis,
    "sentinel": lambda: sentinel_group(silent_seconds=60),
    "cluster": redis_cluster,
    "valkey-cluster-tls-acl": lambda: redis_cluster(secure=True, server="valkey-server"),
}


async def start_relays(stack, count, store, *options):
    shared = ("--redis-url", store.url) if store else ()
    relays = [stack.enter_context(Service("relay", *shared, *options)) for _ in range(count)]
    for relay in relays:
        await relay.ready()
        stack.callback(assert_no_crash, relay)
    return relays


def assert_no_crash(relay):
    assert "Traceback" not in relay.output, relay.output


@pytest.fixture
async def clients():
    async with Clients() as made:
        yield made


@pytest.fixture
async def stack():
    async with AsyncExitStack() as entered:
        yield entered


@pytest.fixture
def start(stack):
    """`await start(count, store, *options)` gives relays that are this test's own."""
    return lambda *arguments: start_relays(stack, *arguments)


@pytest.fixture
async def redis(stack):
    return await stack.enter_async_context(running(Redis()))


@pytest.fixture(params=["in-process", "redis"])
def store(request, redis):
    """For `start`, so that a test runs on both back ends."""
    return redis if request.param == "redis" else None


@pytest.fixture(scope="module", params=STORES)
async def relays(request):
    """Two relays on each kind of back end. The in-process one stands in for both."""
    async with AsyncExitStack() as entered:
        if make_store := STORES[request.param]:
            store = await entered.enter_async_context(make_store())
            yield await start_relays(entered, 2, store, "--max-room-members", 8)
        else:
            yield await start_relays(entered, 1, None, "--max-room-members", 8) * 2
