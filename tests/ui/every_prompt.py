"""Every prompt of the table, with long names, in the language that is spoken."""

from dataclasses import replace

from parlor_client.games.queries import Clock
from parlor_client.table.log.entries import Ask, OfferDraw, Setup, Swap
from parlor_client.table.log.state import Vote
from parlor_client.table.sync.mail import Delivery
from parlor_client.table.sync.notices import Dispute, Fault
from parlor_client.ui import banner
from parlor_client.ui.offers import Do
from parlor_protocol.closes import Close
from tests.table.world import World
from tests.ui.visitors import Visitor


def _table(game, seats, clock, moves):
    world, names = World(), ["Alexandra", "Maximilian", "Konstantin"][:seats]
    people = [Visitor(world, player=names[0], game=game, seats=seats, clock=clock)]
    people[0].do(Do.CREATE)
    people += (Visitor(world, "den", player=name) for name in names[1:])
    world.run(3)
    if people[0].screen.choice:
        people[0].do(Do.CHOOSE, "0")
    for number in range(moves):
        mover = people[number % seats]
        mover.do(Do.MOVE, mover.screen.board.scene.position.moves()[-1])
    return people[0].app._playing.watcher.situation()


def _situations(now):
    """It is the second player's turn, and the first is looking."""
    state, other = now.state, now.others[0]
    late = now._replace(trouble_seconds=99, idle_seconds=99)
    away = late._replace(present=frozenset())
    wish = Setup("liars-dice", state.terms._replace(options=(("dice", "5"),), clock=Clock(600, 10)))
    changes = [
        *({"request": ask(seat)} for ask in (Ask, OfferDraw) for seat in (0, 1)),
        *({"request": Swap(seat, 0, 1)} for seat in (0, 1)),
        *({"wish": wish, "in_favour": seats} for seats in ((0,), (1,))),
        *({"votes": frozenset([Vote(seat, len(state.seats) - 1, True)])} for seat in (0, 1)),
        {"seats": (state.seats[0], None, *state.seats[2:])},
        {"other_entries": 10**6},
        {"progress": replace(state.progress, spent=10**6)},
    ]
    if state.clocks:
        clocks = replace(state.clocks, started_at=None).after_timeout(1)
        changes.append({"other_entries": 10**6, "clocks": clocks})
    yield from (now._replace(state=replace(state, **each)) for each in changes)
    yield from (away._replace(state=replace(state, **each)) for each in changes)
    yield from (now._replace(dispute=Dispute(other, fault)) for fault in Fault)
    yield from (late._replace(online=False, close_code=code) for code in (None, *Close))
    yield from (now._replace(ended=True, close_code=code) for code in Close)
    yield from (each._replace(strangers=flag) for each in (late, away) for flag in (False, True))
    for flag in ("has_moved", "may_have_moved", "is_removed", "link_is_spent"):
        yield late._replace(**{flag: True})
    yield away._replace(delivery=Delivery.TOO_LONG)
    yield now._replace(saving=False)
    yield now._replace(seat=None, other_seat=other)
    yield now._replace(unconfirmed_move="1")
    yield now._replace(knocks={"v": "Wilhelmina"}, shown_knock="v")


def every_banner():
    tables = [
        _table(game, seats, clock, seats + 1)
        for game, seats in (("four-in-a-row", 2), ("dots-and-boxes", 3))
        for clock in (None, Clock(180, 5))
    ]
    found = (banner.banner(now) for table in tables for now in _situations(table))
    shown = ((each.text, tuple(o.label for o in each.offers), each.calm) for each in found if each)
    return list(dict.fromkeys(shown))
