"""What an operator is told of a Redis that is full, evicts, or will not run our scripts."""

import json
from importlib.resources import files

from parlor_protocol.closes import Close
from parlor_protocol.from_client import Create, Join
from tests.support.processes import until
from tests.support.redis_variants import Proxy, command
from tests.support.servers import Redis, Service, running
from tests.support.wire import exchange, token

FULL = "parlor_relay_redis_full"


def warnings(relay):
    lines = [json.loads(line) for line in relay.output.splitlines() if line.startswith("{")]
    return [line["message"] for line in lines if line["level"] == "warning"]


async def test_a_refused_room_names_its_cause_even_without_the_right_to_ask(clients, redis, start):
    await command(redis, "ACL", "SETUSER", "default", "-info")
    (relay,) = await start(1, redis)
    assert await relay.metric(FULL) == 0
    await command(redis, "CONFIG", "SET", "maxmemory", 1)
    for _ in range(3):
        assert await clients.refusal(relay, Create(token(), "go", token())) == Close.UNAVAILABLE
    (warning,) = (each for each in warnings(relay) if "refuses INFO" not in each)
    assert "maxmemory, so new rooms are refused" in warning
    assert await relay.metric(FULL) == 1
    assert await relay.metric("parlor_relay_redis_losses_total") == 0


async def test_a_policy_that_evicts_is_named_at_the_start_and_when_it_does(clients, start, stack):
    options = ("--maxmemory", "4mb", "--maxmemory-policy", "allkeys-lru")
    redis = await stack.enter_async_context(running(Redis(*options)))
    (relay,) = await start(1, redis, "--empty-room-seconds", 6)
    (warning,) = await until(lambda: warnings(relay))
    assert "noeviction" in warning
    assert await relay.metric(FULL) == 0
    for number in range(60):
        await command(redis, "SET", f"another service:{number}", "x" * 100_000)
    await until(lambda: any("reached its maxmemory" in warning for warning in warnings(relay)))
    assert await relay.metric(FULL) == 1


async def test_a_live_room_gets_an_evicted_name_back(clients, redis, start):
    (relay,) = await start(1, redis, "--empty-room-seconds", 5)
    host, guest = await clients.pair(relay, relay)
    (name,) = await command(redis, "KEYS", "parlor:v1:name:*")
    await command(redis, "DEL", name)
    await until(lambda: command(redis, "EXISTS", name))
    await clients.enter(relay, Join(host.create.name))
    await exchange(host, guest)


async def test_a_server_that_wants_declared_keys_gets_one_line(redis, stack):
    """Neither Dragonfly nor ElastiCache is at hand, so Redis is made to say what they do."""

    def refusing(words):
        comment = (
            (files("parlor_relay.backends.redis") / "lua/lease.lua").read_bytes().splitlines()[0]
        )
        refusal = f"do return redis.error_reply('ERR {words}') end".encode()
        return lambda data: data.replace(comment, refusal.ljust(len(comment)))

    for words in ("script tried accessing undeclared key", "Lua scripts without any input keys"):
        server = await stack.enter_async_context(Proxy(redis.port, rewrite=refusing(words)))
        relay = stack.enter_context(Service("relay", "--redis-url", server.url))
        (warning,) = await until(lambda relay=relay: warnings(relay))
        assert "only scripts that declare their keys" in warning
        assert words in relay.output
