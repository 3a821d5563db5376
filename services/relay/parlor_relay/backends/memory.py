"""The back end of a lone relay. redis/lua/ has the same rules; one test suite runs over both."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Callable, Iterable
from dataclasses import replace

from parlor_protocol.closes import Close
from parlor_relay import faults
from parlor_relay.backends.departures import REPLACED, Departures
from parlor_relay.backends.interface import (
    CREATED,
    ENTERED,
    KEPT_APART,
    Listener,
    Outcome,
    TrialMatch,
)
from parlor_relay.backends.matching import Queues
from parlor_relay.rooms import MemberRecord, ReserveRequest, RoomRecord, RoomRequest

MOST_EMPTY_ROOMS = 50_000
"""Past this the oldest go early, which costs little: a host who returns rebuilds its room."""


class _RefusedError(Exception):
    """Carries the `Outcome`, or the `TrialMatch`."""


class MemoryBackend:
    relay_id = "local"
    available = ever_available = False
    _listener: Listener
    _soon: Callable[..., object]

    def __init__(
        self, empty_room_seconds: float, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._clock = clock
        self._empty_room_seconds = empty_room_seconds
        self._rooms: dict[str, RoomRecord] = {}
        self._room_by_name: dict[str, str] = {}
        self._room_by_member: dict[str, str] = {}
        self._queues = Queues(clock)
        self._empty_since: OrderedDict[str, float] = OrderedDict()
        self._departures = Departures(clock)

    def start(self, listener: Listener, soon: Callable[..., object]) -> None:
        """Every answer goes through `soon`. A simulation passes its own, having no event loop."""
        self._listener, self._soon = listener, soon
        self.available = self.ever_available = True

    async def run(self, listener: Listener) -> None:
        self.start(listener, asyncio.get_running_loop().call_soon)
        while True:
            await asyncio.sleep(1)
            with faults.contained():
                self.expire()

    def expire(self) -> None:
        too_old = self._clock() - self._empty_room_seconds
        while self._empty_since:
            room_id, since = next(iter(self._empty_since.items()))
            if since >= too_old and len(self._empty_since) <= MOST_EMPTY_ROOMS:
                break
            self._delete(self._rooms[room_id])

    def enter(self, request: RoomRequest, done: Callable[[Outcome | TrialMatch], None]) -> None:
        member, proposed = request.member, request.proposed
        _, incumbent = self._find(member.id)
        try:
            if incumbent and incumbent.outranks(member):
                raise _RefusedError("replaced")
            room = self._destination(request)
            created = room.id not in self._rooms
            if created and not request.may_create:
                raise _RefusedError("too_many_rooms")
            if proposed and proposed.shared and proposed.id == room.id:
                member = replace(member, owner=True)
            if not room.has_place_for(member):
                raise _RefusedError("room_full")
        except _RefusedError as refusal:
            self._soon(done, refusal.args[0])
            return
        if proposed and (former := self._end_predecessor(request)):
            room = self._destination(
                replace(request, proposed=proposed.named(former.name or proposed.name))
            )
        old_room, _ = self._find(member.id)
        passed_over = self._queues.others(room, member.id) if created and room.waiting else []
        kept_apart = any(self._queues.are_apart(other, room) for other in passed_over)
        self._departures.discard(room.id)
        self._departures.discard(room.id + member.id)
        returning = old_room is not None and old_room.id == room.id
        if old_room and not returning:
            self._save(old_room.without(member.id))
        self._room_by_member[member.id] = room.id
        members = (*room.without(member.id).members, member)
        self._save(replace(room, members=members), resync=returning)
        self._soon(done, KEPT_APART if kept_apart else CREATED if created else ENTERED)

    def require_trials(self, proposed: RoomRecord) -> None:
        self._queues.require_trials(proposed)

    def depart(self, member: MemberRecord, for_good: bool, note: bool) -> None:
        room, present = self._find_socket(member)
        if not (room and present):
            return
        if note and member.id in room.reserved and not (room.shared and room.waiting):
            self._departures.add(room.id + member.id)
        del self._room_by_member[member.id]
        room = room.without(member.id)
        if self._is_deserted(room, present, for_good):
            if (note or not for_good) and not room.waiting:
                self._departures.add(room.id)
            self._end(room, Close.ROOM_CLOSED)
        else:
            self._save(room)

    def reserve(self, member: MemberRecord, wanted: ReserveRequest) -> None:
        room, present = self._find_socket(member)
        if not (room and present) or wanted.owns not in (None, room.id):
            return
        changed = room
        if wanted.owns:
            members = (replace(m, owner=True) if m is present else m for m in room.members)
            changed = replace(room, members=tuple(members))
        if wanted.reserved is not None and (wanted.owns or present.owner or room.host == member.id):
            changed = changed.reserving(wanted.reserved, wanted.open_floor)
        if changed != room:
            self._save(changed)

    def close(self, room_id: str, host: MemberRecord, note: bool = False) -> None:
        room = self._rooms.get(room_id)
        if room and not any(m.id == host.id and m.outranks(host) for m in room.members):
            if note and room.reserved:
                self._departures.add(room.id)
            self._end(room, Close.ROOM_CLOSED)

    def settle(self, done: Callable[[], None]) -> None:
        self._soon(done)

    def refresh(self, room_ids: Iterable[str]) -> None:
        """Here a room with somebody in it never expires."""

    def send(self, relay: str, room_id: bytes, receiver: bytes, frame: bytes) -> None:
        raise AssertionError("a lone relay has nobody to send to")

    def report_flood(self, relay: str, room_id: bytes, sender: bytes) -> None:
        raise AssertionError("a lone relay has nobody to report to")

    def _destination(self, request: RoomRequest) -> RoomRecord:
        """The room as the hello would leave it, but for the new member. Changes no room."""
        proposed = request.proposed
        if request.intent == "join":
            if not (holder := self._named(request.targets)):
                raise _RefusedError("no_such_room")
            return holder
        if proposed is None:
            return self._resumed(request.targets[0], request)
        room = self._rooms.get(proposed.id)
        if not room and proposed.id + REPLACED in self._departures:
            raise _RefusedError("bad_version")
        if request.intent == "match":
            return room or self._match(request, proposed)
        if not room and not request.may_create:
            raise _RefusedError("too_many_rooms")  # Before the name, which would be a free guess.
        room = room or proposed.named(None)
        holder = self._named(proposed.digests)
        if request.intent == "create" and holder and holder.id != room.id:
            raise _RefusedError("name_taken")
        if holder is None and room.name is None:
            room = room.named(proposed.name)
        if request.intent == "rebuild" and not room.shared:
            room = room.reserving(proposed.reserved, proposed.open_floor)
        return replace(room, waiting=False)

    def _match(self, request: RoomRequest, proposed: RoomRecord) -> RoomRecord:
        queues = self._queues
        if request.targets:
            offered = self._rooms.get(request.targets[0])
            if not (offered and offered.waiting):
                raise _RefusedError("room_closed")
            queues.keep_apart(offered, proposed)
            return offered
        needs_trial = request.passed_trial or queues.needs_trial(proposed)
        seeker = request.member.id
        others = [
            room for room in queues.others(proposed, seeker) if not queues.are_apart(room, proposed)
        ]
        for room in others:
            if room.host_passed_trial:
                trial = TrialMatch(room.id, room.members[0].id)
                raise _RefusedError("room_closed" if request.passed_trial else trial)
            if not needs_trial:
                queues.keep_apart(room, proposed)
                return room
        if not request.may_create:
            # Whoever has used up the address's rooms gets no more without speaking.
            queues.require_trials(proposed)
            raise _RefusedError("too_many_rooms")
        if needs_trial and not request.passed_trial:
            raise _RefusedError(TrialMatch(proposed.id, seeker))
        for room in others:  # Their hosts queue anew, and so are tried.
            self._announce(room, resync=True)
        return replace(proposed, host_passed_trial=request.passed_trial or None)

    def _named(self, digests: tuple[str, ...]) -> RoomRecord | None:
        ids = (self._room_by_name[digest] for digest in digests if digest in self._room_by_name)
        return self._rooms.get(next(ids, ""))

    def _resumed(self, room_id: str, request: RoomRequest) -> RoomRecord:
        if room := self._rooms.get(room_id):
            if room.waiting and room.host_passed_trial and room.lone_owner != request.member.id:
                # A trial shows its id, and only passing that leads into it.
                raise _RefusedError("room_closed")
            return room
        if room_id + REPLACED in self._departures:
            raise _RefusedError("bad_version")
        if room_id in self._departures:
            raise _RefusedError("room_closed")
        if request.leaving:
            self._departures.add(room_id + request.member.id)
            raise _RefusedError("left")
        raise _RefusedError("room_missing")

    def _end_predecessor(self, request: RoomRequest) -> RoomRecord | None:
        """Ends the hosted room that a hello replaces, if the sender may."""
        room, sender = self._rooms.get(request.replaces or ""), request.member.id
        if not room or room.shared or room.id + sender in self._departures:
            return None
        guests = room.reserved if room.game in request.replaceable_games else ()
        if sender not in (room.host, *guests):
            return None
        if request.may_note:
            self._departures.add(room.id + REPLACED)
        self._end(room, Close.BAD_VERSION)
        return room

    def _is_deserted(self, room: RoomRecord, gone: MemberRecord, for_good: bool) -> bool:
        """Whether a shared room has lost, with this member, the last who could keep it open."""
        if not (room.shared and room.reserved and (gone.owner or gone.id in room.reserved)):
            return False
        return not room.owners and all(
            room.id + id in self._departures or (for_good and id == gone.id) for id in room.reserved
        )

    def _find_socket(
        self, member: MemberRecord
    ) -> tuple[RoomRecord, MemberRecord] | tuple[None, None]:
        room, present = self._find(member.id)
        if room and present and present.socket == member.socket:
            return room, present
        return None, None

    def _find(self, member_id: str) -> tuple[RoomRecord, MemberRecord] | tuple[None, None]:
        if member_id not in self._room_by_member:
            return None, None
        room = self._rooms[self._room_by_member[member_id]]
        return room, next(member for member in room.members if member.id == member_id)

    def _save(self, room: RoomRecord, resync: bool = False) -> None:
        if room.waiting and not room.lone_owner:
            room = replace(room, waiting=False)
        left = tuple(id for id in room.reserved if room.id + id in self._departures)
        room = replace(room, left=left or None)
        if room.waiting:
            self._queues.add(room)
        else:
            self._queues.discard(room)
        self._rooms[room.id] = room
        for digest in room.digests:
            self._room_by_name[digest] = room.id
        self._empty_since.pop(room.id, None)
        if not room.members:
            self._empty_since[room.id] = self._clock()
        self._announce(room, resync)

    def _announce(self, room: RoomRecord, resync: bool) -> None:
        self._soon(self._listener.room_changed, room, resync)

    def _end(self, room: RoomRecord, reason: Close) -> None:
        self._delete(room)
        self._soon(self._listener.room_ended, room.id, reason)

    def _delete(self, room: RoomRecord) -> None:
        del self._rooms[room.id]
        for digest in room.digests:
            del self._room_by_name[digest]
        for member in room.members:
            del self._room_by_member[member.id]
        self._empty_since.pop(room.id, None)
        self._queues.discard(room)
