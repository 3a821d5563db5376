"""What play and review both show: the top line, the board and the list of moves."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from parlor_client.board.scene import Scene
from parlor_client.games.asking import LEFT, moves_again, passers
from parlor_client.games.kit import CHANCE, Game, Position
from parlor_client.games.narration import narration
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
        return self.scene.position.describe(tuple(self.game.sides[s] for s in self.scene.sides))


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
    pairs = pairwise(positions[skipped : skipped + len(shown) + 1])
    steps = list(zip(shown, pairs, strict=False))
    remarks = enumerate((_remark(game, move, *step) for move, step in steps), start=skipped + 1)
    remarked = tuple((number, words) for number, words in remarks if words)
    words = tuple(narration(game, moves, positions, names, range(skipped, skipped + len(shown))))
    written = tuple("–" if move[0] == LEFT else move for move in shown)
    return MoveList(skipped, written, current, remarked, words)


def _remark(game: Game, move: str, before: Position, after: Position) -> str:
    if move[0] == LEFT or before.turn == CHANCE:
        return ""
    if passers(game, before, after):
        return say("pass")
    return say("again") if len(game.sides) > 1 and moves_again(game, before, after) else ""
