"""What play and review both show: the top line, the board and the list of moves."""

from collections.abc import Sequence
from itertools import takewhile
from operator import eq, is_
from typing import NamedTuple

from parlor_client.board.scene import Scene
from parlor_client.games.kit import CHANCE, Game, Position
from parlor_client.games.narration import narration
from parlor_client.games.queries import LEFT, moves_again, passers
from parlor_client.words import listed, say

_LISTED = 100
"""The list moves on in steps of this many, since a page with thousands of items grows slow."""


class MoveList(NamedTuple):
    skipped: int = 0
    moves: tuple[str, ...] = ()
    current: int = 0
    """The number of the move to mark, counted from the start of the game."""
    remarks: tuple[tuple[int, str], ...] = ()
    """By number, the moves after which the turn did not simply go on."""
    words: tuple[str | None, ...] = ()
    """For each move, what to show in place of its notation, if anything. None is not shown."""

    def with_remarks(self, more: dict[int, str]) -> "MoveList":
        remarks = dict(self.remarks)
        for number, words in more.items():
            if 0 < number - self.skipped <= len(self.moves):
                remarks[number] = listed(filter(None, (words, remarks.get(number))))
        return self._replace(remarks=tuple(remarks.items()))


class Board(NamedTuple):
    game: Game
    scene: Scene[Position]
    move_list: MoveList
    role: str
    turn: str
    first_position: Position | None = None
    """A view is made for one size of board and one number of players. Another needs a new view."""

    @property
    def tally(self) -> tuple[str, str]:
        """Its text, and "good", "bad" or nothing, for the player at this screen."""
        if not self.game.tally:
            return "", ""
        tally = self.game.tally(self.scene.position)
        if None in (self.scene.player, tally.favours):
            return tally.text, ""
        return tally.text, "good" if tally.favours == self.scene.player else "bad"

    @property
    def in_words(self) -> list[str]:
        sides = tuple(self.game.sides[side] for side in self.scene.sides)
        return self.scene.position.describe(self.scene.names or sides)


class _Telling:
    """Puts moves into words, and keeps the last list, since the next is the same or a move longer.

    Working out hundreds of sentences anew for each tick of a clock would stall a slow phone.
    """

    def __init__(self) -> None:
        self._of: object = None
        self._moves: Sequence[str] = ()
        self._positions: Sequence[Position] = ()
        self._told: list[tuple[int, str | None, str]] = []

    def tell(
        self,
        game: Game,
        moves: Sequence[str],
        positions: Sequence[Position],
        names: tuple[str, ...],
        places: range,
    ) -> list[tuple[int, str | None, str]]:
        """For each place: the place, the move's words and a remark."""
        of, start = (game, names, places.start), places.start
        shown, steps = moves[start : places.stop], positions[start + 1 : places.stop + 1]
        same = zip(map(eq, shown, self._moves), map(is_, steps, self._positions), strict=False)
        kept = len(list(takewhile(all, same))) if of == self._of else 0
        new = places[kept:]
        self._told = self._told[:kept] + [
            (place, words, _remark(game, moves[place], positions[place], positions[place + 1]))
            for place, words in zip(new, narration(game, moves, positions, names, new), strict=True)
        ]
        self._of, self._moves, self._positions = of, shown, steps
        return self._told


_latest = _Telling()


def move_list(
    game: Game,
    moves: Sequence[str],
    positions: Sequence[Position],
    current: int,
    names: tuple[str, ...],
) -> MoveList:
    """`names` has one for each player."""
    skipped = max(current // _LISTED - 1, 0) * _LISTED
    shown = tuple(moves[skipped : min(skipped + 3 * _LISTED, len(positions) - 1)])
    places = range(skipped, skipped + len(shown))
    told = _latest.tell(game, moves, positions, names, places)
    remarked = tuple((place + 1, remark) for place, _, remark in told if remark)
    words = tuple(words for _, words, _ in told)
    written = tuple("–" if move[0] == LEFT else move for move in shown)
    return MoveList(skipped, written, current, remarked, words)


def _remark(game: Game, move: str, before: Position, after: Position) -> str:
    if move[0] == LEFT or before.turn == CHANCE:
        return ""
    if passers(game, before, after):
        return say("pass")
    return say("again") if len(game.sides) > 1 and moves_again(game, before, after) else ""
