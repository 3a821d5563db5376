"""What a back end knows of a room. Redis holds the same fields as JSON."""

import hashlib
from dataclasses import dataclass, replace

from parlor_protocol.from_client import Create, Intent, Join, Match, Rebuild, Reserve, Resume
from parlor_protocol.identity import room_id, shared_room_id
from parlor_protocol.limits import MAX_RESERVED
from parlor_protocol.names import name_key, room_key


@dataclass(frozen=True, slots=True)
class MemberRecord:
    """A member who is present, and the socket that makes it so."""

    id: str
    load: int
    attempt: int
    relay: str
    socket: int
    owner: bool | None = None
    """This socket has shown the nonce of its shared room."""

    def outranks(self, other: "MemberRecord") -> bool:
        return (self.load, self.attempt) > (other.load, other.attempt)


@dataclass(frozen=True, slots=True)
class RoomRecord:
    id: str
    game: str
    host: str
    """A shared room has its own id here. No member has that, so nobody is its host."""
    capacity: int
    name: str | None = None
    name_digest: str | None = None
    reserved: tuple[str, ...] = ()
    members: tuple[MemberRecord, ...] = ()
    waiting: bool = False
    """In the quick match queue. Once this is false it stays so."""
    bare_digest: str | None = None
    """Stands for the name without its separators, if it has any."""
    address_digest: str | None = None
    """Stands for the host's address, while the room waits."""
    host_passed_trial: bool | None = None
    """The host of this waiting room has passed a trial, and so must its guest."""
    left: tuple[str, ...] | None = None
    """Those of `reserved` who have left for good, if there are any."""
    open_floor: bool | None = None
    """Those of `reserved` may speak to everyone."""

    @property
    def shared(self) -> bool:
        return self.host == self.id

    @property
    def owners(self) -> tuple[str, ...]:
        return tuple(member.id for member in self.members if member.owner)

    @property
    def lone_owner(self) -> str | None:
        """The host or an owner, if it is alone. Only then can the room wait for a match."""
        alone = self.members[0] if len(self.members) == 1 else None
        return alone.id if alone and (alone.owner or alone.id == self.host) else None

    @property
    def queue(self) -> str:
        """Shared and hosted rooms wait apart."""
        return f"{self.game}:shared" if self.shared else self.game

    @property
    def digests(self) -> tuple[str, ...]:
        return tuple(digest for digest in (self.name_digest, self.bare_digest) if digest)

    def has_place_for(self, member: MemberRecord) -> bool:
        present = {one.id for one in self.members}
        counted = {*self.reserved, *present}
        if not self.shared:
            return member.id in (self.host, *counted) or len(counted | {self.host}) < self.capacity
        most = self.capacity + MAX_RESERVED
        if member.id in counted:
            # Without a bound, owners could let in ever more by reserving for others each time.
            return member.id in present or len(present) < most
        return len(counted) < (most if member.owner else self.capacity)

    def without(self, member_id: str) -> "RoomRecord":
        return replace(self, members=tuple(one for one in self.members if one.id != member_id))

    def reserving(self, reserved: tuple[str, ...], open_floor: bool | None) -> "RoomRecord":
        is_open = open_floor and not self.shared
        return replace(self, reserved=reserved, open_floor=is_open or None)

    def named(self, name: str | None) -> "RoomRecord":
        name_digest, bare_digest = (*digests(name), None)[:2] if name else (None, None)
        return replace(self, name=name, name_digest=name_digest, bare_digest=bare_digest)


@dataclass(frozen=True, slots=True)
class ReserveRequest:
    """What a `reserve` message asks of a back end."""

    reserved: tuple[str, ...] | None
    open_floor: bool
    owns: str | None
    """The id of the shared room whose nonce was shown."""

    @classmethod
    def of(cls, message: Reserve) -> "ReserveRequest":
        owns = shared_room_id(message.nonce) if message.nonce else None
        return cls(message.reserved, message.open_floor, owns)

    def after(self, earlier: "ReserveRequest") -> "ReserveRequest":
        """One that does the work of both."""
        if self.owns and earlier.owns not in (None, self.owns):
            return self
        reserved = earlier.reserved if self.reserved is None else self.reserved
        return ReserveRequest(reserved, self.open_floor, self.owns or earlier.owns)


@dataclass(frozen=True, slots=True)
class RoomRequest:
    """What a hello asks of a back end: a place in a room that exists, or in one that it makes."""

    intent: str
    member: MemberRecord
    may_create: bool = True
    targets: tuple[str, ...] = ()
    """The name's digests for a join, and the room's id for a resume or after a guest's trial."""
    proposed: RoomRecord | None = None
    """The room that the member would host or own, as it is made if it does not exist."""
    passed_trial: bool = False
    """The member has passed the trial of a quick match."""
    leaving: bool = False
    """If the room is missing, note that the member has left it."""
    replaces: str | None = None
    """The hosted room that `proposed` succeeds."""
    replaceable_games: tuple[str, ...] = ()
    """In a room of any other game, only the host may do that."""
    may_note: bool = True
    """Whether the end of that room may be remembered."""

    @classmethod
    def of(
        cls, intent: Intent, member: MemberRecord, address: str, most_members: int
    ) -> "RoomRequest":
        kind = type(intent).__name__.lower()
        match intent:
            case Join(name):
                return cls(kind, member, targets=digests(name))
            case Resume(room, leaving):
                return cls(kind, member, targets=(room,), leaving=leaving)
            case Match():
                proposed = _propose(intent, member.id, capacity=2)
                proposed = replace(proposed, waiting=True, address_digest=_digest(address)[:8])
            case Create() | Rebuild():
                capacity = min(intent.capacity or most_members, most_members)
                proposed = _propose(intent, member.id, capacity).named(intent.name)
                if isinstance(intent, Rebuild) and intent.shared:
                    proposed = replace(proposed, reserved=intent.reserved)
                    return cls(kind, member, proposed=proposed, replaces=intent.replaces)
                if isinstance(intent, Rebuild):
                    proposed = proposed.reserving(
                        intent.reserved[: most_members - 1], intent.open_floor
                    )
        return cls(kind, member, proposed=proposed)

    @property
    def asks_for_name(self) -> bool:
        """Whether its answer could tell that a name is in use."""
        return self.intent == "join" or bool(self.proposed and self.proposed.name)


def _propose(intent: Create | Rebuild | Match, maker: str, capacity: int) -> RoomRecord:
    if not intent.shared:
        return RoomRecord(room_id(maker, intent.nonce), intent.game, maker, capacity)
    shared_id = shared_room_id(intent.nonce)
    return RoomRecord(shared_id, intent.game, shared_id, capacity, reserved=(maker,))


def digests(name: str) -> tuple[str, ...]:
    """The keys of a name: as it is spelt, and without its separators if it has any.

    The second makes all spellings one room. A stored room may have only the first.
    """
    return tuple(dict.fromkeys((_digest(name_key(name)), _digest(room_key(name)))))


def _digest(text: str) -> str:
    """Stands for text in keys, which so have a fixed size and nothing that a stranger wrote."""
    return hashlib.sha256(text.encode()).hexdigest()[:32]
