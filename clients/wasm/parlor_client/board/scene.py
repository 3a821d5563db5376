"""All that the board is told. The same scene twice changes nothing."""

from dataclasses import dataclass, field
from typing import Generic, TypeVar

from parlor_client.games.kit import Position
from parlor_client.words import say

P = TypeVar("P", bound=Position, covariant=True)


@dataclass(frozen=True)
class Scene(Generic[P]):
    position: P
    moves: tuple[str, ...]
    """Those that led to the position. Others' secrets are `HIDDEN`; "!2" is player 2 leaving."""
    sides: tuple[int, ...] = (0, 1)
    """For each player, the index of their side in `Game.sides`."""
    my_turn: bool = False
    """Whether the person at this screen may move now."""
    why_not: str = field(default_factory=lambda: say("It is not your turn."))
    """What they are told if they try when they may not."""
    player: int | None = None
    """Whose screen this is: None for a spectator, a review, or a device that players share."""
    suggestion: str | None = None
    """A legal move that the coach points out. The stage draws it, unless the view does."""
    names: tuple[str, ...] = ()
    """What each player is called: their side, if they have no name."""
    lists_players: bool = False
    """Whether the page shows each player's name and points beside the board."""
    hurried: bool = False
    """Whether this player's clock runs, so that nothing may hold their move up."""
