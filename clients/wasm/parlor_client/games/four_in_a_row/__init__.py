from parlor_client.games.kit import Game
from parlor_client.words import say

from .rules import Position

COLOURS = ("#f7c531", "#e2483d")


def narrate(before: Position, move: str, after: Position, names: tuple[str, ...]) -> str:
    return say("{name} plays column {column}", name=names[before.turn], column=move)


GAME = Game(
    package=__name__,
    slug="four-in-a-row",
    title=say("Four in a Row"),
    sides=(say("Yellow"), say("Red")),
    start=Position,
    summary=say("Drop discs and line up four."),
    rules=(
        say(
            "Take turns to drop a disc into one of the seven columns. "
            "It falls to the lowest free cell."
        ),
        say(
            "Four of your colour in a row, a column or a diagonal win. "
            "A full grid with no such line is a draw."
        ),
        say("Tap a column, or press 1 to 7."),
    ),
    notation=say("Type a column, 1 to 7."),
    either_side_starts=True,
    colours=COLOURS,
    narrate=narrate,
)
