"""An honest page stays inside a relay's default limits, whatever the others do."""

from collections import defaultdict
from math import inf

import pytest

from parlor_client.table.log.entries import Move, Rename
from parlor_client.table.wire.messages import NOTHING, Excerpt, Status, encode
from parlor_http.token_bucket import TokenBucket
from parlor_protocol import from_client
from parlor_protocol.frames import EVERYONE
from parlor_relay.client_socket import _RESERVE_COST
from parlor_relay.limits.quotas import BURST_SECONDS
from parlor_relay.settings import Settings
from tests.table.endless import pair_after
from tests.table.modified import branch, hijack
from tests.table.results import in_step
from tests.table.world import Person

RATE = Settings.max_messages_per_second
BURST = RATE * BURST_SECONDS


class Meter:
    """Charges each member as a relay would, but gives no host its discount."""

    def __init__(self, world):
        self._clock, self._hear = world.clock, world.relay.hear
        self._allowances = defaultdict(lambda: TokenBucket(RATE, BURST, world.clock.now))
        self._least = defaultdict(lambda: inf)
        world.relay.hear = self._charge

    def most_used(self, *people):
        """The largest share of a burst that any of them has used. Past 1 it would be closed."""
        return 1 - min(self._least[person.member] for person in people) / BURST

    def _charge(self, wire, frame):
        cost = 1 + len(frame) / 1024
        if isinstance(frame, str) and isinstance(from_client.decode(frame), from_client.Reserve):
            cost += _RESERVE_COST
        left = self._allowances[wire.member].spend(cost, self._clock.now)
        self._least[wire.member] = min(self._least[wire.member], left)
        self._hear(wire, frame)


def flood(world, person, target, payload, seconds, a_second=60):
    hijack(person)
    channel, link = person.table.exchange.channel, person.session.link
    for number in range(seconds * a_second):
        world.clock.later(
            number / a_second,
            lambda: link.send(target.member, channel.to_one(target.member, payload())),
        )


@pytest.mark.slow
def test_six_who_roll_every_second_before_58_spectators(world):
    meter, players = Meter(world), world.company("liars-dice", 6)
    crowd = [Person(world, players[0].invite, name="Fan") for _ in range(58)]
    for _ in range(5):
        for move in ("9x6", "liar"):
            world.run(0.1)
            while not (mover := next((p for p in players if p.seat in p.state.movers), None)):
                world.run(0.1)
            mover.act(Move, move)
    world.run(10)
    assert in_step(*players, *crowd)
    assert meter.most_used(*players, *crowd) < 0.5


@pytest.mark.usefixtures("endless")
@pytest.mark.parametrize("flooder_is", ["a seat", "a spectator", "a visitor"])
@pytest.mark.parametrize("asks_for", ["a seat", "the log"])
def test_a_flood_of_requests_neither_closes_a_page_nor_delays_its_moves(
    world, flooder_is, asks_for
):
    host, guest = pair_after(world, 300)
    flooder = (
        guest
        if flooder_is == "a seat"
        else world.join("den" if flooder_is == "a visitor" else host.invite)
    )
    world.run(3)
    meter, proof = Meter(world), flooder.table.door.proof_for(host.member, flooder.state)
    status = Status(NOTHING, name="Eve", proof=proof, knock=True)
    request = encode(status if asks_for == "a seat" else status._replace(fetch=NOTHING))
    flood(world, flooder, host, lambda: request, seconds=10)
    world.run(8)
    sent = len(world.relay.sent)
    host.session.act(Move(0, "b"))
    world.run(0.5)
    assert any(each.receiver == EVERYONE for each in world.relay.sent[sent:])
    world.run(3)
    assert meter.most_used(host) < 0.5


@pytest.mark.not_quick
def test_a_seat_that_floods_entries_gets_nobody_else_closed(world):
    host, cheat = world.pair("12")
    spectator, meter, logs = world.join(host.invite), Meter(world), [cheat.table.log]

    def another_name():
        logs.append(branch(cheat, logs[-1], Rename(1, "Eve")))
        return encode(
            Status(logs[-1].head, asks=True, excerpt=Excerpt(logs[-2].head, logs[-1].entries[-1:]))
        )

    flood(world, cheat, host, another_name, seconds=6, a_second=90)
    world.run(10)
    assert host.state.mark == logs[-1].head
    assert meter.most_used(host, spectator) < 0.5


@pytest.mark.usefixtures("endless")
@pytest.mark.not_quick
def test_two_who_move_as_fast_as_they_can_are_slowed_and_not_closed(world):
    people = pair_after(world, 0)
    meter = Meter(world)
    for _ in range(1000):
        for person in people:
            if person.state.to_move == person.seat:
                person.session.act(Move(person.seat, "a"))
        world.run(0.01)
    assert len(people[0].moves) > 200
    assert meter.most_used(*people) < 0.5
