"""What happens to Redis. Through all of it sockets stay open, and a room on one relay plays on."""

import asyncio

import pytest

from parlor_protocol.limits import SILENT_AFTER
from tests.resilience.stage import staged
from tests.support.processes import until
from tests.support.redis_variants import Proxy, command, sentinel_group


class Games:
    """One across two relays, and one on a single relay."""

    async def begin(self, stage, relays):
        self._relays = relays
        self.across = await stage.game(relays[:1], relays[1:])
        self.local = await stage.game(relays[:1], relays[:1])
        self._losses = [await relay.metric("parlor_relay_redis_losses_total") for relay in relays]
        self._sockets = self._sockets_now()
        return self

    async def notice_the_loss(self):
        for relay, before in zip(self._relays, self._losses, strict=True):

            async def noticed(relay=relay, before=before):
                return await relay.metric("parlor_relay_redis_losses_total") > before

            await until(noticed, "the relay to miss Redis")

    async def go_on(self):
        for game in (self.across, self.local):
            await game.goes_on()
        assert self._sockets_now() == self._sockets

    def _sockets_now(self):
        return [player.platform.line for player in (*self.across.players, *self.local.players)]


@pytest.mark.parametrize("blow", ["FLUSHALL", "CLIENT KILL TYPE pubsub"])
async def test_redis_is_flushed_or_kills_the_subscriber(stage, servers, blow):
    redis, relays = servers
    games = await Games().begin(stage, relays)
    await command(redis, *blow.split())
    await games.across.make_move()
    await games.notice_the_loss()
    await games.go_on()


async def test_redis_restarts_empty(stage, servers):
    redis, relays = servers
    games = await Games().begin(stage, relays)
    redis.kill()
    await games.across.make_move()
    await games.notice_the_loss()
    await games.local.goes_on()
    redis.start()
    await games.go_on()
    await games.across.admits(stage.join(games.across.name, relays[1]))


@pytest.mark.slow
async def test_redis_stalls_or_fails_over():
    """Side by side, since each mostly waits."""
    await asyncio.gather(_stall(), _failover())


async def _stall():
    async with staged() as stage:
        proxy = await stage.enter(Proxy((await stage.redis()).port))
        games = await Games().begin(stage, await stage.relays(2, proxy))
        proxy.stall()
        await games.across.make_move()
        # Longer than a socket may be silent, though this guest repeats itself and gets no answer.
        outage = asyncio.create_task(asyncio.sleep(SILENT_AFTER + 1))
        await games.notice_the_loss()
        await games.local.goes_on()
        await outage
        assert "".join(games.across.host.state.moves) == games.across.moves[:-1]
        proxy.resume()
        await games.go_on()


async def _failover():
    async with staged() as stage:
        group = await stage.enter(sentinel_group())
        games = await Games().begin(stage, await stage.relays(2, group))
        group.primary.kill()
        await games.across.make_move()
        await games.notice_the_loss()
        await games.go_on()
