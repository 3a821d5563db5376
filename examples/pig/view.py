from parlor_client.board.pen import Pen
from parlor_client.board.view import BoardView, Bounds, Button

from .rules import Position


class View(BoardView[Position]):
    def arrange(self, aspect: float) -> Bounds:
        return Bounds(0, 0, 2, 1.4)

    def button_row(self) -> list[Button]:
        return [Button("Roll", "roll"), Button("Hold", "hold")]

    def draw(self, pen: Pen) -> None:
        position, theme = self.position, pen.theme
        for player, name in enumerate(self.scene.names):
            x = (2 * player + 1) / len(position.scores)
            colour = theme.accent if player == position.player else theme.quiet
            pen.text((x, 0.15), name[:8], 0.08, colour)
            pen.text((x, 0.4), str(position.scores[player]), 0.18, colour)
        if self.scene.moves and self.scene.moves[-1].isdigit():
            pen.text((0.5, 1), "⚀⚁⚂⚃⚄⚅"[int(self.scene.moves[-1]) - 1], 0.5, theme.text)
        pen.text((1.5, 1), f"+{position.at_stake}", 0.25, theme.text)
