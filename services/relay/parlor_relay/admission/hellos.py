"""Charges each hello to its address, and takes it to the router.

A room's name is all that it takes to join, so every hello that tries a name in vain costs a
guess, whatever its intent. Whether it was in vain, and whether it made a room, is known only when
the back end answers. Until then it holds a guess and a room, and hellos that find all of them held
wait for the answer: a class that joins together is neither refused nor a way around the limit.
"""

import functools
import time
from collections import OrderedDict
from dataclasses import replace

from parlor_protocol.closes import Close
from parlor_protocol.from_client import Hello, Intent
from parlor_protocol.identity import member_id
from parlor_relay import metrics
from parlor_relay.admission.matches import Matches
from parlor_relay.backends.interface import (
    CREATED,
    ENTERED,
    KEPT_APART,
    Backend,
    Outcome,
    TrialMatch,
)
from parlor_relay.connection import Connection
from parlor_relay.limits.quotas import Budget, Quota
from parlor_relay.rooms import MemberRecord, RoomRequest
from parlor_relay.router import Router
from parlor_relay.routes import Presence
from parlor_relay.settings import Settings

_MEMBERS_A_HELLO = 16
"""Everybody in a room is told of a newcomer, so this many of them count as another hello."""


class Hellos:
    def __init__(self, settings: Settings, backend: Backend, router: Router) -> None:
        self._most_members = settings.max_room_members
        # Parlor 1 called a game otherwise when it had a clock.
        games = settings.replaceable_games
        self._replaceable_games = *games, *(game + "--clock" for game in games)
        self._backend, self._router = backend, router
        self._waiting: dict[Quota, OrderedDict[Presence, RoomRequest]] = {}
        self._name_holders: set[Presence] = set()
        self._matches = Matches(backend, router)

    def greet(self, connection: Connection, hello: Hello, intent: Intent) -> Presence:
        """The hello waits in line until `advance`."""
        quota, relay = connection.quota, self._backend.relay_id
        member = MemberRecord(
            member_id(hello.secret), hello.load, hello.attempt, relay, connection.serial
        )
        presence = self._router.expect(connection, member)
        request = RoomRequest.of(intent, member, quota.address, self._most_members)
        if request.replaces:
            request = replace(request, replaceable_games=self._replaceable_games)
        self._waiting.setdefault(quota, OrderedDict())[presence] = request
        return presence

    def hear_first_frame(self, presence: Presence, frame: bytes) -> None:
        if request := self._matches.pass_trial(presence, frame):
            quota = presence.connection.quota
            self._waiting.setdefault(quota, OrderedDict())[presence] = request
            self.advance(quota)
        else:
            self._router.forward(presence, frame)

    def advance(self, quota: Quota) -> None:
        """Takes an address's hellos on, in order, as far as their limits are decided."""
        while line := self._waiting.get(quota):
            presence, request = next(iter(line.items()))
            now = time.monotonic()
            needs = [quota.guesses] * request.asks_for_name + [quota.rooms] * bool(request.proposed)
            if any(budget.held and not budget.has_spare(now) for budget in needs):
                return
            if request.intent == "match" and not quota.hellos.has(1, now):
                return  # Waiting slows a client that queues in a loop, and refuses no neighbour.
            self._leave_line(presence)
            presence.connection.guarded(self._ask, presence, request, now)

    def dismiss(self, presence: Presence, for_good: bool) -> None:
        quota, now = presence.connection.quota, time.monotonic()
        self._leave_line(presence)
        self._matches.dismiss(presence)
        if presence in self._name_holders:
            self._name_holders.remove(presence)
            if not presence.had_company:
                # Making a room and dropping it unused is a way to learn that a name is free.
                quota.guesses.spend(quota.guesses.has_spare(now), now)
        self._router.remove(presence, for_good, note=for_good and quota.notes.take(1, now))

    def sweep(self, now: float) -> None:
        self._matches.sweep(now)
        for quota in list(self._waiting):
            self.advance(quota)

    def _leave_line(self, presence: Presence) -> None:
        quota = presence.connection.quota
        if (line := self._waiting.get(quota)) and line.pop(presence, None) and not line:
            del self._waiting[quota]

    def _ask(self, presence: Presence, request: RoomRequest, now: float) -> None:
        quota = presence.connection.quota
        if request.asks_for_name and not quota.guesses.has_spare(now):
            if request.intent != "rebuild" or not request.proposed:
                return self._refuse(presence, request, "too_many_failed_joins")
            # A host may always return. If its room is still there, so is the name.
            request = replace(request, proposed=request.proposed.named(None))
        if not self._backend.available:
            return self._refuse(presence, request, "unavailable")
        if not quota.hellos.take(1, now):
            return self._refuse(presence, request, "too_fast")
        if request.proposed and not quota.rooms.has_spare(now):
            request = replace(request, may_create=False)
        if request.leaving and not quota.notes.take(1, now):
            request = replace(request, leaving=False)
        if request.replaces and not quota.notes.take(1, now):
            request = replace(request, may_note=False)
        answered = functools.partial(self._conclude, presence, request)
        self._router.enter(presence, request, answered)
        for budget in _held_for(request, quota):
            budget.held += 1
        return None

    def _conclude(
        self, presence: Presence, request: RoomRequest, outcome: Outcome | TrialMatch
    ) -> None:
        quota, now = presence.connection.quota, time.monotonic()
        in_vain = outcome in ("no_such_room", "room_full", "name_taken")
        if outcome in (CREATED, KEPT_APART, ENTERED) and request.proposed and request.proposed.name:
            routes = presence.routes
            in_vain = not routes or routes.room.name_digest != request.proposed.name_digest
            if not in_vain:
                self._name_holders.add(presence)
        for budget in _held_for(request, quota):
            made_room = outcome in (CREATED, KEPT_APART)
            budget.settle(in_vain if budget is quota.guesses else made_room, now)
        presence.connection.guarded(self._act_on, presence, request, outcome, now)
        self.advance(quota)

    def _act_on(
        self, presence: Presence, request: RoomRequest, outcome: Outcome | TrialMatch, now: float
    ) -> None:
        if isinstance(outcome, TrialMatch):
            metrics.JOINS.labels(request.intent, "trial").inc()
            if presence.connection.is_open:
                self._matches.begin_trial(presence, request, outcome, now)
        elif outcome in (CREATED, KEPT_APART, ENTERED):
            metrics.JOINS.labels(request.intent, ENTERED if outcome == ENTERED else CREATED).inc()
            if presence.routes:
                told = len(presence.routes.room.members)
                presence.connection.quota.hellos.spend(told // _MEMBERS_A_HELLO, now)
                if request.proposed and request.intent == "match":
                    self._matches.entered(presence, request.proposed, outcome == KEPT_APART, now)
        else:
            self._refuse(presence, request, outcome)

    def _refuse(self, presence: Presence, request: RoomRequest, outcome: Outcome) -> None:
        metrics.JOINS.labels(request.intent, outcome).inc()
        # One that was welcomed just as the back end was lost is restored with the others.
        if not presence.routes:
            self._router.turn_away(presence, Close[outcome.upper()])


def _held_for(request: RoomRequest, quota: Quota) -> list[Budget]:
    makes_room = bool(request.proposed) and request.may_create
    return [quota.guesses] * request.asks_for_name + [quota.rooms] * makes_room
