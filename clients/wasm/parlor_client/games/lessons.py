"""Reads the `lesson.py` beside a game's rules. docs/kit.md has its format."""

from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from importlib import import_module
from importlib.util import find_spec
from typing import Any, NamedTuple

from parlor_client.games.kit import Game, Position
from parlor_client.games.queries import Terms, first_position, terms_for

MAX_TEXT = 140
"""More would not fit under the board on a small phone."""
_MOST_PATHS = 500


class Step(NamedTuple):
    text: str
    start: str | None = None
    """Sets the board up anew, with these moves made."""
    options: Mapping[str, Any] = {}
    player: int = 0
    """Whose screen it is, from this `start` on."""
    moves: str = ""
    """Those that the script plays as the step begins."""
    play: str = ""
    """Patterns for the learner's move. With none, there is only something to read."""
    wrong: str = ""

    def accepted(self, position: Position) -> list[str]:
        """In the order of the patterns, so the first is the one to show."""
        legal, patterns = position.moves(), self.play.split()
        return [move for pattern in patterns for move in legal if fnmatchcase(move, pattern)]

    def terms(self, game: Game) -> Terms:
        picked = dict(self.options)
        return terms_for(game, picked.pop("seats", None), **picked)


def lesson_of(game: Game) -> tuple[Step, ...]:
    """Empty if the game has none. Raises a `ValueError`, for the author, if it is malformed."""
    name = f"{game.package}.lesson"
    steps = getattr(import_module(name), "LESSON", ()) if find_spec(name) else ()
    if not isinstance(steps, list | tuple):
        raise ValueError("lesson.py: LESSON must be a list of steps.")
    return tuple(_step(number, fields) for number, fields in enumerate(steps, start=1))


def faults(game: Game) -> list[str]:
    """What a learner could run into, whichever of the accepted moves they choose."""
    try:
        return list(_walk(game, lesson_of(game)))
    except ValueError as error:
        return [str(error)]


def _step(number: int, fields: object) -> Step:
    where = f"lesson.py, step {number}"
    if not isinstance(fields, dict) or "text" not in fields:
        raise ValueError(f'{where}: a step is a dict with a "text".')
    for key, value in fields.items():
        if key not in Step._fields:
            raise ValueError(f"{where}: {key!r} is none of {', '.join(Step._fields)}.")
        if not isinstance(value, kind := {"options": dict, "player": int}.get(key, str)):
            raise ValueError(f"{where}: {key!r} must be of type {kind.__name__}.")
    if number == 1 or fields.keys() & {"options", "player"}:
        fields = {"start": ""} | fields
    return Step(**fields)


def _walk(game: Game, steps: tuple[Step, ...]) -> Iterator[str]:
    reached: list[Position] = []
    for number, step in enumerate(steps, start=1):
        where = f"lesson.py, step {number}"
        if max(len(step.text), len(step.wrong)) > MAX_TEXT:
            yield f"{where}: a text may have up to {MAX_TEXT} characters."
        try:
            if step.start is not None:
                if step.player not in range((terms := step.terms(game)).seats):
                    raise ValueError(f"there is no player {step.player}.")
                reached = [_after(first_position(game, terms), step.start)]
            reached = [_after(position, step.moves) for position in reached]
        except ValueError as error:
            raise ValueError(f"{where}: {error}") from None
        if not step.play:
            continue
        if number == len(steps):
            yield f"{where}: the last step sums up, and asks for no move."
        if not all(map(step.accepted, reached)):
            raise ValueError(f"{where}: no legal move matches {step.play!r}.")
        reached = [position.play(move) for position in reached for move in step.accepted(position)]
        reached = reached[:: len(reached) // _MOST_PATHS + 1]


def _after(position: Position, moves: str) -> Position:
    for move in moves.split():
        try:
            position = position.play(move)
        except ValueError as reason:
            raise ValueError(f"{move} cannot be played. {reason}") from None
    return position
