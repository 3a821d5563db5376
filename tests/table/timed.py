"""Tables with a clock, and reading their clocks."""

import pytest

from parlor_client.games.queries import Clock, Terms
from parlor_client.table.log.entries import Choose
from tests.table.world import play

MINUTE = Clock(60, 0)
either = pytest.mark.parametrize("who", ["host", "guest"])


def pair(world, who="host", clock=MINUTE):
    """The one whose clock has just started, and the other."""
    host, guest = world.create(terms=Terms(clock=clock)), world.join()
    world.run(3)
    host.act(Choose, 0, who == "host")
    play("12", host, guest)
    return (host, guest) if who == "host" else (guest, host)


def left(person, at=None):
    """In seconds, by the log."""
    return (at or person).state.clocks.left[person.seat] / 1000


def shown(person, at=None):
    return (at or person).table.timekeeper.remaining(person.seat, person.world.clock.now)[0]


def about(seconds, give=0.5):
    return pytest.approx(seconds, abs=give)
