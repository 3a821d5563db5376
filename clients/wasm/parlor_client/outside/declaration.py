"""What can be seen to be wrong with a game at once, and would otherwise fail at a friend's."""

import inspect
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from random import Random

from parlor_client.games.kit import Game, Option, squeeze
from parlor_client.games.queries import MAX_MOVE, MAX_TEXT, MOST_SEATS, longest_text
from parlor_client.outside.package import folder_of
from parlor_protocol.fields import Fields, MalformedError

_SAMPLED_MOVES = 200
_MOST_OPTIONS = 16


def declaration_faults(game: Game) -> Iterator[str]:
    try:
        Fields({"slug": game.slug}).slug("slug")
    except MalformedError:
        yield (
            f"the slug {game.slug!r} would be refused by a relay. "
            "Use up to 32 of a-z, 0-9 and -, starting with a letter or a digit"
        )
    for field in ("title", "summary", "notation"):
        if not isinstance(getattr(game, field), str):
            yield f"{field} must be text"
    if not _are_texts(game.rules):
        yield 'rules must be a tuple of paragraphs. One alone needs a comma: ("Like this.",)'
    yield from setup_faults(game)
    if game.revision is not None and not re.fullmatch(r"'[A-Za-z0-9]{1,16}'", repr(game.revision)):
        yield "revision must be text of up to 16 letters and digits"
    if not hasattr(sys.modules.get(game.package), "__path__"):
        yield "a game is a package, whose __init__.py makes GAME with package=__name__"
        return
    folder = folder_of(game)
    if not ((folder / "view.py").is_file() or (folder / "view/__init__.py").is_file()):
        yield f"{folder} has no view.py"
    bot = folder / "bot.py"
    if bot.is_file() and not re.search(rb"\b(search|evaluate)\b|import \*", bot.read_bytes()):
        yield (
            f"{bot} has no `search` or `evaluate`, by which the computer would play this game. "
            "A program that takes a seat belongs outside the game's package"
        )
    picture = folder / "picture.svg"
    if not (picture.is_file() and b"<svg" in picture.read_bytes()):
        yield f"{folder} has no picture.svg with an <svg> in it, for the lobby"


def setup_faults(game: Game) -> Iterator[str]:
    """Those with which a game cannot be started in every way that the lobby would offer."""
    sides, colours = game.sides, game.colours
    if not (_are_texts(sides) and 0 < len(sides) == len(set(map(squeeze, sides))) <= MOST_SEATS):
        yield f"sides must be 1 to {MOST_SEATS} names that differ in their letters or digits"
        return
    if colours is not None and not (_are_texts(colours) and len(colours) == len(sides)):
        yield "colours must have a CSS colour for each side"
    if game.fewest is not None and not (type(game.fewest) is int and 0 < game.fewest <= len(sides)):
        yield f"fewest must be a number of players, 1 to {len(sides)}"
    if not callable(game.teams) and (fault := teams_fault(game.teams, len(sides))):
        yield f"teams {fault}"
    for flag in ("draw_offers", "undo_in_turn"):
        if not isinstance(getattr(game, flag), bool):
            yield f"{flag} must be True or False"
    if not (callable(game.forced_moves) or isinstance(game.forced_moves, bool)):
        yield "forced_moves must be True, or a function of the position"
    text = game.free_text
    if not (callable(text) or (type(text) is int and 0 <= text <= MAX_TEXT)):
        yield f"free_text must be a length of up to {MAX_TEXT}, or a function that gives one"
    options = game.options
    if not (isinstance(options, tuple | list) and all(isinstance(o, Option) for o in options)):
        yield "options must be a tuple of Option. One alone needs a comma: (Option(...),)"
        return
    if len(options) > _MOST_OPTIONS:
        yield f"a game may have up to {_MOST_OPTIONS} options"
    names = [option.name for option in options]
    for option in options:
        if fault := _option_fault(option, taken=["seats", *names].count(option.name) > 1):
            yield f"the option {option.name!r} {fault}"
            return
    if not callable(game.start):
        yield "start must make the first position, as in start=Position, with no brackets"
    elif fault := _start_fault(game.start, ["seats"] * bool(game.fewest) + names):
        yield fault


def teams_fault(teams: object, players: int) -> str | None:
    if isinstance(teams, tuple | list) and all(isinstance(team, tuple | list) for team in teams):
        listed = [player for team in teams for player in team]
        are_players = all(type(player) is int and 0 <= player < players for player in listed)
        if are_players and len(set(listed)) == len(listed):
            return None
    return (
        f"must be tuples of players from 0 to {players - 1}, each in one at most, "
        f"as in ((0, 2), (1, 3)), not {teams!r}"
    )


def _option_fault(option: Option, taken: bool) -> str | None:
    name, title, choices, default, labels = option
    if taken or not (isinstance(name, str) and re.fullmatch(r"[a-z][a-z0-9_]{0,31}", name)):
        return "needs a name of its own: up to 32 of a-z, 0-9 and _, and not 'seats'"
    if not (isinstance(title, str) and title):
        return "needs a title, for the lobby"
    spelt = _are_texts(choices) and all(re.fullmatch(r"[a-z0-9]{1,16}", each) for each in choices)
    if not (spelt and len(set(choices)) == len(choices)):
        return "needs different texts as its choices, each of up to 16 of a-z and 0-9"
    if "players" in choices:
        return "cannot have the choice 'players', which a review link uses for the seats"
    if default not in choices:
        return "needs one of its choices as the default"
    if not (_are_texts(labels) and len(labels) in (0, len(choices))):
        return "needs a label for each choice, or none"
    return None


def _start_fault(start: Callable[..., object], names: list[str]) -> str | None:
    signature = inspect.signature(start)
    try:
        signature.bind(**dict.fromkeys(names))
        signature.bind()
    except TypeError as error:
        takes = f"take {', '.join(names)} by name, and " if names else ""
        return f"start must {takes}have a default for every argument: {error}"
    return None


def notation_fault(move: object) -> str | None:
    if not isinstance(move, str):
        return f"the move {move!r} is not text. Moves travel as text, such as {str(move)!r}"
    if len(move) > MAX_MOVE:
        return (
            f"the move {move!r} is longer than the {MAX_MOVE} characters that the wire carries. "
            "If players write their own, give the Game free_text"
        )
    if not move.isalnum():
        return (
            f"the move {move!r} would break a review link. "
            "Spell moves in letters and digits alone, as in 'a1a2'"
        )
    return None


def uncarried_move(game: Game) -> str | None:
    """Looks into a few random games. Anything else that is wrong there is for `parlor check`."""
    random = Random(0)
    with suppress(Exception):
        position = game.start()
        for _ in range(_SAMPLED_MOVES):
            moves = list(position.moves())
            spelt = [] if longest_text(game, position) else moves
            if fault := next(filter(None, map(notation_fault, spelt)), None):
                return fault
            position = game.start() if position.over else position.play(random.choice(moves))
    return None


def _are_texts(values: object) -> bool:
    return isinstance(values, tuple | list) and all(isinstance(value, str) for value in values)
