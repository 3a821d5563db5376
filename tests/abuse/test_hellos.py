"""Hellos by the hundred, and one client who spoils the quick match."""

import asyncio
import time

import pytest

from parlor_protocol.closes import Close
from parlor_protocol.from_client import Create, Join, Leave, Match, Rebuild, Resume
from parlor_protocol.from_relay import Roster
from tests.abuse import abusers
from tests.abuse.rig import address, at
from tests.support.processes import until
from tests.support.redis_variants import Proxy
from tests.support.servers import Redis, running
from tests.support.wire import exchange, token

STRANGER = address(0)
TEN_A_MINUTE = ("--max-rooms-per-minute", 10, "--max-failed-joins-per-minute", 10)


def allowed(since):
    """At ten a minute."""
    return 10 + (time.monotonic() - since) / 6


async def test_a_guess_costs_the_same_through_every_intent(clients, start, store):
    (relay,) = await start(1, store, "--max-failed-joins-per-minute", 10)
    host, guest = await clients.pair(relay, relay)
    taken, secret, nonce = host.create.name, token(), token()

    async def is_told(intent, source, secret=None):
        """Whether the answer says if the name is in use."""
        client = await clients.hello(relay, intent, secret, **at(source))
        answer = await client.answer()
        await client.socket.close()
        return isinstance(answer, Roster) or answer in (Close.NAME_TAKEN, Close.NO_SUCH_ROOM)

    await clients.enter(relay, Rebuild(None, "go", nonce), secret)
    ways = [
        lambda source: is_told(Join(token()), source),
        lambda source: is_told(Create(taken, "go", token()), source),
        lambda source: is_told(Create(token(), "go", token()), source),
        lambda source: is_told(Create(taken, "go", nonce), source, secret),
    ]
    for number, guess in enumerate(ways):
        since, source = time.monotonic(), address(number)
        assert 10 <= sum([await guess(source) for _ in range(25)]) <= allowed(since) + 1

    # A host may always rebuild, but learns nothing: free or taken, the room has no name.
    since, source = time.monotonic(), address(9)
    for _ in range(10):
        await is_told(Rebuild(taken, "go", token()), source)
    free = [
        await clients.enter(relay, Rebuild(token(), "go", token()), **at(source)) for _ in range(5)
    ]
    assert sum(bool(client.roster.name) for client in free) <= 5 * (allowed(since) >= 11)
    await clients.enter(relay, Join(taken))
    await exchange(host, guest)


async def test_with_no_room_to_spend_create_tells_nothing_of_a_name(clients, start, store):
    (relay,) = await start(1, store, "--max-rooms-per-minute", 1)
    host, _ = await clients.pair(relay, relay)
    for name in (host.create.name, token()):
        assert await clients.refusal(relay, Create(name, "go", token())) == Close.TOO_MANY_ROOMS


async def test_of_hellos_that_arrive_together_at_most_the_limit_passes(clients, start, store):
    (relay,) = await start(1, store, *TEN_A_MINUTE, *abusers.PATIENT)
    host, _ = await clients.pair(relay, relay)
    since, creates = time.monotonic(), [Create(token(), "go", token()) for _ in range(200)]
    answers = await abusers.hellos_at_once(clients, relay, [address(1)], creates)
    assert 10 <= answers["in"] <= allowed(since)

    since, guesses = time.monotonic(), [Join(token()) for _ in range(200)]
    answers = await abusers.hellos_at_once(clients, relay, [STRANGER], guesses)
    assert 10 <= answers[Close.NO_SUCH_ROOM] <= allowed(since)

    async def joins():
        await asyncio.sleep(0.5)
        answer = await clients.refusal(relay, Join(host.create.name), **at(STRANGER))
        return isinstance(answer, Roster)

    await until(joins, "the next guess, with no debt to pay first")


async def test_a_school_behind_one_address_starts_at_the_same_moment(clients, start, store):
    relays = await start(2 if store else 1, store, *abusers.PATIENT)
    a, b = relays[0], relays[-1]
    names = [token() for _ in range(300)]
    creates = [Create(name, "chess", token()) for name in names]
    assert await abusers.hellos_at_once(clients, a, [STRANGER], creates) == {"in": 300}
    joins = [Join(name) for name in names] + [Join("a typo")] * 30
    answers = await abusers.hellos_at_once(clients, b, [STRANGER], joins[::-1])
    assert answers == {"in": 300, Close.NO_SUCH_ROOM: 30}


@pytest.mark.slow
async def test_the_lease_never_waits_behind_hellos(clients, redis, start, stack):
    # To Redis over this line, these hellos take twice as long as a lease lasts.
    network = await stack.enter_async_context(Proxy(redis.port, bytes_per_second=30_000))
    (a,), (b,) = await start(1, network, *abusers.PATIENT), await start(1, redis)
    host, guest = await clients.pair(a, b)
    sources, intents = [address(n) for n in range(7)], [Resume(token()) for _ in range(700)]
    assert await abusers.hellos_at_once(clients, a, sources, intents) == {Close.ROOM_MISSING: 700}
    await exchange(host, guest)
    assert host.resyncs == guest.resyncs == await a.metric("parlor_relay_redis_losses_total") == 0


async def find_stranger(clients, relay, source, game):
    """As the page does: it queues again if a partner says nothing for five seconds."""
    for tries in range(1, 10):
        player = await clients.enter(relay, Match(game, token()), **at(source))
        await until(lambda p=player: len(p.roster.present) > 1 or p.resyncs or not p.is_open)
        if player.is_open and not player.resyncs:
            await player.send(b"hello?")
            for _ in range(50):
                if player.frames:
                    await player.send(b"hello!")
                    return player.roster.room, tries
                await asyncio.sleep(0.1)
        if player.is_open:
            await player.say(Leave())
    raise AssertionError("nobody answered")


async def test_two_players_meet_though_somebody_queues_and_never_answers(clients, redis, start):
    async def meet(relays):
        mute = asyncio.create_task(abusers.queue_and_never_answer(clients, relays, STRANGER, "go"))

        async def arrive(number):
            async def mute_waits():
                return sum([await relay.metric("parlor_relay_match_waiting") for relay in relays])

            await asyncio.sleep(2 * number)
            await until(mute_waits)
            return await find_stranger(clients, relays[number], address(1 + number), "go")

        try:
            (one, tries), (other, other_tries) = await asyncio.gather(arrive(0), arrive(1))
        finally:
            mute.cancel()
        assert one == other
        # Each loses five seconds to it, once.
        assert max(tries, other_tries) == 2

    await asyncio.gather(meet(await start(2, redis)), meet(await start(1, None) * 2))


@pytest.mark.slow
async def test_two_who_were_kept_apart_meet_in_the_end(clients, start, store):
    (relay,) = await start(1, store)
    for number in (1, 2):
        await clients.enter(relay, Match("go", token()), **at(address(number)))
    searches = (find_stranger(clients, relay, address(number), "go") for number in (1, 2))
    (one, tries), (other, other_tries) = await asyncio.gather(*searches)
    assert one == other
    assert {tries, other_tries} == {1, 2}


@pytest.mark.parametrize("server", ["redis-server", "valkey-server"])
async def test_a_name_that_a_room_gets_costs_no_guess(clients, start, stack, server):
    """The two give a script's reply and its roster in opposite orders."""
    redis = await stack.enter_async_context(running(Redis(server=server)))
    (relay,) = await start(1, redis, "--max-failed-joins-per-minute", 2)
    for number in range(5):
        await clients.enter(relay, Create(f"room {number}", "chess", token()))
    refusals = [await clients.refusal(relay, Create("room 0", "chess", token())) for _ in range(3)]
    assert refusals == [Close.NAME_TAKEN, Close.NAME_TAKEN, Close.TOO_MANY_FAILED_JOINS]
