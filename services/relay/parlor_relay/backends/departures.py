"""Notes of who has left for good, for the other player, who may be back only days later."""

from collections.abc import Callable

from parlor_relay.backends.expiring_set import ExpiringSet

KEEP_SECONDS = 7 * 24 * 3600
MOST_NOTES = 100_000
REPLACED = ":replaced"


class Departures(ExpiringSet):
    """A note is the id of a closed room, that id and `REPLACED`, or that id and a member's."""

    def __init__(self, clock: Callable[[], float]) -> None:
        super().__init__(clock, KEEP_SECONDS, MOST_NOTES)
