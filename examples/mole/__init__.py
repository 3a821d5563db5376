from parlor_client.games.kit import Game

from .rules import Position, narrate

GAME = Game(
    package=__name__,
    slug="mole",
    title="The Mole",
    sides=("Ash", "Birch", "Cedar", "Elm", "Fir", "Oak"),
    fewest=3,
    start=Position,
    summary="One of you works for the other side.",
    rules=(
        "One player is dealt the mole, and all others are agents. You see only your own role.",
        "The first player looks at somebody's role, and reports it, truly or not. With four or "
        "more players, that one then looks at another's: there is one look for every two players.",
        "Then all vote in secret. The agents win if the mole has more votes than anybody else.",
    ),
    notation="Type a player's number to look or to vote, and agent or mole to report.",
    narrate=narrate,
    teams=lambda position: position.teams,
    forced_moves=lambda position: position.stage == "show",
)
