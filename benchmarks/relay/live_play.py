"""What mailboxes add to the relays' work while real sessions play live."""

import asyncio
import itertools
import random
import time
from collections import defaultdict
from statistics import median

from benchmarks.relay.report import spread, table
from benchmarks.relay.rigs import Rig, rig
from benchmarks.relay.rows import Report, RunLength
from parlor.load.bench import allow_sockets
from parlor.load.crowd import Crowd, wait_until
from parlor.load.room import setup_for
from parlor_client.platforms.asyncio import AsyncioPlatform, Network
from parlor_client.platforms.interface import Socket, SocketListener
from parlor_client.play.collector import Collector
from parlor_protocol import from_client, from_relay
from tests.support.processes import PATIENCE

THINK_SECONDS = 1.5
"""Longer than a page waits between two letters, so that it saves none by playing fast."""
TARGET = 1.25
HABITS = {"both watch": False, "one looks away between turns": True}


class _WithoutMailboxes(AsyncioPlatform):
    """It answers for the mailbox itself, so the relays see a session that uses none."""

    def connect(self, listener: SocketListener) -> Socket:
        if isinstance(listener, Collector):
            _answer(listener, from_relay.Collected(None))
            return _Diverted(listener, None)
        return _Diverted(listener, super().connect(listener))


class _Diverted:
    def __init__(self, listener: SocketListener, socket: Socket | None) -> None:
        self._listener, self._socket = listener, socket

    def send(self, frame: str | bytes) -> None:
        message = from_client.decode(frame) if isinstance(frame, str) else None
        if isinstance(message, from_client.Post):
            _answer(self._listener, from_relay.Posted(message.number, kept=True))
        elif self._socket:
            self._socket.send(frame)

    def close(self) -> None:
        if self._socket:
            self._socket.close()


def _answer(listener: SocketListener, message: from_relay.Message) -> None:
    asyncio.get_running_loop().call_soon(listener.received, from_relay.encode(message))


async def _mailbox_requests(relays: Rig) -> float:
    return sum([await s.metric("parlor_relay_mailbox_requests_total") for s in relays.servers])


async def _turn(
    relays: Rig, platform: type[AsyncioPlatform], looks_away: bool, rooms: int, seconds: float
) -> tuple[float, float, float]:
    """For each move: µs of the relays, µs of Redis, and requests to mailboxes.

    A room's opening and closing are counted in, since that is when it uses its mailbox most.
    """
    requests, before = await _mailbox_requests(relays), relays.cpu_seconds()
    urls = itertools.cycle(server.ws_url for server in relays.servers)
    async with Network() as network:
        setups = setup_for("four-in-a-row"), setup_for("linkage")
        crowd = Crowd(lambda: platform(network, lambda: next(urls)), THINK_SECONDS, setups)
        await crowd.grow_to(rooms)
        await wait_until(lambda: crowd.totals.seated == rooms, PATIENCE)
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            for guest in (room.players[1] for room in crowd.rooms if looks_away and room.seated):
                is_waiting = not (guest.has_turn or guest.state.over)
                if guest.session.table.hosting.hidden != is_waiting:
                    guest.session.look(hidden=is_waiting)
            await asyncio.sleep(0.1)
        await crowd.settle()
        totals = crowd.totals
        crowd.leave()
    if totals.seated < rooms or totals.lost or totals.repeated or totals.pending:
        raise RuntimeError(f"The rooms did not play soundly: {totals}")
    cpu = [(b - a) / totals.moves * 1e6 for a, b in zip(before, relays.cpu_seconds(), strict=True)]
    return cpu[0], cpu[1], (await _mailbox_requests(relays) - requests) / totals.moves


async def live(length: RunLength) -> Report:
    rooms, seconds = int(200 * length.share), 15 * length.seconds
    allow_sockets(4 * rooms)
    cases = list(itertools.product(HABITS, (_WithoutMailboxes, AsyncioPlatform)))
    turns = defaultdict(list)
    async with rig("parlor", loads=0) as relays:
        await _turn(relays, AsyncioPlatform, True, rooms, 5)  # It warms the relays up.
        for _ in range((length.turns + 1) // 2):
            for habit, platform in random.sample(cases, len(cases)):
                turn = await _turn(relays, platform, HABITS[habit], rooms, seconds)
                turns[habit, platform].append(turn)
    rows, ratios = [], {}
    for habit, platform in cases:
        cpu, redis, requests = zip(*turns[habit, platform], strict=True)
        ratio = median(cpu) / median(turn[0] for turn in turns[habit, _WithoutMailboxes])
        ratios[habit] = round(ratio, 2)
        verdict = f"{ratio:.2f}, {'met' if ratio <= TARGET else 'MISSED'}"
        kind, verdict = ("with", verdict) if platform is AsyncioPlatform else ("without", "")
        rows.append([habit, kind, spread(cpu), spread(redis), f"{median(requests):.2f}", verdict])
    table(
        f"{rooms} rooms of real sessions on two relays, with a move every {THINK_SECONDS} s",
        ["players", "mailboxes", "µs a move", "Redis µs", "requests a move", f"ratio ≤ {TARGET}"],
        rows,
    )
    return {"live_cpu_with_mailboxes": ratios}
