"""The rows about Redis Cluster: what it costs a relay, and how much one shard can carry."""

import asyncio
from collections.abc import Mapping
from contextlib import AsyncExitStack
from statistics import median

import hiredis

from benchmarks.relay.report import TURN_COLUMNS, spread, table, turn_cells
from benchmarks.relay.rigs import cpu_used, rig
from benchmarks.relay.rows import LOADS, Report, RunLength, take_turns
from tests.support.processes import program
from tests.support.redis_cluster import Node, redis_cluster

RELAYS_PRETENDED = 100
MESSAGE_BYTES = 200
"""A move, with the headers of its frame, batch and lane."""


async def cluster(length: RunLength) -> Report:
    ratios = await _beside_one_redis(2, LOADS, RunLength(3 * length.turns, 1, length.share))
    six = await _beside_one_redis(6, {"six": LOADS["paced"]}, RunLength(2 * length.turns, 1, 1))
    return {"cpu_ratio": {"parlor-cluster": ratios | six}}


async def _beside_one_redis(
    relays: int, loads: Mapping[str, int | None], length: RunLength
) -> Report:
    ratios = {}
    async with rig("parlor", relays) as single, rig("parlor", relays, shards=3) as sharded:
        rigs = {"one Redis": single, "three shards": sharded}
        for contender in rigs.values():
            await contender.fill(210)  # As many for each pair of relays.
        for load, rate in loads.items():
            turns = await take_turns({name: (r, rate) for name, r in rigs.items()}, length)
            one, three = (median(turn.server_cpu for turn in turns[name]) for name in rigs)
            ratios[load] = round(three / one, 2)
            how = f"{rate:,} round trips a second" if rate else "in a closed loop"
            table(
                f"210 rooms on {relays} relays, {how}: {ratios[load]:.2f} times the CPU",
                ["", *TURN_COLUMNS],
                [[name, *turn_cells(turns[name])] for name in turns],
            )
        name = "parlor_relay_shard_messages_total"
        sent = [sum([await r.metric(name, shard=n) for r in sharded.servers]) for n in "012"]
        print("\nThe shards' shares:", ", ".join(f"{count / sum(sent):.0%}" for count in sent))
    return ratios


async def ceilings(length: RunLength) -> Report:
    costs = {}
    for replicas in (0, 1):
        async with redis_cluster(shards=1, replicas=replicas) as one_shard:
            name = "a message" + ", with a replica" * replicas
            costs[name] = await _message_costs(one_shard.nodes[0], length)
    async with rig("parlor", shards=1) as relays:
        rooms, visits = int(2000 * length.share), []
        for _ in range(1 + length.turns):
            before = relays.cpu_seconds()
            await relays.fill(rooms)
            await relays.tell("trim", count=0)
            await asyncio.sleep(1)
            visits.append([b - a for a, b in zip(before, relays.cpu_seconds(), strict=True)])
        on_relays, on_shard = (
            [s / (2 * rooms) * 1e6 for s in x[1:]] for x in zip(*visits, strict=True)
        )
    costs["a member who comes and goes"] = on_shard
    costs["the same, on the relays"] = on_relays
    table(
        "What a busy shard spends",
        ["", "µs", "a second, on one core"],
        [[name, spread(cost), f"{1e6 / median(cost):,.0f}"] for name, cost in costs.items()],
    )
    return {}


async def _message_costs(node: Node, length: RunLength) -> list[float]:
    """As among many relays, where each message is a read, a reply and a write of its own."""
    loop, count, costs = asyncio.get_running_loop(), int(50_000 * length.share), []
    async with AsyncExitStack() as stack:
        for number in range(RELAYS_PRETENDED):
            listener, _ = await loop.create_connection(asyncio.Protocol, "127.0.0.1", node.port)
            stack.callback(listener.abort)
            listener.write(hiredis.pack_command(("SSUBSCRIBE", f"lane:{number:012}")))
        options = ("-h", "127.0.0.1", "-p", node.port, "-n", count, "-r", RELAYS_PRETENDED)
        command = (*options, "-c", RELAYS_PRETENDED, "SPUBLISH", "lane:__rand_int__")
        for _ in range(length.turns):
            before = cpu_used(node)
            load = await asyncio.create_subprocess_exec(
                *(program("redis-benchmark"), *map(str, command), "x" * MESSAGE_BYTES),
                stdout=asyncio.subprocess.DEVNULL,
            )
            if await load.wait():
                raise RuntimeError("redis-benchmark failed")
            costs.append((cpu_used(node) - before) / count * 1e6)
    return costs
