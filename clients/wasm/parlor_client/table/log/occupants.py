"""Who can be in a seat: a person with a page of their own, or somebody whom a page acts for."""

from typing import NamedTuple

from parlor_client.games.queries import MOST_SEATS


def _ids(digit: str) -> tuple[str, ...]:
    """No secret is known to hash to any of them."""
    return tuple(digit * 31 + last for last in (digit, *"01234"))[:MOST_SEATS]


COMPUTERS = _ids("c")
"""The member ids of the computer's seats. The name of each is its level."""
NEIGHBOURS = _ids("5")
"""Those of people who share one device."""
PAGELESS = frozenset(COMPUTERS + NEIGHBOURS)
MAX_SCORE = 999_999_999


class Occupant(NamedTuple):
    member: str
    name: str = ""
    public_key: str = ""
    """A person lacks one on a shared device, and in an imported log until their page is back."""
    heir: str = ""
    """The public key of an open hand-over link."""
    touched: bool = True


class Score(NamedTuple):
    member: str
    wins: int = 0
    """Each counts 1, unless the game has `points` of its own. Those may be negative."""
    draws: int = 0
