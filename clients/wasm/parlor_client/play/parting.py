"""For how long a page stays in a room that it is leaving, so that the others hear of that."""

from parlor_client.table.log.log import Log
from parlor_client.table.sync.table import Table

PARTING_SECONDS = 15.0
"""For how long we try to get into the room, and to catch up with it."""
_LAST_WORDS_SECONDS = 2.0
"""For how long we then wait for an answer to our `Leave`."""


class Parting:
    def __init__(self, now: float) -> None:
        self._latest = self.ends_at = now + PARTING_SECONDS
        self._log: Log | None = None

    def is_done(self, table: Table, online: bool, now: float) -> bool:
        """Where we may not speak for the seat, the relay's note that we have left must do."""
        has_said_it = online and table.seat is None
        if has_said_it and table.log is not self._log:  # It may have lost a race, and be new.
            self._log, self.ends_at = table.log, min(self._latest, now + _LAST_WORDS_SECONDS)
        is_heard = has_said_it and table.is_passed_on
        return is_heard or (online and table.may_have_moved) or now >= self.ends_at
