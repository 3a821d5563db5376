"""What goes wrong with the page that hosts, just when it should move for the computer."""

import asyncio
import time
from collections.abc import Callable
from math import inf

from benchmarks.chaos.events import OUTAGE_SECONDS, Event
from benchmarks.chaos.fleet import PATIENCE, Fleet
from parlor.load.crowd import wait_until
from parlor.load.player import RandomPlayer
from parlor.load.room import Room

Change = Callable[[RandomPlayer], object]
_COMPUTERS_SEAT = 2


async def _take_over(room: Room, fail: Change, mend: Change) -> float:
    """Seconds from the host's failure until the other page has played for the computer."""
    host, guest = room.players

    def computer_is_thinking() -> bool:
        has_moved = len(host.state.moves) > len(guest.state.moves)
        return guest.state.to_move == _COMPUTERS_SEAT and not has_moved

    if not await wait_until(computer_is_thinking, PATIENCE):
        return inf
    began, moves = time.monotonic(), len(guest.state.moves)
    fail(host)
    goes_on = await wait_until(lambda: len(guest.state.moves) > moves, PATIENCE)
    seconds = time.monotonic() - began if goes_on else inf
    await asyncio.sleep(OUTAGE_SECONDS)
    mend(host)
    return seconds


def _failure(name: str, fail: Change, mend: Change, target: float) -> Event:
    async def happen(fleet: Fleet) -> list[float]:
        rooms = fleet.rooms_with_the_computer()
        return await asyncio.gather(*(_take_over(room, fail, mend) for room in rooms))

    return Event(name, happen, target=target)


def _close(host: RandomPlayer) -> None:
    host.session.close()


def _lose_touch(host: RandomPlayer) -> None:
    host.platform.line.silent = True


def _hang_up_silent_lines(host: RandomPlayer) -> None:
    for line in host.platform.lines:
        if line.silent:
            line.hang_up()
    host.session.look()  # As a page does when its network is back.


async def hosts_return(fleet: Fleet) -> list[float]:
    rooms = fleet.rooms_with_the_computer()
    await asyncio.gather(*(_take_over(room, _close, lambda host: None) for room in rooms))
    for room in rooms:
        room.players[0].resume()
    began = time.monotonic()

    async def plays_again(room: Room) -> float:
        goal = room.ledger.confirmed + 1
        await wait_until(lambda: room.ledger.pending or room.move(), PATIENCE)
        has_played = await wait_until(lambda: room.ledger.confirmed >= goal, PATIENCE)
        return time.monotonic() - began if has_played else inf

    # A game that the computer has ended is followed by a pause, which is no recovery.
    return await asyncio.gather(*(plays_again(r) for r in rooms if not r.players[1].state.over))


EVENTS = [
    _failure("the host's tab closes", _close, RandomPlayer.resume, target=3),
    _failure(
        "the host's tab is hidden",
        lambda host: host.session.look(hidden=True),
        lambda host: host.session.look(hidden=False),
        target=3,
    ),
    _failure(
        "the host freezes",
        lambda host: host.platform.freeze(),
        lambda host: host.platform.thaw(),
        target=15,
    ),
    _failure("the host's socket goes silent", _lose_touch, _hang_up_silent_lines, target=15),
    Event("the host returns, until its next move", hosts_return),
]
