"""A member with no screen, from arriving to leaving. `Seat` and `parlor bench` are built on it."""

from collections.abc import Callable

from parlor_client.links.invites import Invite
from parlor_client.platforms.interface import Platform
from parlor_client.play.arrival import Arrival
from parlor_client.play.link import Link
from parlor_client.play.session import Session
from parlor_client.storage.tickets import Ticket
from parlor_client.table.log.duties import Duty
from parlor_client.table.log.entries import Setup
from parlor_client.table.log.state import State


class Member:
    def __init__(
        self,
        platform: Platform,
        way_in: Invite | Ticket,
        name: str,
        on_change: Callable[[], None],
        setup: Setup | None = None,
        program: bool = True,
        player: int = 0,
    ) -> None:
        """With a `setup`, it creates the room, and is that `player` of the first game.

        A `program` loses its seat if it stays away.
        """
        self.platform, self._on_change = platform, on_change
        self._name, self._program, self._player = name, program, player
        self.session: Session | None = None
        if isinstance(way_in, Invite):
            self._arrival = Arrival(platform, way_in, setup, self._arrived)
        else:
            self.session = Session(platform, way_in, on_change, program=program)

    @property
    def link(self) -> Link | None:
        return self.session.link if self.session else self._arrival.link

    @property
    def close_code(self) -> int | None:
        return self.session.close_code if self.session else self._arrival.link.close_code

    @property
    def online(self) -> bool:
        return bool(self.session and self.session.online)

    @property
    def state(self) -> State | None:
        return self.session.table.state if self.session else None

    @property
    def seat(self) -> int | None:
        return self.session.table.seat if self.session else None

    @property
    def duty(self) -> Duty | None:
        """What the table waits for us to do."""
        session, state, seat = self.session, self.state, self.seat
        if not (session and state) or seat is None or session.ended:
            return None
        return state.awaiting.get(seat)

    def leave(self) -> None:
        if self.session:
            self.session.leave()
        else:
            self._arrival.cancel()

    def _arrived(self) -> None:
        if self._arrival.ticket:  # The room may be missing, and then its mailbox lets us in.
            self.session = self._arrival.enter(
                self._name, self._on_change, self._program, self._player
            )
        else:
            self._on_change()
