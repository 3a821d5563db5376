from parlor_client.board.cards import CardView, draw_card
from parlor_client.board.pen import Pen

from .rules import Position


class View(CardView[Position]):
    def draw(self, pen: Pen) -> None:
        position = self.position
        self.draw_table(pen)
        if len(position.dealt) == 52:
            draw_card(pen, (0.7, 0.8), position.dealt[-1], 0.8)
            pen.text((0.7, 1.6), "Trumps", 0.18, "white")
        if position.trick:
            self.draw_trick(pen, position.leaders[-1], position.trick)
        elif position.played:  # A finished trick stays until the next lead.
            self.draw_trick(pen, position.leaders[-2], position.played[-4:])
        self.draw_hand(pen)
