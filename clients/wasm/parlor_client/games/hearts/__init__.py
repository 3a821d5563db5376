from parlor_client.games.kit import Game, Option
from parlor_client.words import say

from .record import narrate
from .rules import read_move, start

COLOURS = "#3b7de9", "#e2483d", "#9a5fe0", "#2aa36b"

GAME = Game(
    package=__name__,
    slug="hearts",
    title=say("Hearts"),
    sides=(say("South"), say("West"), say("North"), say("East")),
    colours=COLOURS,
    options=(
        Option(
            "length",
            say("Length"),
            ("hand", "50", "100"),
            default="50",
            labels=(say("One hand"), say("To 50"), say("To 100")),
        ),
    ),
    start=start,
    summary=say("Take no hearts, and dodge the queen of spades."),
    rules=(
        say(
            "Each of four players gets 13 cards, and passes three: to the left in the first hand, "
            "to the right in the second, across in the third, and not at all in the fourth."
        ),
        say(
            "The two of clubs leads. Follow suit if you can. The highest card of the suit led "
            "takes the trick, and its player leads next. Aces are high."
        ),
        say(
            "Each heart that you take costs 1 point, and the queen of spades 13. Neither may be "
            "played to the first trick, and hearts may not be led until one of them has been "
            "played, unless you hold nothing else."
        ),
        say(
            "Whoever takes all 26 points gets none, and each of the others gets 26. The game is "
            "one hand, or lasts until somebody has 50 or 100. The fewest points win."
        ),
    ),
    notation=say("Type a card, like QS or 10h, or three cards to pass."),
    read_move=read_move,
    narrate=narrate,
    forced_moves=lambda position: position.seeks_lead,
)
