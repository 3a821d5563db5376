"""A move that the coach speaks of, in the words that the record would have for it."""

from parlor_client.games.kit import Game, Position
from parlor_client.words import say


def in_words(game: Game, position: Position, move: str, names: tuple[str, ...]) -> str:
    """Such as "Red plays column 4". It has no full stop, since it goes into a longer sentence."""
    if game.narrate and (words := game.narrate(position, move, position.play(move), names)):
        return words.rstrip(".。!！")
    return say("{name} plays {move}", name=names[position.turn], move=move)


def advice(game: Game, position: Position, move: str, names: tuple[str, ...]) -> str:
    # Translators: {move} is a sentence such as "Red plays column 4".
    return say("Try this: {move}.", move=in_words(game, position, move, names))
