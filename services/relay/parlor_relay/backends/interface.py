"""What relays share: who is in which room, and a way to reach each other.

Nothing here waits. Requests take effect in the order they are made, and what comes of them is
told to the listener of every relay that has a member in the room, the asking one included.

No method calls the listener or a `done` before it has returned. Answers come from the event loop,
in order, so a caller is never entered again while it is still at work.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, Protocol

from parlor_protocol.closes import Close
from parlor_relay.rooms import MemberRecord, ReserveRequest, RoomRecord, RoomRequest

CREATED = "created"
ENTERED = "entered"
KEPT_APART = "kept_apart"
"""As `CREATED`, for a quick match that passed over somebody who waits: see `APART_SECONDS`."""
Outcome = str
"""One of the above, or the lower-case name of the `Close` that refuses a hello."""

APART_SECONDS = 12
"""How long two addresses that were paired are kept apart, and how long an address needs trials.

Whoever is back so soon was let down, perhaps by a client that speaks but does not play. It is over
twice what a player waits for an answer, so that two who are let down in turn are in the queue
together.
"""
MOST_PASSED_OVER = 50


class TrialMatch(NamedTuple):
    """In place of an `Outcome`: the room that a quick match gets if its member speaks."""

    room: str
    host: str
    """Or the owner who waits in a shared room."""


class Listener(Protocol):
    def room_changed(self, room: RoomRecord, resync: bool) -> None: ...

    def room_ended(self, room_id: str, reason: Close) -> None: ...

    def deliver(self, room_id: bytes, receiver: bytes, frame: bytes) -> None:
        """Another relay has called `Backend.send`."""

    def flooded(self, room_id: bytes, sender: bytes) -> None:
        """Another relay has called `Backend.report_flood`."""

    def relays_alive(self, relays: set[str]) -> None: ...

    def backend_lost(self) -> None:
        """Until it is back, nothing will be heard of other relays' members."""

    def backend_back(self) -> None: ...

    def own_rooms(self) -> Iterator[RoomRecord]:
        """This relay's rooms with only its own members, for a back end that has to be reminded."""


class Backend(Protocol):
    relay_id: str
    """New each time the back end is reached, so nothing from before can pass for current."""

    available: bool
    ever_available: bool

    async def run(self, listener: Listener) -> None:
        """Works until it is cancelled."""

    def enter(self, request: RoomRequest, done: Callable[[Outcome | TrialMatch], None]) -> None:
        """Calls `done` once, whatever happens, and after the listener has heard of the room."""

    def require_trials(self, proposed: RoomRecord) -> None:
        """For a while, this address's quick matches for this game begin with a trial."""

    def depart(self, member: MemberRecord, for_good: bool, note: bool) -> None:
        """The member is away, unless it is present by another socket.

        With `note`, that it has left for good is remembered if its place is reserved. A shared room
        closes once all its reserved members have left for good and no owner is present.
        """

    def reserve(self, member: MemberRecord, wanted: ReserveRequest) -> None: ...

    def close(self, room_id: str, host: MemberRecord, note: bool = False) -> None:
        """With `note`, that is remembered if anybody's place was reserved."""

    def settle(self, done: Callable[[], None]) -> None:
        """Calls `done` once the requests so far have taken effect, or never will."""

    def refresh(self, room_ids: Iterable[str]) -> None:
        """Keeps rooms from expiring, and drops their members whose relay has died."""

    def send(self, relay: str, room_id: bytes, receiver: bytes, frame: bytes) -> None: ...

    def report_flood(self, relay: str, room_id: bytes, sender: bytes) -> None:
        """A member on that relay sends more than its receiver, who is on this one, can read."""
