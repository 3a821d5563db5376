"""Carries messages between relays over a cluster, by whichever shard works.

Every relay listens on every shard, so the sender chooses. Receivers are dealt out to the shards by
their rank, which spreads them evenly. If a shard fails, or says that nobody heard, what it has not
confirmed goes again by the next. Messages are numbered, so that none arrives twice or out of order.

A shard does not know that a relay is cut off from it, so each message also says which shards its
sender cannot hear.
"""

import bisect
import itertools
from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass

from parlor_relay.backends.redis import formats
from parlor_relay.backends.redis.cluster.shard import Shard
from parlor_relay.backends.redis.cluster.shards import Shards
from parlor_relay.backends.redis.names import PROCESS_DIGITS
from parlor_relay.metrics import TRAFFIC
from parlor_relay.transport.redis_pipeline import Pipeline

_MOST_DETOURS = 2
"""Between two reviews. After that it is more likely the receiver that has gone."""

Parcel = tuple[bytes, int]
"""A numbered message, and how many frames it holds."""


@dataclass(slots=True)
class _Sender:
    """What the latest message of another relay said."""

    number: int = 0
    unheard: int = 0


class _Lane:
    """One way to one relay, until another is chosen."""

    def __init__(
        self, shard: Shard, channel: str, detours: int, on_miss: Callable[[], None]
    ) -> None:
        assert shard.pipeline
        self.pipeline, self.channel, self.detours = shard.pipeline, channel, detours
        self._shard, self._on_miss = shard, on_miss
        self.unconfirmed: deque[Parcel] = deque()

    def send(self, parcel: Parcel) -> None:
        self.unconfirmed.append(parcel)
        self.pipeline.inquire("SPUBLISH", self.channel, parcel[0], then=self._answered)

    def abandon(self) -> deque[Parcel]:
        unconfirmed, self.unconfirmed = self.unconfirmed, deque()
        return unconfirmed

    def _answered(self, receivers: int | None) -> None:
        if not self.unconfirmed:
            return  # It has been abandoned.
        if receivers:
            self._shard.figures.messages += self.unconfirmed.popleft()[1]
        else:
            self._on_miss()


class Lanes:
    is_ordered_with_news = False

    def __init__(self, shards: Shards, process: str, on_message: Callable[[bytes], None]) -> None:
        self._shards, self._on_message = shards, on_message
        self._process = process
        self._numbers = itertools.count(1)
        self._unheard = 0
        self._senders: defaultdict[str, _Sender] = defaultdict(_Sender)
        self._alive: list[str] = []
        self._lanes: dict[str, _Lane] = {}

    async def run(self) -> None:
        await self._shards.run(self._receive, self._review)

    def pipeline_to(self, relay: str) -> Pipeline | None:
        process = relay[:PROCESS_DIGITS]
        lane = self._lanes.get(process) or self._choose(process, detours=0)
        return lane.pipeline if lane else None

    def publish(self, relay: str, message: bytes, frames: int) -> None:
        process = relay[:PROCESS_DIGITS]
        if lane := self._lanes.get(process) or self._choose(process, detours=0):
            fields = bytes.fromhex(self._process), next(self._numbers), self._unheard
            lane.send((formats.lane_header.pack(*fields) + message, frames))
        else:
            TRAFFIC.redis_down += frames

    def relays_alive(self, relays: set[str]) -> None:
        alive = sorted({relay[:PROCESS_DIGITS] for relay in relays})
        if alive != self._alive:
            newcomers, self._alive = {*alive} - {*self._alive}, alive
            for gone in self._senders.keys() - alive:
                del self._senders[gone]
            self._review()
            if self._unheard:
                self._greet(newcomers)

    def _receive(self, message: bytes) -> None:
        process, number, unheard = formats.lane_header.unpack_from(message)
        sender = self._senders[process.hex()]
        if number > sender.number:
            sender.number = number
            if unheard != sender.unheard:
                sender.unheard = unheard
                self._choose(process.hex(), detours=0)
            self._on_message(message[formats.lane_header.size :])

    def _review(self) -> None:
        for process, lane in list(self._lanes.items()):
            if process in self._alive or lane.unconfirmed:
                self._choose(process, detours=0)
            else:
                del self._lanes[process]
        # The others' messages come by this relay's own shard. The rest only confirm.
        own = self._way(self._process, detours=0)
        for shard in self._shards.all:
            if shard.pipeline:
                shard.pipeline.is_hurried = not own or shard is own[0]
        if self._unheard != self._shards.unheard:
            self._unheard = self._shards.unheard
            self._greet({*self._alive})

    def _greet(self, processes: set[str]) -> None:
        """An empty message, for the sake of its header."""
        for process in processes - {self._process}:
            self.publish(process, b"{}", 0)

    def _choose(self, process: str, detours: int) -> _Lane | None:
        """Takes the receiver's own shard, or one so far after it, and brings along what is open."""
        former, way = self._lanes.pop(process, None), self._way(process, detours)
        if former and way and (former.pipeline, former.channel) == (way[0].pipeline, way[1]):
            former.detours, self._lanes[process] = detours, former
            return former
        unconfirmed = former.abandon() if former else ()
        if not way:
            TRAFFIC.redis_down += sum(frames for _, frames in unconfirmed)
            return None
        self._lanes[process] = lane = _Lane(*way, detours, lambda: self._missed(process))
        for parcel in unconfirmed:
            lane.send(parcel)
        return lane

    def _way(self, process: str, detours: int) -> tuple[Shard, str] | None:
        shards, rank = self._shards.all, bisect.bisect_left(self._alive, process)
        unheard = self._shards.unheard | self._senders[process].unheard
        shared = (shards[n] for n in self._shards.in_turn(rank) if not unheard >> n & 1)
        ways = ((shard, lane) for shard in shared if (lane := self._shards.lane_on(shard, process)))
        return next(itertools.islice(ways, detours, None), None)

    def _missed(self, process: str) -> None:
        lane = self._lanes[process]
        if lane.detours < _MOST_DETOURS and self._way(process, lane.detours + 1):
            self._shards.recheck()
            self._choose(process, lane.detours + 1)
        else:
            TRAFFIC.absent += lane.unconfirmed.popleft()[1]
