"""What is particular to Redis Cluster. The contract runs on one too."""

import asyncio
import itertools
import json
import signal
import subprocess
import sys
from contextlib import asynccontextmanager

import pytest
from redis.asyncio import Connection

from parlor_protocol.closes import Close
from parlor_protocol.from_client import Create, Join, Leave, Match
from tests.relay.shared import redis_is
from tests.support import cluster_faults as faults
from tests.support.processes import until
from tests.support.redis_cluster import redis_cluster
from tests.support.servers import Service
from tests.support.wire import exchange, token

SENT = "parlor_relay_shard_messages_total"


@pytest.fixture
async def cluster(stack):
    return await stack.enter_async_context(redis_cluster())


async def know_each_other(relays):
    """A relay learns of the others when it renews its lease."""
    renewals = "parlor_relay_redis_round_trip_seconds_count"
    for relay, before in [(relay, await relay.metric(renewals)) for relay in relays]:

        async def renewed(relay=relay, before=before):
            return await relay.metric(renewals) > before + 1

        await until(renewed)


async def shards_up(count, *relays):
    async def reached():
        return {await relay.metric("parlor_relay_shard_up") for relay in relays} == {count}

    await until(reached, f"{count} shards")


async def ring(clients, relays):
    """A room between each relay and the next, so that every shard carries frames."""
    await know_each_other(relays)
    return [await clients.pair(*ends) for ends in itertools.pairwise([*relays, relays[0]])]


@asynccontextmanager
async def counting(pairs, may_lose=0):
    """Each guest counts to its host all the while. Nothing may come twice or out of order."""

    async def count(host, guest):
        for number in itertools.count():
            await guest.send(b"%d" % number)
            # Only what is under way may be lost. On a busy machine that too should be one frame.
            for _ in range(20):
                await asyncio.sleep(0.03)
                if (guest.id, b"%d" % number) in host.frames:
                    break

    counters = [asyncio.create_task(count(*pair)) for pair in pairs]
    yield
    for counter in counters:
        counter.cancel()
    for host, guest in pairs:

        async def passes(host=host, guest=guest):
            await guest.send(b"end")
            return (guest.id, b"end") in host.frames

        await until(passes, "frames to pass")
        assert {sender for sender, _ in host.frames} == {guest.id}
        heard = [int(payload) for _, payload in host.frames if payload != b"end"]
        assert heard == sorted(set(heard))
        assert heard[-1] + 1 - len(heard) <= may_lose
        await exchange(host, guest)


async def test_six_relays_spread_their_frames_evenly_over_three_shards(clients, cluster, start):
    async def all_are_counted():
        """A relay counts a frame when it reads Redis's reply, which it does in no hurry."""
        sent = [[await relay.metric(SENT, shard=shard) for relay in relays] for shard in "012"]
        return [*map(sum, sent)] == [4, 4, 4]

    relays = await start(6, cluster)
    pairs = await ring(clients, relays)
    for node in cluster.nodes:
        await node.ask("CONFIG", "RESETSTAT")
    for pair in pairs:
        await exchange(*pair)
    for node in cluster.nodes:
        assert "cmdstat_spublish:calls=4," in await node.ask("INFO", "commandstats")
    await until(all_are_counted, "four frames on each shard")
    assert await relays[0].metric("parlor_relay_shard_holds_rooms") == 1


@pytest.mark.slow
async def test_of_four_shards_that_of_the_rooms_carries_no_frames(clients, start, stack):
    cluster = await stack.enter_async_context(redis_cluster(shards=4))
    pairs = await ring(clients, await start(3, cluster))
    for node in cluster.nodes:
        await node.ask("CONFIG", "RESETSTAT")
    for pair in pairs:
        await exchange(*pair)
    for node in await cluster.other_primaries():
        assert "cmdstat_spublish:calls=2," in await node.ask("INFO", "commandstats")


async def test_version_1_is_written_under_one_tag_and_can_be_listed(clients, cluster, start):
    (relay,) = await start(1, cluster)
    await clients.enter(relay, Create("Blue Fox", "chess", token()))
    await clients.enter(relay, Match("go", token()))
    holder = await cluster.rooms_primary()
    kinds = {key.removeprefix("parlor:v1:{parlor}:") for key in await holder.ask("KEYS", "*")}
    expected = {"room", "name", "member", "queue", "relays", "epoch"}
    assert {kind.partition(":")[0] for kind in kinds} == expected
    (relay_id,) = await holder.ask("ZRANGE", "parlor:v1:{parlor}:relays", 0, -1)
    await shards_up(3, relay)
    channels = {one for node in cluster.nodes for one in await node.ask("PUBSUB", "SHARDCHANNELS")}
    lanes = {f"parlor:v1:lane:{relay_id[:12]}:{number}" for number in range(64)}
    assert channels == {f"parlor:v1:{{parlor}}:inbox:{relay_id}", *lanes}

    url = cluster.url_of((await cluster.other_primaries())[0])
    listing = [sys.executable, "-m", "parlor", "rooms", "--json", "--redis-url", url]
    listed = subprocess.run(listing, capture_output=True, text=True, check=True)
    assert [json.loads(line)["name"] for line in listed.stdout.splitlines()] == ["Blue Fox", None]
    assert not listed.stderr


async def test_a_relay_of_version_1_is_understood_once_and_in_order(clients, cluster, start):
    (relay,) = await start(1, cluster)
    host, guest = await clients.pair(relay, relay)
    holder = await cluster.rooms_primary()
    await holder.ask("ZADD", "parlor:v1:{parlor}:relays", 2**50, "ab" * 8)
    await know_each_other([relay])
    lane = (await holder.ask("PUBSUB", "SHARDCHANNELS", "parlor:v1:lane:*"))[0]
    for number in (1, 3, 3, 2, 4):
        header = "ab" * 6 + f"{number:016x}" + "00" * 8
        frame = f"{host.roster.room}{host.id}00000011{guest.id}{number:02x}"
        await holder.ask("SPUBLISH", lane, bytes.fromhex(header + "42" + "00" * 8 + frame))
    await until(lambda: (guest.id, b"\4") in host.frames)
    assert [payload for _, payload in host.frames] == [b"\1", b"\3", b"\4"]


@pytest.mark.slow
async def test_no_room_notices_a_shard_that_only_carries_frames(clients, start, stack):
    cluster = redis_cluster("--cluster-require-full-coverage", "no")
    cluster = await stack.enter_async_context(cluster)
    relays = await start(3, cluster)
    pairs = await ring(clients, relays)
    one, other = await cluster.other_primaries()
    async with counting(pairs):
        await faults.shard_removed(cluster, await faults.shard_added(cluster))
    # What a shard has confirmed, and not yet handed over, goes with it.
    async with counting(pairs, may_lose=1):
        other.send(signal.SIGSTOP)
        await shards_up(2, *relays)
        other.send(signal.SIGCONT)
        await shards_up(3, *relays)
        one.kill()
        await shards_up(2, *relays)
        await exchange(*await clients.pair(*relays[:2]))
    assert not any(member.resyncs for pair in pairs for member in pair)


async def test_frames_pass_while_the_rooms_shard_is_away(clients, cluster, start):
    relays = await start(3, cluster)
    pairs = await ring(clients, relays)
    async with counting(pairs, may_lose=1):
        holder = await cluster.rooms_primary()
        holder.kill()
        await redis_is("down", *relays)
        assert await clients.refusal(relays[0], Join(pairs[0][0].create.name)) == Close.UNAVAILABLE
    await cluster.restart_empty(holder)
    await redis_is("up", *relays)
    for host, guest in pairs:
        await host.sees(host, guest, await clients.enter(relays[0], Join(host.create.name)))


@pytest.mark.slow
async def test_nobody_seems_gone_after_the_cluster_was_down_past_a_lease(clients, cluster, start):
    relays = await start(2, cluster)
    pairs = await ring(clients, relays)
    async with counting(pairs, may_lose=1):
        await faults.shard_emptied(cluster, (await cluster.other_primaries())[0], seconds=5)
        await until(lambda: all(member.resyncs for pair in pairs for member in pair))
        await redis_is("up", *relays)
    assert all(len(roster.present) == 2 for _, guest in pairs for roster in guest.rosters)


async def test_a_relay_that_is_cut_off_from_a_shard_is_reached_by_another(
    clients, cluster, start, stack
):
    for node in cluster.nodes:
        await node.ask("ACL", "SETUSER", "cut", "on", ">off", "~*", "&*", "+@all")
    url = cluster.url.replace("//", "//cut:off@")
    cut_off = stack.enter_context(Service("relay", "--redis-url", url))
    (other,) = await start(1, cluster)
    await cut_off.ready()
    await know_each_other([cut_off, other])
    host, guest = await clients.pair(cut_off, other)
    for node in await cluster.other_primaries():
        # As in a partition, the node believes that somebody still listens.
        ghost = Connection(host="127.0.0.1", port=node.port, protocol=2)
        stack.push_async_callback(ghost.disconnect)
        for lane in await node.ask("PUBSUB", "SHARDCHANNELS"):
            await ghost.send_command("SSUBSCRIBE", lane)
        await node.ask("ACL", "DELUSER", "cut")
    await shards_up(1, cut_off)

    async def passes():
        await guest.send(b"?")
        return host.frames

    await until(passes, "a frame to come by the last shard")
    await host.say(Leave())
    assert await guest.closed() == Close.ROOM_CLOSED
