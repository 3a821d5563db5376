"""A column for each player. Moves are typed in the page's Move box, so this only draws."""

from parlor_client.board.pen import Pen, Point
from parlor_client.board.view import BoardView, Bounds
from parlor_client.games.kit import HIDDEN

from .rules import GUESSES, Position


class View(BoardView[Position]):
    def arrange(self, aspect: float) -> Bounds:
        return Bounds(0, 0, 14, GUESSES + 2.6)

    def draw(self, pen: Pen) -> None:
        position, theme = self.position, pen.theme
        for player, name in enumerate(self.scene.names):
            x, word = 3.5 + 7 * player, "".join(position.words[player : player + 1])
            pen.box((x, GUESSES / 2 + 1.3), (6.8, GUESSES + 2.6), theme.card, radius=0.3)
            write(pen, (x, 0.6), name, theme.quiet)
            if player == self.scene.player and not word:
                write(pen, (x, 1.6), "Your secret word?", theme.accent)
            else:
                write(pen, (x, 1.6), "• • •" if word == HIDDEN else word, theme.accent)
        for number, (guess, said) in enumerate(
            zip(position.guesses, position.answers, strict=False)
        ):
            x, y = 7 * (number % 2), 2.9 + number // 2
            write(pen, (x + 3, y), guess, theme.text)
            write(pen, (x + 6.2, y), "✓" if said == "right" else said, theme.accent)


def write(pen: Pen, at: Point, words: str, colour: str) -> None:
    """Smaller if it is long. Chinese and Japanese letters are twice as wide as most."""
    if width := sum(2 if letter >= "\u2e80" else 1 for letter in words):
        pen.text(at, words, min(0.45, 6.5 / width), colour)
