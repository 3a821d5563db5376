from parlor_client.games.cards import read_cards
from parlor_client.games.kit import Game
from parlor_client.words import say

from .record import narrate
from .rules import start

COLOURS = "#3b7de9", "#e2483d", "#e5a80f", "#2aa36b", "#9a5fe0", "#e86fb0"

GAME = Game(
    package=__name__,
    slug="crazy-eights",
    title=say("Crazy Eights"),
    sides=(say("Blue"), say("Red"), say("Yellow"), say("Green"), say("Purple"), say("Pink")),
    fewest=2,
    start=start,
    summary=say("Match suit or rank, and be first out of cards."),
    rules=(
        say(
            "Everybody gets five cards, or seven if two play, and one more is turned up. "
            "The first with no cards wins."
        ),
        say(
            "On your turn, play a card of the same suit or rank as the top one. Or play an eight, "
            "and name the suit to follow. If an eight was turned up, any card may follow it."
        ),
        say("Instead, you may draw one card. Then play it if it fits, or pass."),
        say(
            "When the stock is empty, the discards under the top card are shuffled into a new one. "
            "With nothing to draw, you may pass. If everybody does so in a row, the fewest cards "
            "win."
        ),
    ),
    notation=say("Type a card like QS, an eight and a suit like 8CH, draw or pass."),
    either_side_starts=True,
    colours=COLOURS,
    read_move=read_cards,
    narrate=narrate,
)
