from parlor_client.games.kit import Game, Option

from .rules import narrate, start

GAME = Game(
    package=__name__,
    slug="pig",
    title="Pig",
    sides=("Oak", "Elm", "Ash"),
    fewest=1,
    options=(Option("goal", "Play to", ("20", "50"), default="20"),),
    start=start,
    summary="Roll on, or keep what you have.",
    rules=(
        "Roll as often as you dare, and then hold to score the sum. A one loses that sum and ends "
        "your turn. The first to score the goal wins.",
    ),
    notation="Type roll or hold.",
    narrate=narrate,
    either_side_starts=True,
)
