"""What a page has measured of a game's time, so that a reload neither stops nor resets a clock."""

from typing import NamedTuple

UNKNOWN_MS = 10**9
"""What a page has missed that has no idea."""


class SavedTime(NamedTuple):
    """In milliseconds. The tuples go by seat."""

    game: str
    """The digest at which the game began."""
    epoch_ms: int
    seen: tuple[int, ...]
    missed: tuple[int, ...]
    unnoticed: int
    """For how long the others may have waited for this page without its knowing."""
    running: tuple[int, ...]
    """The seats of this page whose time goes on while it is closed."""
