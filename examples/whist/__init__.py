from parlor_client.games.cards import read_cards
from parlor_client.games.kit import Game

from .rules import Position, narrate

GAME = Game(
    package=__name__,
    slug="whist",
    title="Whist",
    sides=("South", "West", "North", "East"),
    teams=((0, 2), (1, 3)),
    start=Position,
    summary="Take tricks with the partner who sits opposite.",
    rules=(
        "Each gets 13 cards. The last one is turned up, and its suit is trumps.",
        "Follow suit if you can. The highest trump takes the trick, or else the highest card of "
        "the suit led. Partners score a point for each of their tricks over six.",
    ),
    notation="Type a card, like QS or 10h.",
    read_move=read_cards,
    narrate=narrate,
)
