from parlor_client.games.kit import Game
from parlor_client.words import say

from .record import narrate
from .rules import Position, read_move, tally

GAME = Game(
    package=__name__,
    slug="linkage",
    title=say("Linkage"),
    sides=(say("More"), say("Fewer")),
    start=Position,
    summary=say("Split the colours up, or join them."),
    rules=(
        say(
            "One player is More and starts; the other is Fewer. You share a pool of 24 plates, "
            "six each of white, blue, red and yellow."
        ),
        say(
            "On your turn, lay any plate on two free cells. It may not share an edge with the last "
            "plate laid: those cells carry a cross. If nothing fits, you pass and the crosses go."
        ),
        say(
            "A region is a group of one colour, joined by edges. The game ends when no plate fits. "
            "With 12 or more regions More wins; otherwise Fewer does."
        ),
        say("Drag a plate onto the board, or tap it and then a cell."),
        say("Linkage was designed by Ethan Larson."),
    ),
    notation=say("Type a colour (W, B, R or Y) and two cells, like Ra1b1."),
    read_move=read_move,
    tally=tally,
    narrate=narrate,
)
