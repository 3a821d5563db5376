"""Whole tables of real sessions, with everything going wrong that a seed can think of.

`events` has what happens, and `promise` what must hold meanwhile. At the end the faults stop. Then
all pages must reach one log, fall silent, and be able to play on.
"""

from contextlib import suppress
from dataclasses import replace
from itertools import combinations, starmap
from typing import NamedTuple
from unittest.mock import patch

from parlor_client.games import GAMES
from parlor_client.play.hand_over import withdraw_seat
from parlor_client.table.log.entries import CardMove, Choose, Move, Next, Seal
from parlor_client.table.sync.notices import Fault
from tests.table.card_games import CARD_GAMES
from tests.table.card_promise import CardPromise
from tests.table.events import AT_ANY_PAGE, BY_A_SEAT, ROOM, WITH_THE_KIT, Events
from tests.table.kit_games import KIT_GAMES
from tests.table.party import PARTY, RACE
from tests.table.promise import SPLIT, Promise, require
from tests.table.world import World

STEPS = 30
_PLAY = Move, CardMove, Seal, Choose, Next
_KIT = {game.slug: game for game in KIT_GAMES}
_GAMES = PARTY | CARD_GAMES | _KIT | {"solo": replace(RACE, slug="solo", sides=("Ant",))}


class Family(NamedTuple):
    """Games with something for every number of seats, and what their players can do."""

    slugs: tuple[str, ...]
    by_a_seat: dict[str, float] = BY_A_SEAT
    promise: type[Promise] = Promise
    seats: tuple[int, ...] = 1, 20, 12, 4, 1, 1
    """How often a table begins with one seat, with two, and so on."""


FAMILIES = {
    "boards": Family(("four-in-a-row", *PARTY)),
    "cards": Family((*CARD_GAMES, "solo"), promise=CardPromise),
    "kit": Family((*_KIT, "race", "solo"), BY_A_SEAT | WITH_THE_KIT, seats=(0, 3, 0, 2, 0, 0)),
}


class Simulation:
    def __init__(self, seed, trace=lambda line: None, games="boards"):
        slugs, self._by_a_seat, promise, self._seats = FAMILIES[games]
        self.world = World(seed)
        self.random, self.trace = self.world.random, trace
        self.promise = promise(self.world.clock, trace)
        self.events = Events(self.world, self.promise, slugs, has_clock=self.random.random() < 0.2)
        self.people, self.tally = self.promise.people, self.promise.tally

    def run(self):
        """Returns how often each thing happened, or raises a `BrokenPromiseError`."""
        with patch.dict(GAMES, _GAMES), patch("parlor_client.bots.think", _any_move):
            self.world.on_change = self.promise.check
            self._set_table()
            self._spoil_network()
            self._live()
            self._settle()
        return self.tally

    def _set_table(self):
        seats = self.random.choices(range(1, 7), self._seats)[0]
        self.tally[f"{seats} seats"] += 1
        slug, terms = self.events.any_setup(seats)
        self.trace(f"{slug} {terms}")
        self.people.append(self.world.create(slug, ROOM, terms=terms))
        for _ in range(seats - 1 - (self.random.random() < 0.2)):
            self.people.append(self.world.join(ROOM))

    def _spoil_network(self):
        random, relay = self.random, self.world.relay
        loss, repeats = random.choice([0, 0, 0.05, 0.15, 0.4]), random.choice([0, 0.1, 0.4])
        longest, roster_lag = random.choice([0.05, 1, 8]), random.choice([0, 0.2, 2])
        if self.events.has_clock:
            # Pages that hear nothing for long, with no word from a relay, disagree about the clock.
            loss, longest = min(loss, 0.05), min(longest, 1)

        def delays(_):
            copies = 0 if random.random() < loss else 1 + (random.random() < repeats)
            return [longest * random.random() ** 6 for _ in range(copies)]

        self.trace(f"{loss=} {longest=} {roster_lag=}")
        relay.delays, relay.roster_delay = delays, lambda: roster_lag * random.random() ** 4

    def _live(self):
        """Each seed leaves out half of the events, so that the others meet more often."""
        random, events = self.random, self.events
        possible = self._by_a_seat | AT_ANY_PAGE
        weights = {name: n for name, n in possible.items() if random.random() < 0.5}
        weights["play"] = sum(weights.values()) or 1
        for name in random.choices(list(weights), list(weights.values()), k=STEPS):
            pages = events.players if name in self._by_a_seat else events.awake
            if pages:
                person = random.choice(pages)
                self.trace(f"{self.world.clock.now:8.3f} {person.member[:4]} {name.upper()}")
                self.tally[name] += 1
                getattr(events, name)(person)
            self.world.run(random.choice([0, 0.01, 0.03, 0.1, 0.5, 1.5]) if pages else 5)

    def _settle(self):
        self.trace(f"{self.world.clock.now:8.3f} the faults end")
        self.world.mend()
        self.world.relay.roster_delay = lambda: 0
        for person in list(self.people):
            person.tab.thaw()
            self.events.come_back(person)
        self.world.run(21)  # The longest outage.
        for person in self.events.players:
            if person.table.may_have_moved and not person.session.online:
                withdraw_seat(person.session)  # Until then it does not open the room again.
        has_agreed = self._wait_for(self._agrees)
        if not has_agreed and self._rejoin():
            has_agreed = self._wait_for(self._agrees)
        for person in self.events.awake:
            log, dispute = person.table.log, person.table.dispute
            self.trace(f"{person.member[:4]} {person.seat} {log and log.head} {dispute}")
        for older in self.events.older_tabs:
            require(older.ended, "an older tab plays on")
        logs = [person.table.log for person in self.events.players]
        if not has_agreed and any(starmap(self.promise.has_two_devices, combinations(logs, 2))):
            self.tally[SPLIT] += 1
            for log in logs:
                self.promise.check_results(log)
            return
        require(has_agreed, f"the pages do not agree: {self._disputes}")
        while put_out := self._put_out:
            for person in put_out:
                self.tally["put out"] += 1
                self.people.remove(person)
                person.session.leave()
            self.world.run(3.1)
            require(self._wait_for(self._agrees), f"those who stay differ: {self._disputes}")
        if not self.events.players:
            return
        self.promise.check_results(self.events.players[0].table.log)
        require(self._wait_for(self._knows_who_is_in), "somebody who is in still seems to knock")
        if not self.events.has_clock:
            require(self._wait_for(self._is_silent), "a settled table is not silent")
        require(self._wait_for(self._plays_on), "there is no way on")

    def _rejoin(self):
        """A page with no log that has missed two games can check nothing, so its player decides."""
        starts = [person.table.log.base.after.length for person in self.events.players]
        lost = [
            person
            for person in self.events.awake
            if not person.table.log
            and (floor := person.session.ticket.traces.floor)
            and floor.length < min(starts, default=0)
        ]
        for person in lost:
            self.tally["rejoined"] += 1
            person.session.start_over()
        return bool(lost)

    def _wait_for(self, condition):
        for _ in range(12):
            if condition():
                return True
            self.world.run(3.1)
        return False

    @property
    def _disputes(self):
        disputes = (person.table.dispute for person in self.events.awake)
        return sorted({dispute.fault.name for dispute in disputes if dispute})

    def _agrees(self):
        """One who has been put out is told so, and one who knocks is told to wait."""
        put_out, heads = self._put_out, set()
        # An outsider who takes one of those for a player is told only once that one has left.
        members = {person.member for person in put_out}
        pages = [
            person
            for person in self.events.awake
            if person not in put_out
            and not (members.intersection(person.table.others) and self._is_outside(person))
        ]
        has_players = any(person.seat is not None for person in pages)
        for table in (person.table for person in pages if has_players):
            if table.dispute or not (table.log or table.door_answer):
                return False
            heads.add(table.log and table.log.head)
        return not has_players or len(heads - {None}) == 1

    def _knows_who_is_in(self):
        inside = {person.member for person in self.events.awake if person.table.log}
        return not any(inside & {*seat.table.reception.knocks} for seat in self.events.players)

    @property
    def _put_out(self):
        disputes = ((person, person.table.dispute) for person in self.events.awake)
        return [
            who for who, dispute in disputes if dispute and self._is_put_out(who, dispute.member)
        ]

    def _is_outside(self, person):
        peers = list(person.table.exchange.peers)
        return person.seat is None or any(self._is_put_out(person, by) for by in peers)

    def _is_put_out(self, person, by):
        fault = person.table.exchange.peers[by].fault
        logs = (each.state for each in self.events.awake if each.member == by and each.state)
        is_told = fault in (Fault.SHUT_OUT, Fault.LEFT_BEHIND)
        return is_told and all(person.member not in state.members for state in logs)

    def _is_silent(self):
        """But for a word to the spectators every half minute, and the pings of each socket."""
        for person in self.events.awake:
            if (person.seat is None and person.table.intake.wants_seat) or person.table.door_answer:
                # They have waited for long enough.
                person.tab.kill()
        relay, clock = self.world.relay, self.world.clock
        sent, heard, calls = len(relay.sent), relay.requests, clock.calls
        self.world.run(20)
        is_watched = len(self.events.awake) > len(self.events.players)
        if len(relay.sent) > sent + is_watched or relay.requests > heard:
            return False
        return clock.calls - calls < 20 * len(self.people) + 20

    def _plays_on(self):
        """Somebody fills the table, as the screen offers, and whoever is awaited moves."""
        made = sum(self.tally[kind.__name__] for kind in _PLAY)
        if not (players := self.events.players):
            return True
        first, here = players[0], {person.member for person in players}
        for person in players:
            with suppress(ValueError):
                if person.table.may_have_moved:
                    withdraw_seat(person.session)
                person.session.remove(*(who for who in person.table.others if who not in here))
        if first.seat is not None:
            self.events.seat_computer(first)
        self.events.play()
        self.world.run(0.1)
        if sum(self.tally[kind.__name__] for kind in _PLAY) == made:
            return False
        require(self._wait_for(self._agrees), "the pages do not agree on the next move")
        return True


def _any_move(position, _level, *, rng, past):
    yield
    return rng.choice(position.moves())
