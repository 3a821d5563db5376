"""One line of play that an author steps through, and that outlives changes to the rules."""

from random import Random

from parlor_client.browser.dev.playthrough import Playthrough
from parlor_client.games import queries
from parlor_client.games.kit import CHANCE, HIDDEN, Game, Position
from parlor_client.games.queries import LEFT, PrivateView, Terms

_MOST_MOVES_AT_ONCE = 1000
"""Rules that are being written may never end, and the page must not hang on them."""


class LineOfPlay:
    """Its moves and positions are the true ones, with nothing hidden."""

    def __init__(self, game: Game, terms: Terms, moves: list[str], at: int) -> None:
        """Keeps as many of `moves` as these rules allow, and shows the position after `at`."""
        self.game, self.terms = game, terms
        self.sides = game.sides[: terms.seats]
        self.moves: list[str] = []
        self.positions = [queries.first_position(game, terms)]
        self._playthroughs = [Playthrough.begin(self.positions[0])]
        self.at = 0
        self.dropped = ""
        """Why not all of them."""
        for move in moves:
            try:
                self.play(move)
            except ValueError as reason:
                self.dropped = f"Move {self.at + 1}, {move}, is not legal by these rules: {reason}"
                break
        self.go_to(at)

    @property
    def position(self) -> Position:
        return self.positions[self.at]

    @property
    def mover(self) -> int | None:
        return None if self.position.over or self.position.turn < 0 else self.position.turn

    def seen_by(self, player: int | None) -> PrivateView:
        return self._playthroughs[self.at].seen_by(player)

    def may_leave(self, player: int) -> bool:
        """Whether a table would go on without them."""
        gone = sum(move.startswith(LEFT) for move in self.moves[: self.at])
        if self.position.over or self.terms.seats - gone <= 2 or player >= self.terms.seats:
            return False
        return queries.without(self.position, player) not in (None, self.position)

    def go_to(self, number: int) -> None:
        self.at = min(max(number, 0), len(self.moves))

    def play(self, move: str) -> None:
        """From the position shown. Another move than was made there drops those that followed."""
        if move == HIDDEN:
            raise ValueError("Give the true move. The other seats will see it hidden.")
        if move.startswith(LEFT) and not (move[1:].isdecimal() and self.may_leave(int(move[1:]))):
            raise ValueError("The game would not go on without that player.")
        if self.mover is not None and not move.startswith(LEFT):
            queries.check_spelling(move, queries.longest_text(self.game, self.position))
        if self.moves[self.at : self.at + 1] != [move]:
            after = queries.after(self.position, move)
            playthrough = self._playthroughs[self.at].plus(move).going_on()
            self.moves[self.at :], self.positions[self.at + 1 :] = [move], [after]
            self._playthroughs[self.at + 1 :] = [playthrough]
        self.at += 1

    def type(self, typed: str) -> str:
        """Plays the first move of what was typed, and returns the rest. Free text takes it all."""
        is_text = queries.longest_text(self.game, self.position) and not typed.startswith(LEFT)
        word, _, rest = (typed, "", "") if is_text else typed.partition(" ")
        is_leaving = word.startswith(LEFT)
        self.play(word if is_leaving else queries.typed_move(self.game, self.position, word))
        return rest

    def roll(self, random: Random) -> None:
        """Makes the rolls and forced moves that are due. Those that the line has stay."""
        for _ in range(_MOST_MOVES_AT_ONCE):
            if queries.is_forced(self.game, self.seen_by(None).position):
                self.play(self.position.moves()[0])
                continue
            if self.position.over or self.position.turn != CHANCE:
                return
            fell = self.moves[self.at :]
            self.play(fell[0] if fell else random.choice(self.position.moves()))

    def play_at_random(self, random: Random) -> None:
        if not self.position.over:
            self.play(random.choice(self.position.moves()))

    def play_to_the_end(self, random: Random) -> str:
        """Returns a remark for the author if it stops short."""
        for _ in range(_MOST_MOVES_AT_ONCE):
            self.play_at_random(random)
            if self.position.over:
                return ""
        return f"The game is not over after {_MOST_MOVES_AT_ONCE:,} more moves. Press again."
