"""What goes wrong. Each event returns every affected room's seconds until it played again."""

import asyncio
import random
import signal
import time
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass
from typing import Any

from benchmarks.chaos.fleet import Fleet, recovery
from tests.support.processes import until
from tests.support.redis_variants import command

OUTAGE_SECONDS = 5
"""Longer than a relay's lease."""
_APART = asyncio.new_event_loop()
"""It lasts, since `asyncio.run` would end the contexts in which new servers run."""


async def apart(steps: Coroutine[Any, Any, object]) -> None:
    """In a loop of its own. In the players' loop, each round trip would wait behind them all."""
    await asyncio.to_thread(_APART.run_until_complete, steps)


async def relay_killed(fleet: Fleet) -> list[float]:
    relay, rooms = fleet.take_out_busiest()
    relay.kill()
    times = await recovery(rooms)
    relay.start()
    await fleet.admit(relay)
    return times


async def relay_drained(fleet: Fleet) -> list[float]:
    relay, rooms = fleet.take_out_busiest()
    relay.send(signal.SIGTERM)
    await relay.exited()
    times = await recovery(rooms)
    relay.start()
    await fleet.admit(relay)
    return times


async def relay_stopped(fleet: Fleet) -> list[float]:
    relay, rooms = fleet.take_out_busiest()
    relay.send(signal.SIGSTOP)
    await asyncio.sleep(OUTAGE_SECONDS)
    relay.send(signal.SIGCONT)
    times = await recovery(rooms)
    await fleet.admit(relay)
    return times


async def redis_restarted(fleet: Fleet) -> list[float]:
    rooms = fleet.rooms_across_relays()
    fleet.redis.kill()
    await asyncio.sleep(OUTAGE_SECONDS)
    fleet.redis.start()
    await fleet.redis.ready()
    return await recovery(rooms)


async def redis_stalled(fleet: Fleet) -> list[float]:
    rooms = fleet.rooms_across_relays()
    fleet.redis.send(signal.SIGSTOP)
    await asyncio.sleep(OUTAGE_SECONDS)
    fleet.redis.send(signal.SIGCONT)
    return await recovery(rooms)


async def redis_flushed(fleet: Fleet) -> list[float]:
    rooms, began = fleet.rooms_across_relays(), time.monotonic()
    await apart(command(fleet.redis, "FLUSHALL"))

    async def relays_have_noticed() -> bool:
        return await command(fleet.redis, "DBSIZE") > 0

    # A flush breaks no connection, so a move made at once would pass before the trouble began.
    await apart(until(relays_have_noticed))
    waited = time.monotonic() - began
    return [waited + seconds for seconds in await recovery(rooms)]


async def subscribers_killed(fleet: Fleet) -> list[float]:
    await command(fleet.redis, "CLIENT", "KILL", "TYPE", "pubsub")
    return await recovery(fleet.rooms_across_relays())


async def everything_restarted(fleet: Fleet) -> list[float]:
    fleet.ready = []
    for server in (*fleet.relays, fleet.redis):
        server.kill()
    for server in (fleet.redis, *fleet.relays):
        server.start()
    await fleet.admit(*fleet.relays)
    return await recovery(fleet.crowd.rooms)


async def sockets_silent(fleet: Fleet) -> list[float]:
    rooms = fleet.some_idle_rooms()
    lines = [random.choice(room.players).platform.line for room in rooms]
    for line in lines:
        line.silent = True
    times = await recovery(rooms)
    for line in lines:
        line.hang_up()
    return times


async def last_message_lost(fleet: Fleet) -> list[float]:
    rooms = fleet.some_idle_rooms()
    for room in rooms:
        receiver = next(player for player in room.players if not player.has_turn)
        receiver.platform.line.loses_next_payload = True
    return await recovery(rooms)


@dataclass(frozen=True)
class Event:
    name: str
    happen: Callable[[Fleet], Awaitable[list[float]]]
    times: int = 1
    target: float | None = None


EVENTS = [
    Event("relay gets SIGKILL", relay_killed, times=3, target=5),
    Event("Redis restarts empty, from its return", redis_restarted, times=3, target=5),
    Event("Redis stalls, from its return", redis_stalled, target=5),
    Event("Redis is flushed", redis_flushed, target=5),
    Event("Redis kills the subscribers", subscribers_killed, target=5),
    Event("socket goes silent", sockets_silent, target=15),
    Event("last message is lost", last_message_lost, times=2, target=3),
    Event("relay gets SIGTERM, from its exit", relay_drained),
    Event("relay is stopped, from its return", relay_stopped),
    Event("every server restarts, from their return", everything_restarted),
]
