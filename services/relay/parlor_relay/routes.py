"""This relay's copy of one room: who is on which socket, and who is on another relay."""

import time
from collections.abc import Collection
from dataclasses import dataclass, replace

from parlor_protocol import from_relay
from parlor_protocol.identity import ID_BYTES
from parlor_relay.connection import Connection
from parlor_relay.limits.spectators import SpectatorLimit
from parlor_relay.rooms import MemberRecord, ReserveRequest, RoomRecord
from parlor_relay.transport.websocket import framed, framed_message


@dataclass(eq=False, slots=True)
class Presence:
    """A socket that has said hello, and what has become of that. Only the router writes to it."""

    connection: Connection
    id: bytes
    member: MemberRecord | None
    """None once the back end has refused or dropped it, and so must not hear of it again."""
    hosted: str | None = None
    reservation: ReserveRequest | None = None
    """Its latest. In a shared room, where others reserve too, only until the back end has it."""
    routes: "Routes | None" = None
    """From the welcome on."""
    is_host: bool = False
    is_owner: bool = False
    """May send to anybody: an owner of a shared room, or the host of a hosted one."""
    is_spectator: bool = False
    """Places are reserved or the room is shared, and this member has no place and is no owner."""
    has_floor: bool = False
    """A guest who may speak to everyone."""
    had_company: bool = False

    @property
    def owned_room(self) -> str | None:
        """The id of the shared room that it is in as an owner."""
        routes = self.routes
        return routes.room.id if routes and routes.room.shared and self.is_owner else None

    def take_place(self, member: MemberRecord, routes: "Routes") -> None:
        room = routes.room
        self.member, self.routes = member, routes
        self.is_host = member.id == room.host
        self.is_owner |= self.is_host or bool(member.owner)
        is_player = self.is_owner or member.id in room.reserved
        self.is_spectator = not is_player and (room.shared or bool(room.reserved))
        self.has_floor = bool(room.open_floor) and member.id in room.reserved and not self.is_host
        self.hosted = room.id if self.is_host else None
        self.had_company |= len(room.members) > 1
        if self.is_host:
            self.connection.make_host()
        if self.reservation and self.reservation.owns not in (None, room.id):
            self.reservation = None


class Routes:
    """Ids are bytes here, as they are in frames."""

    __slots__ = (
        "former_relays",
        "host",
        "id",
        "local",
        "owners",
        "players",
        "refreshed_at",
        "remote",
        "room",
        "since",
        "spectator_limit",
        "spectators",
    )

    def __init__(self, room: RoomRecord) -> None:
        self.id = bytes.fromhex(room.id)
        self.host = b"" if room.shared else bytes.fromhex(room.host)
        self.owners: Collection[bytes] = ()
        self.players: Collection[bytes] = ()
        self.spectators = 0
        """These three are of those present, and are kept only for a shared room."""
        self.update(room)
        self.local: dict[bytes, Presence] = {}
        self.remote: dict[bytes, str] = {}
        self.former_relays: Collection[str] = ()
        """Those that members last went from. One may be back before its relay is known dead."""
        self.spectator_limit: SpectatorLimit | None = None
        self.since = self.refreshed_at = time.monotonic()

    def update(self, room: RoomRecord) -> None:
        self.room = room
        if room.shared:
            self.owners = {bytes.fromhex(owner) for owner in room.owners}
            players = (one for one in room.members if one.owner or one.id in room.reserved)
            self.players = [bytes.fromhex(player.id) for player in players]
            self.spectators = len(room.members) - len(self.players)

    def announce(self) -> None:
        room = self.room
        present = tuple(member.id for member in room.members)
        roster = from_relay.Roster(
            room.id, room.name, room.game, room.host, present, room.left or (), room.owners
        )
        self._notify("roster", roster)

    def announce_outage(self, ongoing: bool) -> None:
        self._notify("outage", from_relay.Outage(ongoing))

    def _notify(self, kind: str, message: from_relay.Message) -> None:
        frame = framed_message(message)
        for presence in self.local.values():
            presence.connection.notify(kind, frame)

    def announce_departures(self) -> None:
        """While the back end cannot, tells the room who has gone from this relay."""
        here = self.local.keys() | self.remote.keys()
        members = tuple(member for member in self.room.members if bytes.fromhex(member.id) in here)
        if members != self.room.members:
            self.update(replace(self.room, members=members))
            self.announce()

    def write_to_guests(self, frame: bytes) -> int:
        """To all on this relay but the host and the sender."""
        sender, frame = frame[:ID_BYTES], framed(frame)
        guests = [one for one in self.local.values() if not one.is_host and one.id != sender]
        for guest in guests:
            guest.connection.pass_on(sender, frame)
        return len(guests)

    def own_part(self) -> RoomRecord:
        """The room with only this relay's members, for a back end that has to be reminded."""
        members = tuple(presence.member for presence in self.local.values() if presence.member)
        room = replace(self.room.named(self.room.name), members=members, waiting=False)
        host = self.local.get(self.host)
        if host and (wanted := host.reservation) and wanted.reserved is not None:
            return room.reserving(wanted.reserved, wanted.open_floor)
        return room
