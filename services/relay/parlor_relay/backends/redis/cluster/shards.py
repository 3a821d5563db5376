"""Follows a cluster as it changes, with a connection to each primary and an ear on each lane."""

import asyncio
import contextlib
from collections.abc import Callable

from parlor_relay import metrics
from parlor_relay.backends.redis.cluster.shard import Shard
from parlor_relay.backends.redis.cluster.topology import Topology
from parlor_relay.backends.redis.connections import FAILURES
from parlor_relay.backends.redis.names import Names
from parlor_relay.redis_url import Address, RedisUrl

_MOST_SHARDS = 64
"""This bounds a relay's connections, the bits of `formats.lane_header`, and the label `shard`."""
_ENOUGH_FOR_FRAMES = 3
"""With so many other shards, that of the rooms is spared frames. Its work cannot be spread."""
_CALM_SECONDS = 2
_LEAST_SECONDS = 0.25
"""Between two looks at the topology."""


class Shards:
    def __init__(self, url: RedisUrl, topology: Topology, names: Names, process: str) -> None:
        self._url, self._topology, self._names = url, topology, names
        self._own_lanes = names.lanes(process)
        self._recheck_due = asyncio.Event()
        self.all: list[Shard] = []
        """In the same order on every relay."""

    @property
    def unheard(self) -> int:
        """A bit for each shard that this relay has no connection to."""
        return sum(1 << number for number, shard in enumerate(self.all) if not shard.pipeline)

    def in_turn(self, rank: int) -> list[int]:
        """The shards' numbers, in the order to try them for the relay of this rank."""
        numbers, holder = range(len(self.all)), self._topology.primary_of(self._names.relays)
        others = [number for number in numbers if self.all[number].address != holder]
        first = others if len(others) >= _ENOUGH_FOR_FRAMES else [*numbers]
        start = rank % len(first) if first else 0
        return [*first[start:], *first[:start], *{*numbers} - {*first}]

    def lane_on(self, shard: Shard, process: str) -> str | None:
        lanes = self._names.lanes(process)
        return next((x for x in lanes if self._topology.primary_of(x) == shard.address), None)

    def recheck(self) -> None:
        """Something suggests that the cluster has changed."""
        self._recheck_due.set()

    async def run(self, on_message: Callable[[bytes], None], on_change: Callable[[], None]) -> None:
        """Works until it is cancelled."""

        def changed() -> None:
            self.recheck()
            self._export_figures()
            on_change()

        metrics.SHARDS.resize(0)  # Until now it was taken for a single Redis.
        tasks: dict[Address, asyncio.Task[None]] = {}
        async with asyncio.TaskGroup() as group:
            while True:
                known = {shard.address: shard for shard in self.all}
                self.all = [
                    known.get(address) or Shard(self._url, address, on_message, changed)
                    for address in self._topology.primaries[:_MOST_SHARDS]
                ]
                for address in tasks.keys() - {shard.address for shard in self.all}:
                    tasks.pop(address).cancel()
                homes = {lane: self._topology.primary_of(lane) for lane in self._own_lanes}
                for shard in self.all:
                    shard.listen_to({lane for lane in homes if homes[lane] == shard.address})
                    if shard.address not in tasks:
                        tasks[shard.address] = group.create_task(shard.run())
                self._export_figures()
                on_change()
                await self._look_again()

    async def _look_again(self) -> None:
        await asyncio.sleep(_LEAST_SECONDS)
        if self.unheard:
            await asyncio.sleep(_LEAST_SECONDS)
            self.recheck()
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_CALM_SECONDS):
                await self._recheck_due.wait()
        in_doubt = self._recheck_due.is_set()
        self._recheck_due.clear()
        with contextlib.suppress(*FAILURES):  # Then the shards say what is wrong.
            await self._topology.refresh(in_doubt)

    def _export_figures(self) -> None:
        holder = self._topology.primary_of(self._names.relays)
        for shard, figures in zip(self.all, metrics.SHARDS.resize(len(self.all)), strict=True):
            shard.figures, figures.up = figures, shard.pipeline is not None
            figures.holds_rooms = shard.address == holder
