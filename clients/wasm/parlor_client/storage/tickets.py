"""Who we are and which table we belong at: enough to get back to a seat, even without its log."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from parlor_client.table.log.entries import Setup
from parlor_client.table.sync.traces import Traces
from parlor_protocol.identity import member_id


class RoomAddress(NamedTuple):
    id: str
    name: str | None = None
    nonce: str | None = None
    """Only those who have had a seat know it. With it, any of them can make the room again."""
    key: str | None = None
    """The room's key, from an invite link or from the log."""
    strangers: bool = False
    """The room was made by a quick match."""
    replaces: str | None = None
    """For an imported game: the room that it was played in, until everybody has come over."""


@dataclass(frozen=True, kw_only=True)
class Ticket:
    """A spectator has one too."""

    secret: str
    """Our name at the relays, which see it."""
    private_key: str = ""
    """Signs our entries, and never leaves this device."""
    seeds: tuple[str, ...]
    """See `Secrets.seeds`."""
    player: str = ""
    load: int = 0
    """Rises with every page load that uses this ticket: a time in ms, or later."""
    room: RoomAddress | None = None
    """None for a table that needs no relay."""
    level: str | None = None
    """At such a table: the computer's, or None when people share the device."""
    heir_key: str = ""
    """The private key of the hand-over link that we have shown, or have come by."""
    imported: bool = False

    # What outlives a log that is lost.
    setup: Setup | None = None
    people: tuple[str, ...] = ()
    """Who has a seat, if we have one."""
    changed_at: int = 0
    """When the log last grew, in ms since 1970."""
    traces: Traces = field(default_factory=Traces)
    is_put_out: bool = False
    """By the word of the seats that were here. It may be false, so the seat stays saved."""

    @cached_property
    def member(self) -> str:
        return member_id(self.secret)

    @property
    def shortened(self) -> "Ticket":
        """With only the floor of its traces, for where there is no room for the rest."""
        return replace(self, traces=Traces(self.traces.floor))

    @property
    def is_seated(self) -> bool:
        """As far as this browser has heard."""
        return bool(self.people) and not self.is_put_out

    @property
    def holds_seat(self) -> bool:
        """Waiting for a stranger is no seat to come back to."""
        return len(self.people) > bool(self.room and self.room.strangers and not self.traces.floor)
