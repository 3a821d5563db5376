"""The measurements. Each prints its table, and returns what it adds to the JSON report."""

import asyncio
import random
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from contextlib import AsyncExitStack
from dataclasses import dataclass, replace
from statistics import median
from typing import Any, TypeVar

from benchmarks.relay.report import TURN_COLUMNS, spread, table, turn_cells
from benchmarks.relay.rigs import Rig, Turn, rig

Key = TypeVar("Key", bound=Hashable)
Report = dict[str, Any]

SOCKETIO = ("socketio-classic", "socketio-sharded")
ON_TWO_INSTANCES = ("parlor", *SOCKETIO, "python-socketio", "ws")
LOADS = {"saturated": None, "paced": 2000}


@dataclass(frozen=True)
class RunLength:
    turns: int
    seconds: float
    share: float
    """Of the numbers of rooms in the large rows."""


async def take_turns(
    rigs: Mapping[Key, tuple[Rig, float | None]], length: RunLength
) -> dict[Key, list[Turn]]:
    """The machine's speed drifts, so contenders take short turns in shuffled order."""
    turns: dict[Key, list[Turn]] = {key: [] for key in rigs}
    for _ in range(1 + length.turns):
        for key in random.sample(list(rigs), len(rigs)):
            contender, rate = rigs[key]
            turns[key].append(await contender.turn(length.seconds, rate))
    # The first turn warms up the compilers and allocators.
    return {key: taken[1:] for key, taken in turns.items()}


async def _compare(names: Iterable[str], where: str, length: RunLength, **shape: Any) -> Report:
    ratios: Report = defaultdict(dict)
    async with AsyncExitStack() as stack:
        rigs = {name: await stack.enter_async_context(rig(name, **shape)) for name in names}
        for contender in rigs.values():
            await contender.fill(200)
        for load, rate in LOADS.items():
            # A paced turn has few messages, and the ratio from five of them varies by a tenth.
            enough = replace(length, turns=4 * length.turns) if rate else length
            turns = await take_turns({name: (r, rate) for name, r in rigs.items()}, enough)
            cpu = {name: median(turn.server_cpu for turn in turns[name]) for name in turns}
            how = f"{rate:,} round trips a second" if rate else "in a closed loop"
            table(
                f"200 rooms on {where}, {how}",
                ["", "CPU over ours", *TURN_COLUMNS],
                [[n, f"{cpu[n] / cpu['parlor']:.2f}", *turn_cells(turns[n])] for n in turns],
            )
            for name in cpu.keys() - {"parlor"}:
                ratios[name][load] = round(cpu[name] / cpu["parlor"], 2)
    return ratios


async def cpu(length: RunLength) -> Report:
    ratios = await _compare(ON_TWO_INSTANCES, "two instances", length)
    # Socket.IO is judged by whichever of its adapters did better.
    ratios["socketio"] = {load: min(ratios[name][load] for name in SOCKETIO) for load in LOADS}
    return {"cpu_ratio": ratios}


async def alone(length: RunLength) -> Report:
    names, where = ("parlor", "colyseus"), "one instance with no Redis"
    return {"cpu_ratio": await _compare(names, where, length, instances=1, with_redis=False)}


async def memory(length: RunLength) -> Report:
    first, rooms = int(1000 * length.share), int(4000 * length.share)
    kilobytes = {}
    for name in ON_TWO_INSTANCES:
        async with rig(name) as contender:
            readings = []
            for count in (first, first + rooms):
                await contender.fill(count)
                await asyncio.sleep(length.seconds)
                readings.append(await contender.memory_bytes())
        kilobytes[name] = [(b - a) / (2 * rooms) / 1000 for a, b in zip(*readings, strict=True)]
    table(
        f"KB for each idle member, from {first:,} rooms to {first + rooms:,}",
        ["", "servers", "Redis", "both"],
        [[name, *(f"{kb:.1f}" for kb in (*pair, sum(pair)))] for name, pair in kilobytes.items()],
    )
    return {"kb_per_socket": round(sum(kilobytes["parlor"]), 1)}


async def scale(length: RunLength) -> Report:
    sizes = (int(1000 * length.share), int(10_000 * length.share))
    turns, joins, redis_joins = defaultdict(list), defaultdict(list), defaultdict(list)
    async with AsyncExitStack() as stack:
        # Two load processes, as one may not be allowed 20,000 open files.
        rigs = {rooms: await stack.enter_async_context(rig("parlor", loads=2)) for rooms in sizes}
        for rooms, contender in rigs.items():
            await contender.fill(rooms)
        for _ in range(length.turns):
            for rooms in random.sample(sizes, len(sizes)):
                # A move in every room first, so that the pings of idle sockets are not counted.
                await rigs[rooms].tell("saturate", seconds=0)
                turns[rooms].append(await rigs[rooms].turn(5, rooms / 5))
        # A join's cost varies by half from turn to turn, so it gets more of them.
        for _ in range(4 * length.turns):
            for rooms in random.sample(sizes, len(sizes)):
                await rigs[rooms].tell("saturate", seconds=0)
                server, redis = await rigs[rooms].join_cost(rooms, more=500)
                joins[rooms].append(server)
                redis_joins[rooms].append(redis)
    table(
        "Rooms on two relays, each with a move every 5 s; none lost",
        ["rooms", "µs a join", "Redis µs a join", *TURN_COLUMNS],
        [
            [f"{n:,}", spread(joins[n]), spread(redis_joins[n]), *turn_cells(turns[n])]
            for n in sizes
        ],
    )
    return {}


async def stampede(length: RunLength) -> Report:
    members, seconds = int(5000 * length.share), []
    for _ in range(length.turns // 2):
        async with rig("parlor") as relays:
            await relays.fill(members)
            (result,) = await relays.tell("kill", pid=relays.servers[0].popen.pid)
            seconds.append(result["seconds"])
    table(
        "One of two relays is killed, and its members return to the other together",
        ["members", "seconds until every room has played"],
        [[f"{members:,}", spread(seconds)]],
    )
    return {}


async def relays(length: RunLength) -> Report:
    async with AsyncExitStack() as stack:
        rigs = {count: await stack.enter_async_context(rig("parlor", count)) for count in (1, 2, 4)}
        for count, contender in rigs.items():
            await contender.fill(100 * count)
        turns = await take_turns({n: (r, 500 * n) for n, r in rigs.items()}, length)
        # One of the clients is the one that asks.
        connections = {n: await r.redis_figure("connected_clients") - 1 for n, r in rigs.items()}
    table(
        "100 rooms and 500 round trips a second for each relay; with one, no message crosses",
        ["relays", "Redis connections each", *TURN_COLUMNS],
        [[str(n), f"{connections[n] / n:g}", *turn_cells(turns[n])] for n in rigs],
    )
    return {}
