"""Redis, three relays behind a stand-in for a load balancer, and the crowd that plays on them."""

import asyncio
import random
import time
from contextlib import AsyncExitStack
from math import inf

from parlor.load.crowd import Crowd, wait_until
from parlor.load.room import Room, setup_for
from parlor_client.platforms.asyncio import Network
from tests.support.players import Browser
from tests.support.redis_cluster import RedisCluster
from tests.support.servers import Redis, Service

RELAYS = 3
THINK_SECONDS = 2
PATIENCE = 60


class Fleet:
    def __init__(
        self, stack: AsyncExitStack, network: Network, rooms: int, redis: Redis | RedisCluster
    ) -> None:
        self.redis = redis
        # Every player is at one address, and after a restart they all create their rooms again.
        limits = ("--max-sockets-per-address", 4 * rooms, "--max-rooms-per-minute", 10 * rooms)
        options = ("--redis-url", self.redis.url, *limits)
        self.relays = [stack.enter_context(Service("relay", *options)) for _ in range(RELAYS)]
        self.ready: list[Service] = []
        pairs = [setup_for("four-in-a-row"), setup_for("linkage")]
        setups = *pairs, *pairs, setup_for("dots-and-boxes", seats=3)
        self.crowd = Crowd(lambda: Browser(network, self._balance), THINK_SECONDS, setups)

    async def admit(self, *relays: Service) -> None:
        await asyncio.gather(*(relay.ready() for relay in relays))
        self.ready += relays

    def take_out_busiest(self) -> tuple[Service, list[Room]]:
        """The relay that most rooms have a player on, and those rooms."""
        relay = max(self.ready, key=lambda relay: len(self._rooms_on(relay)))
        self.ready.remove(relay)
        return relay, self._rooms_on(relay)

    def rooms_across_relays(self) -> list[Room]:
        return [room for room in self.crowd.rooms if len(_relays_of(room)) > 1]

    def rooms_with_the_computer(self) -> list[Room]:
        return [room for room in self.crowd.rooms if len(room.players[0].state.seats) > 2]

    def some_idle_rooms(self) -> list[Room]:
        """A fifth of the rooms, each with a move to make and none under way."""
        idle = [
            room
            for room in self.crowd.rooms
            if not room.ledger.pending and sum(player.has_turn for player in room.players) == 1
            if all(player.state.to_move is not None for player in room.players)
        ]
        return random.sample(idle, min(len(idle), -(-len(self.crowd.rooms) // 5)))

    def _rooms_on(self, relay: Service) -> list[Room]:
        return [room for room in self.crowd.rooms if relay.ws_url in _relays_of(room)]

    def _balance(self) -> str:
        return random.choice(self.ready or self.relays).ws_url


async def recovery(rooms: list[Room]) -> list[float]:
    """Has every room move now, and returns the seconds until both its players have that move.

    A move that is already under way counts instead. A room between two games is left out.
    """
    began, times = time.monotonic(), []
    for room in rooms:
        if not room.ledger.pending:
            room.move()
    ledgers = [room.ledger for room in rooms if room.ledger.pending]
    goals = {ledger: ledger.confirmed + len(ledger.pending) for ledger in ledgers}

    def all_are_back() -> bool:
        for ledger in [ledger for ledger, goal in goals.items() if ledger.confirmed >= goal]:
            del goals[ledger]
            times.append(time.monotonic() - began)
        return not goals

    await wait_until(all_are_back, PATIENCE)
    return times + [inf] * len(goals)


def _relays_of(room: Room) -> set[str]:
    return {player.platform.line.url for player in room.players}
