"""What goes wrong with a Redis Cluster. Each is timed from when the cluster is whole again."""

import asyncio
import signal
import time
from math import inf

from benchmarks.chaos.events import OUTAGE_SECONDS, Event, apart
from benchmarks.chaos.fleet import PATIENCE, Fleet, recovery
from parlor.load.crowd import wait_until
from tests.support import cluster_faults as faults
from tests.support.redis_cluster import Node

NEW_ROOMS = 5


async def _recovery(fleet: Fleet) -> list[float]:
    """Moves pass through most of these faults, and joins do not. So some new rooms count too."""

    async def opening() -> list[float]:
        began, crowd = time.monotonic(), fleet.crowd
        await crowd.grow_to(len(crowd.rooms) + NEW_ROOMS)
        opened = await wait_until(lambda: all(room.seated for room in crowd.rooms), PATIENCE)
        return [time.monotonic() - began if opened else inf] * NEW_ROOMS

    played, opened = await asyncio.gather(recovery(fleet.rooms_across_relays()), opening())
    return played + opened


async def _failover(fleet: Fleet, primary: Node, blow: int = signal.SIGKILL) -> list[float]:
    async with faults.failed_over(fleet.redis, primary, blow):
        return await _recovery(fleet)


async def _another_primary(fleet: Fleet) -> Node:
    return (await fleet.redis.other_primaries())[0]


async def named_node_gone(fleet: Fleet) -> list[float]:
    """This comes first, while that node is a primary."""
    return await _failover(fleet, fleet.redis.nodes[0])


async def rooms_primary_killed(fleet: Fleet) -> list[float]:
    return await _failover(fleet, await fleet.redis.rooms_primary())


async def another_primary_killed(fleet: Fleet) -> list[float]:
    return await _failover(fleet, await _another_primary(fleet))


async def another_primary_stalled(fleet: Fleet) -> list[float]:
    return await _failover(fleet, await _another_primary(fleet), signal.SIGSTOP)


async def slots_moved(fleet: Fleet) -> list[float]:
    await apart(faults.slots_moved(fleet.redis))
    return await _recovery(fleet)


async def shard_added(fleet: Fleet) -> list[float]:
    await apart(faults.shard_added(fleet.redis))
    return await _recovery(fleet)


async def shard_removed(fleet: Fleet) -> list[float]:
    await apart(faults.shard_removed(fleet.redis, fleet.redis.nodes[-1]))
    return await _recovery(fleet)


async def rooms_shard_emptied(fleet: Fleet) -> list[float]:
    await apart(
        faults.shard_emptied(fleet.redis, await fleet.redis.rooms_primary(), OUTAGE_SECONDS)
    )
    return await _recovery(fleet)


async def another_shard_emptied(fleet: Fleet) -> list[float]:
    await apart(faults.shard_emptied(fleet.redis, await _another_primary(fleet), OUTAGE_SECONDS))
    return await _recovery(fleet)


EVENTS = [
    Event("the node in the URL is gone", named_node_gone, target=5),
    Event("the rooms' primary is killed", rooms_primary_killed, target=5),
    Event("another primary is killed", another_primary_killed, target=5),
    Event("another primary stalls", another_primary_stalled, target=5),
    Event("slots move, the rooms' among them", slots_moved, target=5),
    Event("a shard is added", shard_added, target=5),
    Event("a shard is removed", shard_removed, target=5),
    Event("the rooms' shard comes back empty", rooms_shard_emptied, target=5),
    Event("another shard comes back empty", another_shard_emptied, target=5),
]
