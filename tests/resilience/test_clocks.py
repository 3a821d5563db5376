"""A clock outlasts an outage of real servers that is longer than all the time on it."""

import asyncio

import pytest

from parlor.load.room import setup_for
from parlor_client.games.queries import Clock
from parlor_client.table.clocks.timekeeper import ALLOWANCE
from parlor_client.table.log.entries import Choose
from tests.resilience.stage import GAME
from tests.support.processes import until
from tests.support.wire import token

SECONDS = 8


@pytest.mark.parametrize(
    "victim", [pytest.param("redis", marks=pytest.mark.slow), "the mover's relay"]
)
async def test_an_outage_is_charged_to_nobody(stage, victim):
    redis, name = await stage.redis(), token()
    relays = await stage.relays(2, redis)
    setup = setup_for(GAME)
    setup = setup._replace(terms=setup.terms._replace(clock=Clock(SECONDS, 0)))
    host = stage.create(name, relays[0], setup=setup)
    await until(lambda: host.online, "the room")
    guest = stage.join(name, relays[1])
    await until(lambda: guest.seat == 1, "the guest to sit")
    host.session.act(Choose(0, 0, starts=False))

    async def move(player):
        await until(lambda: player.has_turn, "the turn")
        player.move("4")

    await move(guest)
    await move(host)
    await until(lambda: guest.state.clocks.started, "the clocks to start")
    server = redis if victim == "redis" else relays[1]
    server.kill()
    await asyncio.sleep(SECONDS + ALLOWANCE + 1)  # The outage itself.
    server.start()
    await move(guest)
    await until(lambda: len(host.state.moves) == 3, "the move to arrive")
    await move(host)
    await until(lambda: len(guest.state.moves) == 4, "the answer")
    assert not guest.state.over
    assert min(guest.state.clocks.left) > 1000 * SECONDS / 2
