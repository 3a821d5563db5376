"""Ready-made drawing for card games. docs/cards.md shows how it is used."""

from parlor_client.board.cards.art import draw_card, draw_pile, draw_suit
from parlor_client.board.cards.view import CardView

__all__ = ["CardView", "draw_card", "draw_pile", "draw_suit"]
