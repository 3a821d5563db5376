"""Keeps somebody who queues and never answers from spoiling the quick match.

A relay cannot tell such a client from a player by its address or its secret, but a player speaks as
soon as it has company. So once a player has been let down, its address gets a **trial** in place of
each match: a roster that no back end knows of. Only a first frame makes that real, and the mute
one takes nobody's partner. docs/limits.md follows two players through it.
"""

from collections import OrderedDict
from dataclasses import dataclass, replace

from parlor_protocol import from_relay
from parlor_protocol.closes import Close
from parlor_relay.backends.interface import APART_SECONDS, Backend, TrialMatch
from parlor_relay.rooms import RoomRecord, RoomRequest
from parlor_relay.router import Router
from parlor_relay.routes import Presence
from parlor_relay.transport.websocket import framed_message

_TRIAL_SECONDS = 6
"""A page gives up after five."""
_STAND_IN = "ff" * 16
"""The company of a host on trial."""


@dataclass(frozen=True, slots=True)
class _OnTrial:
    since: float
    if_passed: RoomRequest


class Matches:
    def __init__(self, backend: Backend, router: Router) -> None:
        self._backend, self._router = backend, router
        self._proposals: dict[Presence, RoomRecord] = {}
        self._on_trial: OrderedDict[Presence, _OnTrial] = OrderedDict()
        self._first_frames: dict[Presence, bytes] = {}
        self._kept_apart: OrderedDict[Presence, float] = OrderedDict()

    def begin_trial(
        self, presence: Presence, request: RoomRequest, trial: TrialMatch, now: float
    ) -> None:
        assert request.proposed
        hosts = trial.host == request.member.id
        present = (trial.host, _STAND_IN if hosts else request.member.id)
        roster = from_relay.Roster(trial.room, None, request.proposed.game, trial.host, present)
        if request.proposed.shared:
            roster = replace(roster, host=trial.room, owners=(trial.host,))
        presence.connection.notify("roster", framed_message(roster))
        presence.connection.has_spoken = False
        if_passed = replace(request, passed_trial=True, targets=() if hosts else (trial.room,))
        self._on_trial[presence] = _OnTrial(now, if_passed)

    def pass_trial(self, presence: Presence, frame: bytes) -> RoomRequest | None:
        """What to ask of the back end, if the sender was on trial. Its frame waits for that."""
        if not (trial := self._on_trial.pop(presence, None)):
            return None
        self._first_frames[presence] = frame
        return replace(trial.if_passed, may_create=True)

    def entered(
        self, presence: Presence, proposed: RoomRecord, kept_apart: bool, now: float
    ) -> None:
        self._proposals[presence] = proposed
        if kept_apart:
            self._kept_apart[presence] = now
        if frame := self._first_frames.pop(presence, None):
            self._router.forward(presence, frame)

    def dismiss(self, presence: Presence) -> None:
        for record in (self._on_trial, self._first_frames, self._kept_apart):
            record.pop(presence, None)
        proposed, connection = self._proposals.pop(presence, None), presence.connection
        # A host can close its room before the guest has had time to speak.
        was_willing = connection.has_spoken or not presence.member
        if proposed and presence.had_company and was_willing and not connection.was_spoken_to:
            self._backend.require_trials(proposed)

    def sweep(self, now: float) -> None:
        while self._on_trial and next(iter(self._on_trial.values())).since < now - _TRIAL_SECONDS:
            self._router.turn_away(self._on_trial.popitem(last=False)[0], Close.ROOM_CLOSED)
        # Two who were kept apart would otherwise both wait for ever.
        while self._kept_apart and next(iter(self._kept_apart.values())) < now - APART_SECONDS - 1:
            self._router.end_wait(self._kept_apart.popitem(last=False)[0])
