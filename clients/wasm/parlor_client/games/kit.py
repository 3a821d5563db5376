"""What a game gives the rest of Parlor. docs/adding-a-game.md builds one step by step.

A game is a package with `rules.py`, `view.py`, `picture.svg` and, if it likes, `bot.py`.
The view and the bot are imported only when needed, so rules run without pygame.
"""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

CHANCE = -1
"""A `turn`: nobody chooses the next move, and each of `moves()` is as likely as any other."""
REVEAL = -2
"""A `turn`: the rules cannot go on until the secrets are shown. Then all of them are."""
HIDDEN = "?"
"""What `play` gets in the place of somebody else's secret move."""

Teams = tuple[tuple[int, ...], ...]
"""Each is the players in it."""

_LONGEST_TYPED = 256


class Position(Protocol):
    """An immutable, hashable moment in a game. Player 0 is whoever started it.

    A position may also have any of these:

    - `winners`: those who share first place, where that can be some but not all.
    - `secret_of`: the player who alone sees the next move, be it their own or chance's, or None.
      A tuple names several.
    - `draws_from`: while `turn` is `CHANCE`, the name of the pile that the next card comes from.
    - `cards_shown(move)`: the mover's secret cards that this move shows to whoever sees the move.
    - `cards_go_to`: the player who gets the cards that the next move shows, or None.
    - `standing`: a number for each player, which the page shows beside their name.
    - `points`: a number for each player, which the room's score adds once the game is over.
    - `without(player)`: the game going on with that player out. If they are out, the same position.
    """

    @property
    def turn(self) -> int:
        """A player, `CHANCE` or `REVEAL`. For one who moves twice running, see `extra_turns`."""

    @property
    def over(self) -> bool: ...

    @property
    def winner(self) -> int | None:
        """None in a draw, and until the game is over. Any player stands for their team."""

    def moves(self) -> Sequence[str]:
        """Every legal move, in notation: up to 16 letters and digits, one spelling a move.

        Where the move is free text, it lists a few examples, from which the computer picks.
        """

    def play(self, move: str) -> "Position":
        """The position after `move`, or a `ValueError` whose text tells the player why not."""

    def describe(self, names: tuple[Any, ...]) -> list[str]:
        """The position in sentences, for a screen reader. `names` has one for each player."""


@dataclass(frozen=True)
class Tally:
    """A running count for the top line, and the player who would win if it stayed so."""

    text: str
    favours: int | None
    """None in a tie."""


class Option(NamedTuple):
    """A choice for whoever sets a game up. `start` gets it by name."""

    name: str
    title: str
    choices: tuple[str, ...]
    """Each of up to 16 lower-case letters and digits."""
    default: str
    labels: tuple[str, ...] = ()
    """What the lobby shows for each choice, if not the choice itself."""


def squeeze(typed: str) -> str:
    """Typed text with no capitals, spaces or punctuation, and the digits of any script as 0-9."""
    if len(typed) > _LONGEST_TYPED:
        return typed  # It is no move, and normalizing takes quadratic time at worst.
    kept = (char for char in unicodedata.normalize("NFKC", typed).lower() if char.isalnum())
    return "".join(str(unicodedata.decimal(char, char)) for char in kept)


@dataclass(frozen=True)
class Game:
    package: str
    """The game's `__name__`."""
    slug: str
    title: str
    sides: tuple[str, ...]
    """One to six, as many as can play."""
    start: Callable[..., Position]
    """Takes each option by name, and `seats` if the game has `fewest`. All have defaults."""
    summary: str
    """One line for the lobby."""
    rules: tuple[str, ...]
    """Paragraphs."""
    notation: str
    """How to type a move, in a sentence."""
    either_side_starts: bool = False
    """In a game of two sides with no secrets, the starter then picks a side.

    If not, `sides[0]` starts, so players change sides from game to game.
    """
    colours: tuple[str, ...] | None = None
    """CSS colours of the sides, if they have any, for a dot beside each name."""
    read_move: Callable[[str], str] = squeeze
    """Turns what a player typed into notation, as far as it can. `play` has the last word."""
    tally: Callable[[Any], Tally] | None = None
    """Takes a position of this game."""
    extra_turns: bool | Callable[[Any, Any], bool | None] | None = False
    """Why a player may move twice running: they earned it (True), or the other had to pass (False).

    With None, a turn is several moves, and nothing is announced.
    A game that has more than one of these gives a function of the positions before and after.
    """
    revision: str | None = None
    """Tells one version of the rules from another, in up to 16 letters and digits.

    Parlor works it out for an outside game that gives none. The built-in games have none.
    """
    fewest: int | None = None
    """How few can play, if not all of the sides are needed."""
    options: tuple[Option, ...] = ()
    narrate: Callable[[Any, str, Any, tuple[str, ...]], str | None] | None = None
    """A move in words for the record, or "". It takes `(before, move, after, names)`.

    None leaves a forced move out.
    """
    teams: Teams | Callable[[Any], Teams] = ()
    """The players who win and lose together, as in `((0, 2), (1, 3))`.

    Where teams form during the game, give a function of the position.
    """
    draw_offers: bool = False
    """Whether the players may agree on a draw."""
    forced_moves: bool | Callable[[Any], bool] = False
    """Whether a move plays itself when everybody can see that there is no other.

    Where only the mover can see which move it is, give a function of a spectator's position.
    """
    undo_in_turn: bool = True
    """Whether a player who is still to move may take their last move back without asking."""
    free_text: int | Callable[[Any], int] = 0
    """A move may be any text of up to so many characters, at most 200.

    Where only some moves are text, give a function of the position, with 0 for the others.
    """
