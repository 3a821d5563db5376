from parlor_client.games.kit import Game, Option
from parlor_client.words import say

from .record import narrate
from .rules import read_move, start

COLOURS = ("#3b7de9", "#e2483d", "#e5a80f", "#2aa36b")

GAME = Game(
    package=__name__,
    slug="dots-and-boxes",
    title=say("Dots and Boxes"),
    sides=(say("Blue"), say("Red"), say("Yellow"), say("Green")),
    fewest=2,
    options=(Option("size", say("Board size"), ("3", "4", "5"), "4", ("3 × 3", "4 × 4", "5 × 5")),),
    start=start,
    summary=say("Draw lines and close the most boxes."),
    rules=(
        say("Take turns to draw one line between two neighbouring dots."),
        say(
            "Whoever draws the fourth side of a box owns it and moves again: "
            "once, even if the line closed two."
        ),
        say("When all lines are drawn, the most boxes win. Those who tie for the most draw."),
        say("Tap between two dots, or drag from one to the other."),
    ),
    notation=say("Type two neighbouring dots, like a1b1."),
    either_side_starts=True,
    colours=COLOURS,
    read_move=read_move,
    extra_turns=True,
    narrate=narrate,
)
