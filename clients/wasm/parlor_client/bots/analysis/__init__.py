"""Who stands better, in any game with nothing hidden: proven where it can be, else estimated.

A shared first place counts as a draw. So does a game without a winner, unless it has only one side.
"""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any, NamedTuple

from parlor_client.bots.analysis import general
from parlor_client.bots.endings import results
from parlor_client.bots.modules import beside_rules, most_players
from parlor_client.games.kit import Position

Memory = dict[Any, Any]
"""What searches in one game have proven so far. Start with an empty one, and pass it to each."""


class Outlook(NamedTuple):
    values: tuple[float, ...]
    """For each player, from -1 for a loss to 1 for a win. Only a proven one is a whole number."""
    move: str | None = None
    """The best that was found."""

    def proven(self, player: int) -> bool:
        return self.values[player] in (-1, 0, 1)


def outlooks(
    position: Position, players: int, rng: Random, memory: Memory
) -> Iterator[Outlook | None]:
    """Yields after about a millisecond of work: an outlook that replaces the last, or None.

    It ends when it has nothing to add, which may be never.
    """
    if position.over:
        yield Outlook(results(position, players))
        return
    own = beside_rules(position, "bot_analysis")
    search = own.outlooks if own else partial(general.outlooks, players=players)
    for found in search(position, rng=rng, memory=memory):
        yield found and Outlook(*found)


def value_moves(position: Position, rng: Random, allowance: Iterator[object]) -> dict[str, float]:
    """Gives the unproven moves a slice each in turn, and goes on until each has a value."""
    mover, moves, players = position.turn, position.moves(), most_players(position)
    memory: Memory = {}
    searches = deque((move, outlooks(position.play(move), players, rng, memory)) for move in moves)
    values: dict[str, float] = {}
    while searches:
        move, search = searches.popleft()
        if next(allowance, None) is None and move in values:
            continue
        with suppress(StopIteration):
            if outlook := next(search):
                values[move] = float(outlook.values[mover])
            if not (outlook and outlook.proven(mover)):
                searches.append((move, search))
    return {move: values[move] for move in moves}
