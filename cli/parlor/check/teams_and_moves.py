"""The promises about teams, points, forced moves and free text, each as a probe."""

from contextlib import suppress

from parlor.check.findings import require
from parlor.check.hunt import Moves, legal
from parlor.check.secrets_and_leaving import Playthroughs
from parlor_client.games import queries, results
from parlor_client.games.kit import Game, Position
from parlor_client.outside.declaration import teams_fault

_ODD_TEXTS = "a", "two words", "ß", "İ", "٣", "नमस्ते", "𠮷野家", "👍🏽", "<b>", "{0}%s", "?a", "-"


class TeamsAndMoves:
    def __init__(self, game: Game) -> None:
        self._game, self._playthroughs, self._players = game, Playthroughs(game), len(game.sides)
        self.notes: dict[str, None] = {}

    def results(self, position: Position, path: Moves) -> None:
        """A game can stop anywhere, so its teams are asked for with secrets hidden too."""
        game = self._game
        if callable(game.teams):
            for sight in position, self._public(path):
                fault = teams_fault(game.teams(sight), self._players)
                require(not fault, f"what the function in teams returns {fault}")
        # These names may mean something else in a game, so another shape is no fault.
        if not queries.by_player(position, "standing", self._players):
            self._note_unread(position, "standing", "shown beside the names")
        if position.over and not results.points_of(position, self._players):
            self._note_unread(position, "points", "added to the room's score")

    def forced_moves(self, position: Position, path: Moves) -> None:
        if position.over or position.turn < 0:
            return
        game, public = self._game, self._public(path)
        is_forced, moves = queries.is_forced(game, public), legal(position)
        require(
            not callable(game.forced_moves) or is_forced == queries.is_forced(game, position),
            "forced_moves depends on a secret, so a quick move would give that away. "
            "It must give the same answer where secrets are HIDDEN",
        )
        require(
            not is_forced or (len(moves) == 1 and not queries.longest_text(game, public)),
            "forced_moves says that this move plays itself, but the player has a choice",
        )

    def free_text(self, position: Position, path: Moves) -> None:
        if position.over or position.turn < 0:
            return
        game = self._game
        stated = game.free_text(position) if callable(game.free_text) else game.free_text
        require(
            type(stated) is int and 0 <= stated <= queries.MAX_TEXT,
            f"free_text gives {stated!r}, not a length from 0 to {queries.MAX_TEXT}",
        )
        require(
            stated == queries.longest_text(game, self._public(path)),
            "free_text depends on a secret. It must give the same answer where secrets are HIDDEN",
        )
        for text in (*_ODD_TEXTS, "w" * stated) if stated else ():
            if len(text) <= stated:
                self._try_text(position, text)

    def _try_text(self, position: Position, text: str) -> None:
        """The rules may take it or refuse it, but must then be able to go on."""
        game, after = self._game, None
        try:
            with suppress(ValueError):
                after = position.play(text)
            if after is None:
                return
            hash(after)
            after.describe(game.sides)
            if game.narrate:
                game.narrate(position, text, after, game.sides)
            for move in legal(after)[:2]:
                after.play(move)
        except Exception as error:
            error.add_note(f"A player may write any text, such as {text!r}")
            vars(error)["then"] = repr(text)
            raise

    def _public(self, path: Moves) -> Position:
        return self._playthroughs.of(path).going_on().public

    def _note_unread(self, position: Position, name: str, use: str) -> None:
        if hasattr(position, name):
            shape = "a tuple with a whole number for each player"
            self.notes[f"The position's `{name}` is not {shape}, so it is not {use}."] = None
