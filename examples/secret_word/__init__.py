from parlor_client.games.kit import Game

from .rules import GUESSES, LONGEST, Position, narrate

GAME = Game(
    package=__name__,
    slug="secret-word",
    title="Secret Word",
    sides=("Owl", "Lark"),
    start=Position,
    summary="Guess the other's word, in any language, before they guess yours.",
    rules=(
        "Agree on a language and a topic. Each of you then writes one word in secret.",
        "Take turns to guess. You are told how many different letters of your guess the word has.",
        f"The first right guess wins, and the sooner, the more points. Each has {GUESSES} guesses.",
    ),
    notation="Type a word.",
    free_text=lambda position: 0 if position.answering else LONGEST,
    forced_moves=lambda position: position.answering,
    draw_offers=True,
    narrate=narrate,
)
