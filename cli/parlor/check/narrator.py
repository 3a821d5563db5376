"""A probe that asks a game for its moves in words, as every screen would."""

from parlor.check.findings import require
from parlor.check.hunt import Moves
from parlor.check.secrets_and_leaving import Playthroughs
from parlor_client.games.kit import HIDDEN, Game, Position
from parlor_client.games.narration import narration
from parlor_client.games.queries import LEFT, after, draws_from, is_forced, seen_by

_LONGEST_SENTENCE, _MOST_LINES_IN_A_DEAL = 140, 12


class Narrator:
    def __init__(self, game: Game) -> None:
        self._game, self._playthroughs = game, Playthroughs(game)

    def narrates(self, position: Position, path: Moves) -> None:
        if not path:
            return
        move, playthrough = path[-1], self._playthroughs.of(path[:-1]).going_on()
        public, true = playthrough.public, playthrough.opened().position
        seen = HIDDEN if seen_by(public) and move[0] != LEFT else move
        self._read(public, seen, after(public, seen))  # For a spectator.
        self._read(public, move, after(public, seen))  # For whoever knows the move.
        self._read(true, move, position)  # In a review.
        if draws_from(true) and not draws_from(position):
            self._count_lines(path)

    def _read(self, before: Position, move: str, then: Position) -> None:
        assert self._game.narrate
        words = self._game.narrate(before, move, then, self._game.sides)
        if words is None and is_forced(self._game, before):
            return
        require(isinstance(words, str), f'narrate must return a sentence or "", not {words!r}')
        require(
            len(words or "") <= _LONGEST_SENTENCE, f"narrate takes over {_LONGEST_SENTENCE} letters"
        )

    def _count_lines(self, path: Moves) -> None:
        """Of the deal that these moves end with."""
        positions = [self._game.start()]
        for move in path:
            positions.append(after(positions[-1], move))
        first = len(path)
        while first and draws_from(positions[first - 1]):
            first -= 1
        told = narration(self._game, path, positions, self._game.sides, range(first, len(path)))
        require(
            (lines := len(told) - told.count(None)) <= _MOST_LINES_IN_A_DEAL,
            f"narrate gives one deal {lines} lines, which a screen reader would read one by one. "
            'Return the same sentence for every card of it, or ""',
        )
