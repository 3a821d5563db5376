"""What a seat keeps apart from its log, so that it can go on safely if the log is lost."""

from contextlib import suppress
from typing import NamedTuple

from parlor_client.table.log import signatures
from parlor_client.table.log.entries import Signed
from parlor_client.table.log.log import Log
from parlor_client.table.log.marks import Mark

MAX_OWN_ENTRIES = 20


class Traces(NamedTuple):
    floor: Mark | None = None
    """The end of what others have signed, so that nobody can hand us a shorter log."""
    own_entries: tuple[Signed, ...] = ()
    """What we have signed since. If we forgot that, we might sign twice for one place."""

    def of(self, log: Log) -> "Traces":
        """For a log in which all after the floor is ours. Too many entries raise the floor."""
        steps = log.steps(max(self._start, log.head.length - MAX_OWN_ENTRIES))
        first = steps[0][0].mark if steps else None
        floor = first if first and first.length > self._start else self.floor
        return Traces(floor, tuple(signatures.thinned(steps)))

    def recall(self, theirs: Log) -> Log | None:
        """The log that we have lost, if another's reaches our floor."""
        if theirs.has(self.floor) if self.floor else theirs.state_at(0):
            with suppress(ValueError):
                return theirs.until(self._start).extend(self.own_entries)
        return None

    @property
    def _start(self) -> int:
        return self.floor.length if self.floor else 0
