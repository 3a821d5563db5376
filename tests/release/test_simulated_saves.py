"""Saves from the midst of the earlier releases' own simulations open, and fit together."""

import json
import subprocess
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from parlor_client.platforms.sodium import Sodium
from parlor_client.storage.saves import Saves
from parlor_client.table.fair.secrets import Secrets
from parlor_client.table.log.entries import Move
from parlor_client.table.sync.notices import Fault
from tests.migrations.browsers import come_back, storage_with
from tests.support import release
from tests.table.party import party  # noqa: F401
from tests.table.world import World

pytestmark = pytest.mark.usefixtures("party")

OFFERS_TO_JOIN = Fault.OTHER_IMPORT, Fault.LEFT_BEHIND, Fault.SHUT_OUT
KINDS = {
    "first": (release.FIRST, "simulation.Simulation"),
    "classic": (release.LAST, "simulation.Simulation"),
    "crowds": (release.LAST, "crowds.Crowd"),
    "clocks": (release.LAST, "clocked.Clocked"),
}


def moments(kind, first, count):
    commit, simulation = KINDS[kind]
    script = Path(__file__).with_name("playing.py")
    libraries = Path(pytest.__file__).parents[1]
    command = release.python(commit), script, simulation, str(first), str(count), libraries
    done = subprocess.run(command, cwd=release.source(commit), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines() if line.startswith("{")]


def check_alone(member, saved, shown):
    saves = Saves(storage_with(saved))
    ticket = saves.ticket(member)
    state, old = saves.log(ticket).state, json.loads(saved[f"parlor.ticket.{member}"])
    if state.members != [*filter(None, shown["members"])]:  # An earlier host has gone for good.
        assert set(state.members) < set(shown["members"])
        assert old["closed"] or old["host"] == member
        return
    if state.over == shown["over"]:
        view = Secrets(ticket.seeds, Random(0), Sodium()).view(state, state.seat_of(member))
        if state.part_of(member) is not None:
            assert list(view.moves) == shown["moves"]
        assert not state.timed or list(state.clocks.left) == shown["left"]
    else:  # The next game has begun, since today's rules would score this one differently.
        assert shown["over"]
        assert not state.moves
    for who, wins in zip(shown["members"], shown["wins"], strict=True):
        if who and (state.counts or not state.over):
            assert state.score(who).wins == wins


def check_together(browsers):
    """Returns whether they fitted with no question to anybody."""
    world = World()
    people = [come_back(world, each["saved"], each["member"]) for each in browsers]
    world.run(15)
    disputes = {person: person.table.dispute for person in people if person.table.dispute}
    offered = {who.member: who for who, (_, fault) in disputes.items() if fault in OFFERS_TO_JOIN}
    # The others may be told of such a page's other record, until it has joined them.
    assert all(who.member in offered or about in offered for who, (about, _) in disputes.items())
    for person in offered.values():
        person.session.start_over()
        world.run(15)
    seated = [person for person in people if person.seat is not None]
    assert [person.table.dispute for person in seated] == [None] * len(seated)
    for _ in range(6):
        for person in seated:
            if person.seat in person.state.movers:
                person.act(Move, world.random.choice(person.view.position.moves()))
        world.run(1)
        assert not any(person.state.progress.cheated for person in seated)
    world.run(2)
    assert len({person.state.mark for person in seated}) == 1
    return not disputes


def check(kind, first, count):
    tally = Counter()
    for moment in moments(kind, first, count):
        print(moment["at"])
        browsers = [each for each in moment["browsers"] if each["shown"]]
        rooms = set()
        for each in browsers:
            check_alone(**each)
            rooms.add(Saves(storage_with(each["saved"])).ticket(each["member"]).room.id)
        if len(browsers) > 1 and len(rooms) == 1:
            tally[check_together(browsers)] += 1
    assert tally[True] > 4 * tally[False]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.slow
def test_a_few_tables(kind):
    check(kind, first=0, count=2)


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_many_tables(kind):
    check(kind, first=2, count=30)
