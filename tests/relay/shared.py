"""Steps that the relay's tests have in common."""

from parlor_protocol.closes import Close
from parlor_protocol.from_client import Collect, Leave, Post, Rebuild, Reserve
from parlor_protocol.from_relay import Collected, Posted, Subscribed
from parlor_protocol.identity import member_id
from tests.support.processes import until
from tests.support.wire import token


async def redis_is(state, *relays):
    """`ready` cannot tell, since a relay stays ready through an outage."""

    async def reached():
        return {await relay.metric("parlor_relay_redis_up") for relay in relays} == {state == "up"}

    await until(reached, f"Redis to be {state}")


async def seats(clients, *relays, capacity=None):
    """The `rebuild` of a new shared room, and a reserved owner on each relay."""
    secrets = [token() for _ in relays]
    reserved = tuple(map(member_id, secrets))
    rebuild = Rebuild(token(), "go", token(), reserved, capacity, shared=True)
    owners = [
        await clients.enter(relay, rebuild, secret)
        for relay, secret in zip(relays, secrets, strict=True)
    ]
    await all_see(*owners)
    return rebuild, *owners


async def all_see(*members):
    for member in members:
        await member.sees(*members)


async def owners_are(viewer, *owners):
    await until(lambda: set(viewer.roster.owners) == {owner.id for owner in owners}, "the owners")


async def leave(member):
    await member.say(Leave())
    assert await member.closed() == Close.LEFT


async def post(member, letter, *notify, overflow=None):
    """Whether it was kept."""
    await member.say(Post(letter, 7, tuple(other.id for other in notify), overflow))
    await until(lambda: member.mail, "an answer to the post")
    answer = member.mail.pop(0)
    assert answer == Posted(7, answer.kept)
    return answer.kept


async def fill_mailbox(clients, relay, nonce):
    """Takes every free place for a made-up member, as anybody can who has had a seat."""
    rebuild = Rebuild(None, "go", nonce, shared=True)
    while True:
        made_up = await clients.enter(relay, rebuild)
        is_kept = await post(made_up, b"junk")
        await made_up.drop()
        if not is_kept:
            return


async def subscribe(member, subscription):
    """Whether it was accepted."""
    await member.say(subscription)
    await until(lambda: member.mail, "an answer to the subscription")
    return member.mail.pop(0) == Subscribed(accepted=True)


async def collect(clients, relay, *rooms, secret=None, overflows=None):
    """The letters, by member."""
    reader = await clients.hello(relay, Collect(rooms, overflows), secret)
    assert await reader.closed() == Close.LEFT
    *letters, end = reader.mail
    assert isinstance(end, Collected)
    return {letter.member: letter.letter for letter in letters}


async def push_key(clients, relay):
    reader = await clients.hello(relay, Collect(()))
    assert await reader.closed() == Close.LEFT
    return reader.mail[0].push_key


async def hosted_room(clients, a, b, game="linkage--clock"):
    """A host, its reserved guest, and the `rebuild` of a shared room that replaces theirs."""
    host, guest = await clients.pair(a, b, game=game)
    seen = len(guest.rosters)
    await host.say(Reserve((guest.id,)))
    await until(lambda: len(guest.rosters) > seen)
    successor = Rebuild(None, "go", token(), shared=True, replaces=host.roster.room)
    return host, guest, successor
