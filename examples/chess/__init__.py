from parlor_client.games.kit import Game

from .rules import Position

GAME = Game(
    package=__name__,
    slug="chess",
    title="Chess",
    sides=("White", "Black"),
    colours=("ivory", "#2b2b33"),
    start=Position,
    summary="Trap the king.",
    rules=(
        "The usual rules apply. To castle, move the king two squares.",
        "A third repetition, or fifty moves each with no capture or pawn move, is a draw.",
    ),
    notation="Type two squares, like e2e4, and a letter to promote, like e7e8q.",
    narrate=lambda before, move, _, names: f"{names[before.turn]} plays {before.spell(move)}",
    draw_offers=True,
)
