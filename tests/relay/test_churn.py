"""A relay in this process, so that everything it holds can be counted."""

import asyncio
import gc
import socket
from collections import deque
from types import SimpleNamespace

import pytest

from parlor_http.connections import ConnectionCounter
from parlor_http.server import Server
from parlor_protocol.from_client import Join, Leave, Match, Resume
from parlor_relay.redis_url import RedisUrl
from parlor_relay.service import Service
from parlor_relay.settings import Settings
from tests.support.processes import until
from tests.support.wire import exchange, token


def weight(root):
    """How many of the relay's own objects, containers and items can be reached from `root`."""
    seen, pending, total = set(), [root], 0
    while pending:
        thing = pending.pop()
        is_container = isinstance(thing, dict | list | set | tuple | deque)
        is_ours = type(thing).__module__.startswith("parlor_relay")
        if (is_container or is_ours) and id(thing) not in seen:
            seen.add(id(thing))
            total += len(thing) if is_container else 1
            pending += [vars(thing)] if is_ours and hasattr(thing, "__dict__") else []
            pending += gc.get_referents(thing)
    return total


@pytest.mark.parametrize("shared", [False, True], ids=["in-process", "redis"])
async def test_nothing_grows_with_churn(clients, redis, stack, shared):
    relay = Service(Settings(redis_url=RedisUrl.parse(redis.url) if shared else None))
    port, bound = (
        ConnectionCounter(1000, 1000, ()),
        stack.enter_context(socket.create_server(("127.0.0.1", 0))),
    )
    server = Server(relay.app(), bound, port, relay.websocket)
    here = SimpleNamespace(ws_url=f"ws://127.0.0.1:{bound.getsockname()[1]}/ws")
    work = [asyncio.create_task(relay.run()), asyncio.create_task(server.serve([bound]))]
    stack.push_async_callback(asyncio.wait, work)
    stack.callback(work[0].cancel)
    stack.callback(setattr, server, "should_exit", True)
    await until(lambda: relay._backend.available)
    # The mailboxes' own link to Redis opens up to a second later, and would look like growth.
    await relay._mailboxes.store.letters("nobody's room")
    everything = (relay, port)

    async def churn():
        host, guest = await clients.pair(here, here)
        guest = await clients.enter(here, Resume(host.roster.room), guest.secret, attempt=2)
        await exchange(host, guest)
        await (await clients.enter(here, Join(host.create.name))).drop()
        await clients.refusal(here, Join(token()))
        waiting = await clients.enter(here, Match(token(), token()))
        for leaver in (host, waiting):
            await leaver.say(Leave())

    await churn()
    await until(lambda: len(port) == 0)
    at_first = weight(everything)
    await asyncio.gather(*(churn() for _ in range(20)))
    # The slack is for a heartbeat that is under way.
    await until(lambda: weight(everything) <= at_first + 2, "the relay to let go of everything")
    await asyncio.gather(*(clients.pair(here, here) for _ in range(2)))
    assert weight(everything) > at_first + 20
