"""Places in a log, and what is kept of the games before one."""

from functools import lru_cache
from typing import NamedTuple

from parlor_client.table.log.commitments import digest
from parlor_client.table.log.entries import Entry, Setup
from parlor_client.table.log.occupants import Occupant, Score
from parlor_protocol.fields import dump


class Mark(NamedTuple):
    """A place in a log. The digest covers everything before it, but for the signatures."""

    length: int
    digest: str

    def after(self, entry: Entry, by: int, room_key: str) -> "Mark":
        """Strangers are told marks. Without the key, they could try each move until one fits."""
        spelt = dump([type(entry).__name__, by, *vars(entry).values()])
        return Mark(self.length + 1, digest(self.digest, room_key, spelt))


class Access(NamedTuple):
    """How people get into the room."""

    key: str = ""
    """The invite link carries it. A table on one device has none, nor at first an imported one."""
    gathering: bool = True
    """The table still waits for its first players."""
    is_new: bool = False
    """The key has been changed to put somebody out."""

    @property
    def by_name(self) -> bool:
        """Whether the room's name is enough to take a seat."""
        return self.gathering and not self.is_new


class Checkpoint(NamedTuple):
    """All that is left of earlier games when one begins."""

    after: Mark
    """The end of the game before. It also tells this game from every other."""
    setup: Setup
    seats: tuple[Occupant | None, ...]
    scores: tuple[Score, ...] = ()
    starter: int = 0
    games_played: int = 0
    access: Access = Access()

    @classmethod
    def first(cls, nonce: str, setup: Setup, creator: Occupant, key: str) -> "Checkpoint":
        seats = creator, *[None] * (setup.terms.seats - 1)
        return cls(Mark(0, nonce), setup, seats, access=Access(key))

    @property
    def mark(self) -> Mark:
        """Whoever signs after it vouches for all of it, so no carrier can edit seats or score."""
        return _mark_of(self)

    @property
    def game_id(self) -> str:
        """What Recent games calls the game that begins here."""
        return self.mark.digest[:32]


@lru_cache(maxsize=64)
def _mark_of(checkpoint: Checkpoint) -> Mark:
    return Mark(checkpoint.after.length, digest(dump(checkpoint)))
