"""Who can play in a match: a level of the computer, random moves, or a file of the user's."""

import runpy
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from parlor_client.bots import LEVELS, allow, at_once, choose_move, run
from parlor_client.bots.lookahead import look_ahead
from parlor_client.bots.searching import Past
from parlor_client.games.kit import Position
from parlor_client.outside.package import GameError, place

Bot = Callable[[Position, Past, Random], str]
"""It gets the game as its player sees it."""


def bot_named(name: str, slices: int | None) -> Bot:
    if (level := name.lower()) in LEVELS:
        return lambda seen, past, rng: choose_move(seen, level, rng=rng, slices=slices, past=past)
    if level == "random":
        return lambda seen, past, rng: rng.choice(seen.moves())
    if not Path(name).is_file():
        raise GameError(f"{name} is neither {', '.join(LEVELS)} or random, nor a Python file")
    file = Path(name).resolve()
    try:
        names = runpy.run_path(str(file))
    except Exception as error:
        raise GameError(f"{name} cannot be run: {place(error, file.parent)}") from error
    if "choose" in names:
        return lambda seen, past, rng: str(names["choose"](seen))
    if "search" in names or "evaluate" in names:
        return partial(_as_a_games_own, names, slices)
    raise GameError(f"{name} needs a function choose(position) that returns a move")


def _as_a_games_own(
    names: dict[str, Any], slices: int | None, seen: Position, past: Past, rng: Random
) -> str:
    """The file is written like a bot.py, and plays as that would at level hard."""
    search = names.get("search") or partial(look_ahead, evaluate=names["evaluate"], past=past)
    return at_once(run(search(seen, "hard", rng), allow(slices)))
