from parlor_client.games.kit import Game

from .rules import Position, narrate

COLOURS = ("#3b82c4", "#e08a2e")

GAME = Game(
    package=__name__,
    slug="battleship",
    title="Battleship",
    sides=("Blue", "Orange"),
    colours=COLOURS,
    start=Position,
    summary="Hide five ships, and find the other fleet first.",
    rules=(
        "Both players hide five ships at the same time. Ships may touch, but not cross.",
        "Then take turns to fire at a cell. Whoever first sinks the other fleet wins.",
    ),
    notation="Type a cell, as in e5. For a ship, add h for across or v for down: c2h.",
    forced_moves=lambda position: bool(position.shot),
    narrate=narrate,
)
