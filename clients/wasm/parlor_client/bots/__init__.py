"""The computer player. docs/kit.md tells how a game brings a bot of its own."""

from collections.abc import Generator, Iterator
from functools import partial
from random import Random
from time import monotonic
from typing import cast

from parlor_client.bots.modules import beside_rules, evaluate_of
from parlor_client.bots.searching import Past, Search
from parlor_client.games.kit import CHANCE, REVEAL, Position
from parlor_client.games.queries import has_secrets

LEVELS = ("easy", "medium", "hard")
SECONDS = 0.9
# A hidden tab pauses us for long. That was no time to think, so most of it does not count.
_LONGEST_PAUSE = 0.05


def choose_move(
    position: Position,
    level: str,
    *,
    rng: Random | None = None,
    slices: int | None = None,
    past: Past | None = None,
) -> str:
    """`think`, all at once."""
    return at_once(think(position, level, rng=rng, slices=slices, past=past))


def at_once(thinking: Generator[None, None, str]) -> str:
    while True:
        try:
            next(thinking)
        except StopIteration as done:
            return str(done.value)


def think(
    position: Position,
    level: str,
    *,
    rng: Random | None = None,
    slices: int | None = None,
    past: Past | None = None,
) -> Generator[None, None, str]:
    """Works for a few milliseconds at each `next()`, and returns a move within about a second.

    `slices` replaces the clock by a count, so that a seeded `rng` gives the same move anywhere.
    In a game with secrets, `position` is as the mover sees it, and `past` is what to guess from.
    """
    if level not in LEVELS:
        raise ValueError(f"The level is easy, medium or hard, not {level!r}.")
    if position.over:
        raise ValueError("The game is over.")
    if position.turn in (CHANCE, REVEAL):
        raise ValueError("It is no player's turn.")
    search = _search_for(position, past)(position, level, rng or Random())
    return run(search, allow(slices))


def analyse(
    position: Position, *, rng: Random | None = None, slices: int | None = None
) -> dict[str, float]:
    """For each legal move, how the mover stands after it: from -1, lost, to 1, won.

    A value is exactly -1, 0 or 1 only if that is proven.
    """
    from parlor_client.bots.analysis import value_moves

    if has_secrets(position):
        raise ValueError("A game with secrets cannot be analysed.")
    if position.over:
        return {}
    if position.turn == CHANCE:
        raise ValueError("Nobody chooses this move: it is up to chance.")
    return value_moves(position, rng or Random(), allow(slices))


def run(search: Iterator[str | None], allowance: Iterator[object]) -> Generator[None, None, str]:
    best = None
    for move in search:
        best = move or best
        if next(allowance, None) is None and best:
            break
        yield
    if best is None:
        raise RuntimeError("The bot's search ended without a move.")
    return best


def allow(slices: int | None) -> Iterator[object]:
    """An item for each further slice that may be worked."""
    return _clock() if slices is None else iter(range(1, slices))


def _clock() -> Iterator[float]:
    spent, before = 0.0, monotonic()
    while spent < SECONDS:
        yield spent
        now = monotonic()
        spent += min(now - before, _LONGEST_PAUSE)
        before = now


def _search_for(position: Position, past: Past | None) -> Search:
    if own := getattr(beside_rules(position, "bot"), "search", None):
        return cast("Search", own)
    if evaluate := evaluate_of(position):
        from parlor_client.bots.lookahead import look_ahead

        return partial(look_ahead, evaluate=evaluate, past=past)
    from parlor_client.bots.general import search

    return partial(search, past=past)
