"""Rooms whose seats speak to everyone."""

from parlor_protocol.closes import Close
from parlor_protocol.from_client import Create, Join, Leave, Rebuild
from tests.relay.shared import redis_is
from tests.support import release
from tests.support.processes import until
from tests.support.redis_variants import command
from tests.support.servers import running
from tests.support.wire import token


async def test_the_floor_outlasts_an_emptied_redis_and_comes_with_a_rebuild(clients, redis, start):
    a, b = await start(2, redis)
    host, one, other = await clients.table(a, b, b)
    await command(redis, "FLUSHALL")
    await until(lambda: host.resyncs and other.resyncs)
    await redis_is("up", a, b)
    await one.sees(host, one, other)
    await one.send(b"restored")
    await until(lambda: (one.id, b"restored") in other.frames)

    rebuild = Rebuild(token(), "chess", token(), (one.id,), open_floor=True)
    await clients.enter(a, rebuild)
    seat = await clients.enter(b, Join(rebuild.name), one.secret, load=2)
    spectator = await clients.enter(a, Join(rebuild.name))
    await until(lambda: len(seat.roster.present) == 3)
    await seat.send(b"rebuilt")
    assert await spectator.receive() == (seat.id, b"rebuilt")


async def test_a_relay_of_the_first_release_delivers_it_and_keeps_it(clients, redis, start, stack):
    old = running(release.Service("relay", "--redis-url", redis.url, commit=release.FIRST))
    old, (new,) = await stack.enter_async_context(old), await start(1, redis)
    host, on_new, on_old = await clients.table(new, new, old)
    late = await clients.enter(old, Join(host.create.name))
    await on_new.sees(host, on_new, on_old, late)
    await on_new.send(b"all")
    assert [await one.receive() for one in (host, on_old, late)] == [(on_new.id, b"all")] * 3
    await on_old.send(b"only the host")
    assert await host.receive() == (on_old.id, b"only the host")


async def test_six_behind_one_address_play_and_find_a_new_host_at_the_defaults(clients, start):
    (relay,) = await start(1, None)
    host, *guests = seats = await clients.table(*[relay] * 6)
    for _ in range(4):  # Four busy seconds, with no pause between them.
        for guest in guests:
            await guest.send_at_once(
                *[bytes.fromhex(host.id) + bytes(200)] * 40, *[bytes(216)] * 10
            )
        await host.send_at_once(*[bytes(216)] * 60)
    await until(lambda: [len(seat.frames) for seat in seats] == [1000] + [400] * 5)
    await host.say(Leave())
    await host.closed()
    name = host.create.name
    for _ in guests * 2:
        assert await clients.refusal(relay, Join(name)) == Close.NO_SUCH_ROOM
    await clients.enter(relay, Create(name, "chess", token()))
    for _ in guests[1:]:
        assert await clients.refusal(relay, Create(name, "chess", token())) == Close.NAME_TAKEN
        await clients.enter(relay, Join(name))
