from parlor_client.board.pen import Pen
from parlor_client.board.view import BoardView, Bounds, Button

from .rules import SIGNS, Position

HANDS = dict(zip(SIGNS, "✊✋✌", strict=True))


class View(BoardView[Position]):
    def arrange(self, aspect: float) -> Bounds:
        return Bounds(0, 0, 3, 2)

    def button_row(self) -> list[Button]:
        return [Button(sign.title(), sign) for sign in SIGNS]

    def draw(self, pen: Pen) -> None:
        pen.text((1.5, 0.5), "{} : {}".format(*self.position.score), 0.2, pen.theme.text)
        for player, sign in enumerate(self.position.shown):
            pen.text((0.5 + 2 * player, 0.5), HANDS[sign], 0.4, pen.theme.text)
        for sign in HANDS.keys() & self.position.chosen:  # The other player's is hidden.
            pen.text((1.5, 1.5), HANDS[sign], 0.4, pen.theme.accent)
