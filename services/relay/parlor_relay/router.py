"""Knows where the members of this relay's rooms are, and forwards with no look-up elsewhere."""

import time
from collections import OrderedDict
from collections.abc import Callable, Iterator
from functools import partial

from parlor_protocol import frames, from_relay
from parlor_protocol.closes import Close
from parlor_protocol.identity import ID_BYTES
from parlor_relay import metrics
from parlor_relay.backends.interface import (
    CREATED,
    ENTERED,
    KEPT_APART,
    Backend,
    Outcome,
    TrialMatch,
)
from parlor_relay.connection import Connection
from parlor_relay.limits.spectators import LEAST_RATE, SpectatorLimit
from parlor_relay.metrics import TRAFFIC
from parlor_relay.rooms import MemberRecord, ReserveRequest, RoomRecord, RoomRequest
from parlor_relay.routes import Presence, Routes
from parlor_relay.transport.websocket import framed, framed_message

_EVERYONE = bytes.fromhex(frames.EVERYONE)
_RESYNC = framed_message(from_relay.Resync())
_MOST_REFRESHES = 100


class Router:
    def __init__(self, backend: Backend, spectator_rate: int = LEAST_RATE) -> None:
        self._backend, self._spectator_rate = backend, max(spectator_rate, LEAST_RATE)
        self._presences: dict[int, Presence] = {}
        """By the socket's serial number, from its hello until it closes."""
        self._rooms: OrderedDict[bytes, Routes] = OrderedDict()  # Least lately refreshed first.
        self._other_relays: set[str] = set()
        self._after_welcome: dict[Presence, Callable[[], None]] = {}

    # What this relay's members do.

    def expect(self, connection: Connection, member: MemberRecord) -> Presence:
        presence = Presence(connection, bytes.fromhex(member.id), member)
        self._presences[connection.serial] = presence
        return presence

    def enter(
        self, presence: Presence, request: RoomRequest, done: Callable[[Outcome | TrialMatch], None]
    ) -> None:
        """Asks for a place. The welcome comes by way of `room_changed`, as every roster does."""
        proposed = request.proposed
        presence.hosted = proposed.id if proposed and not proposed.shared else None
        self._backend.enter(request, partial(self._answered, presence, done))
        if presence.reservation:
            presence.connection.guarded(self.reserve, presence, presence.reservation)

    def _answered(
        self,
        presence: Presence,
        done: Callable[[Outcome | TrialMatch], None],
        outcome: Outcome | TrialMatch,
    ) -> None:
        # Redis 7.0 sends a script's roster before its reply, and later servers after it.
        is_open = presence.connection.serial in self._presences
        if outcome in (CREATED, ENTERED, KEPT_APART) and is_open and not presence.routes:
            self._after_welcome[presence] = partial(done, outcome)
        else:
            done(outcome)

    def reserve(self, presence: Presence, wanted: ReserveRequest) -> None:
        routes = presence.routes
        if not presence.member or (routes and wanted.owns not in (None, routes.room.id)):
            return
        if routes and wanted.owns:
            # At once, so that a frame right behind the nonce is an owner's.
            presence.is_owner, presence.is_spectator = True, False
        earlier = presence.reservation
        presence.reservation = wanted = wanted.after(earlier) if earlier else wanted
        self._backend.reserve(presence.member, wanted)
        if not routes or routes.room.shared:
            self._backend.settle(partial(self._reserved, presence, wanted))

    def _reserved(self, presence: Presence, wanted: ReserveRequest) -> None:
        """Repeating it after an outage would undo what other owners have reserved since."""
        is_shared = presence.routes and presence.routes.room.shared
        if is_shared and self._backend.available and presence.reservation is wanted:
            presence.reservation = None

    def forward(self, sender: Presence, frame: bytes) -> None:
        routes = sender.routes
        if routes is None:
            TRAFFIC.absent += 1
            return
        if sender.is_spectator and not self._may_be_heard(sender, routes, len(frame)):
            return
        receiver, frame = frame[:ID_BYTES], sender.id + frame[ID_BYTES:]
        if receiver == _EVERYONE and (sender.is_owner or sender.has_floor):
            self._tell_guests(sender, routes, frame)
            if sender.is_owner:
                return
        if not sender.is_owner:
            receiver = routes.host or (receiver if receiver in routes.owners else b"")
        if relay := routes.remote.get(receiver):
            self._backend.send(relay, routes.id, receiver, frame)
        elif presence := routes.local.get(receiver):
            presence.connection.pass_on(sender.id, framed(frame))
            TRAFFIC.local_messages += 1
            TRAFFIC.local_bytes += len(frame)
        else:
            TRAFFIC.absent += 1

    def _tell_guests(self, sender: Presence, routes: Routes, frame: bytes) -> None:
        connection, spectators = sender.connection, routes.spectators
        if not connection.may_copy(len(frame), max(0, len(routes.room.members) - spectators - 2)):
            connection.close(Close.TOO_FAST)
            return
        if spectators and not connection.can_spare(len(frame), spectators):
            # A player does not choose how many watch, so they go without and it is not closed.
            TRAFFIC.audience += spectators
            for player in routes.players:
                if player != sender.id:
                    self.forward(sender, player + frame[ID_BYTES:])
            return
        for relay in {relay for member, relay in routes.remote.items() if member != routes.host}:
            self._backend.send(relay, routes.id, _EVERYONE, frame)
        count = routes.write_to_guests(frame)
        TRAFFIC.local_messages += count
        TRAFFIC.local_bytes += count * len(frame)

    def _may_be_heard(self, spectator: Presence, routes: Routes, size: int) -> bool:
        now = time.monotonic()
        routes.spectator_limit = routes.spectator_limit or SpectatorLimit(self._spectator_rate, now)
        if routes.spectator_limit.may_send(spectator.id, size, now):
            return True
        TRAFFIC.audience += 1
        if routes.spectator_limit.is_to_blame(spectator.id):
            self.flooded(routes.id, spectator.id)
        return False

    def stop_flood(self, reader: Presence, senders: set[bytes]) -> None:
        """The senders pay, but no host does for a guest, and no player for a spectator.

        In a shared room a player pays only with its frames, which are dropped by now. Otherwise
        one player could have the others closed by reading slowly.
        """
        routes = reader.routes
        if not routes:
            return
        lags_behind_host = routes.host in senders and not reader.is_host
        if lags_behind_host or (routes.room.shared and reader.is_spectator):
            reader.connection.close(Close.SLOW_READER)
        elif not reader.is_spectator:
            for sender in senders.difference(routes.players):
                if relay := routes.remote.get(sender):
                    self._backend.report_flood(relay, routes.id, sender)
                else:
                    self.flooded(routes.id, sender)

    def end_wait(self, presence: Presence) -> None:
        """Has a member who still waits for a match queue anew."""
        if presence.routes and presence.routes.room.waiting:
            presence.connection.notify("resync", _RESYNC)

    def turn_away(self, presence: Presence, reason: Close) -> None:
        """Closes a socket that the back end has refused or dropped."""
        presence.member = presence.routes = None
        presence.connection.close(reason)

    def remove(self, presence: Presence, for_good: bool, note: bool) -> None:
        del self._presences[presence.connection.serial]
        routes, presence.routes = presence.routes, None
        if routes:
            del routes.local[presence.id]
            if not routes.local:
                del self._rooms[routes.id]
            elif not self._backend.available:
                routes.announce_departures()
        if presence.member:
            if for_good and presence.hosted:
                self._backend.close(presence.hosted, presence.member, note)
            self._backend.depart(presence.member, for_good, note)
        if conclude := self._after_welcome.pop(presence, None):
            conclude()

    # What the back end says: see `Listener`.

    def deliver(self, room_id: bytes, receiver: bytes, frame: bytes) -> None:
        routes = self._rooms.get(room_id)
        if routes and (presence := routes.local.get(receiver)):
            presence.connection.pass_on(frame[:ID_BYTES], framed(frame))
            count = 1
        elif routes and receiver == _EVERYONE:
            count = routes.write_to_guests(frame)
        else:
            TRAFFIC.absent += 1
            return
        TRAFFIC.cross_relay_messages += count
        TRAFFIC.cross_relay_bytes += count * len(frame)

    def room_changed(self, room: RoomRecord, resync: bool) -> None:
        routes = self._rooms.get(bytes.fromhex(room.id)) or Routes(room)
        if routes.room.waiting and len(room.members) > 1 and routes.local:
            metrics.MATCH_WAIT.observe(time.monotonic() - routes.since)
        before, relays_before = routes.local, {*routes.remote.values()}
        routes.update(room)
        routes.local, routes.remote = {}, {}
        for member in room.members:
            if member.relay != self._backend.relay_id:
                routes.remote[bytes.fromhex(member.id)] = member.relay
                self._other_relays.add(member.relay)
            elif presence := self._presences.get(member.socket):
                routes.local[presence.id] = presence
                presence.take_place(member, routes)
        routes.former_relays = relays_before - {*routes.remote.values()} or routes.former_relays
        if routes.spectator_limit:
            routes.spectator_limit.keep_only(routes.local)
        if routes.local:
            self._rooms[routes.id] = routes
        else:
            self._rooms.pop(routes.id, None)
        routes.announce()
        for member_id, presence in before.items():
            if routes.local.get(member_id) is not presence:
                # Only a newer socket of the same member takes an open one off a roster.
                self.turn_away(presence, Close.REPLACED)
            elif resync:
                presence.connection.notify("resync", _RESYNC)
        for presence in list(routes.local.values()):
            if conclude := self._after_welcome.pop(presence, None):
                conclude()

    def room_ended(self, room_id: str, reason: Close) -> None:
        if routes := self._rooms.pop(bytes.fromhex(room_id), None):
            for presence in routes.local.values():
                self.turn_away(presence, reason)

    def flooded(self, room_id: bytes, sender: bytes) -> None:
        routes = self._rooms.get(room_id)
        if routes and (presence := routes.local.get(sender)):
            presence.connection.close(Close.TOO_FAST, "more than its receiver can read")

    def relays_alive(self, relays: set[str]) -> None:
        if dead := self._other_relays - relays:
            self._other_relays -= dead
            for routes in self._rooms.values():
                if not dead.isdisjoint((*routes.remote.values(), *routes.former_relays)):
                    routes.announce_outage(ongoing=False)
                if not dead.isdisjoint(routes.remote.values()):
                    self._backend.refresh([routes.room.id])

    def backend_lost(self) -> None:
        for routes in self._rooms.values():
            routes.announce_outage(ongoing=True)
            routes.announce_departures()

    def backend_back(self) -> None:
        for routes in self._rooms.values():
            routes.announce_outage(ongoing=False)
            for presence in routes.local.values() if routes.room.shared else ():
                if presence.reservation:
                    self.reserve(presence, presence.reservation)

    def own_rooms(self) -> Iterator[RoomRecord]:
        # The caller pauses between rooms, so each is read only when its turn comes.
        for routes in list(self._rooms.values()):
            if self._rooms.get(routes.id) is routes:
                yield routes.own_part()

    # Upkeep.

    def refresh_older_than(self, seconds: float, now: float) -> None:
        due: list[str] = []
        while self._rooms and len(due) < _MOST_REFRESHES:
            routes = next(iter(self._rooms.values()))
            if now - routes.refreshed_at <= seconds:
                break
            routes.refreshed_at = now
            self._rooms.move_to_end(routes.id)
            due.append(routes.room.id)
        self._backend.refresh(due)

    def count_rooms(self) -> int:
        """A room counts on the relay of its first member, so the sum over relays is right."""
        rooms = self._rooms.values()
        return sum(bytes.fromhex(routes.room.members[0].id) in routes.local for routes in rooms)

    def count_waiting(self) -> int:
        return sum(routes.room.waiting for routes in self._rooms.values())
