"""Moves in words: the game's own, or else ours where the notation would tell a player nothing."""

from collections.abc import Sequence
from functools import cache

from parlor_client.games.kit import CHANCE, HIDDEN, Game, Position
from parlor_client.games.queries import LEFT, draws_from, secret_of
from parlor_client.words import say


def narration(
    game: Game,
    moves: Sequence[str],
    positions: Sequence[Position],
    names: tuple[str, ...],
    places: range,
) -> list[str | None]:
    """For the move at each of these places: words, "" to leave it as notation, or None to skip it.

    A deal is dozens of moves. So a draw that reads the same as the draw before it is skipped.
    """

    @cache
    def is_draw(place: int) -> bool:
        return place >= 0 and draws_from(positions[place]) is not None

    @cache
    def words(place: int) -> str | None:
        before, move, after = positions[place], moves[place], positions[place + 1]
        if game.narrate and (own := game.narrate(before, move, after, names)) != "":
            return own
        if move[0] == LEFT:
            return say("{name} is out.", name=names[int(move[1:])])
        if is_draw(place) and (is_draw(place - 1) or is_draw(place + 1)):
            return say("The cards are dealt.")
        return _plain_words(before, move, names)

    def repeats(place: int) -> bool:
        return is_draw(place) and is_draw(place - 1) and words(place) == words(place - 1)

    return [None if repeats(place) else words(place) for place in places]


def _plain_words(before: Position, move: str, names: tuple[str, ...]) -> str:
    owner = secret_of(before)
    if before.turn != CHANCE:
        is_hidden = owner is not None and move == HIDDEN
        return say("{name} has chosen.", name=names[owner or 0]) if is_hidden else ""
    if owner is None and draws_from(before) is None:
        return say("Rolled: {move}.", move=move)
    if owner is None:
        return say("Turned up: {move}.", move=move)
    if move == HIDDEN:
        return say("Dealt to {name}", name=names[owner])
    return say("Dealt to {name}: {move}", name=names[owner], move=move)
