"""Analysis of any game: its `evaluate` or random games estimate, and a full search proves."""

from collections.abc import Generator, Iterator
from itertools import chain, zip_longest
from math import log, sqrt
from random import Random
from typing import Any

from parlor_client.bots.analysis.proof import Endings, Prover, bounds
from parlor_client.bots.endings import results
from parlor_client.bots.lookahead import Evaluate, Lookahead
from parlor_client.bots.modules import evaluate_of
from parlor_client.games.kit import CHANCE, Position
from parlor_client.games.queries import MOST_SEATS

_MOVES_PER_SLICE = 30
_LONGEST_PLAYOUT = 300
"""One this long counts as a draw, since some games can go on for ever."""
_MARGIN = 0.001
"""Keeps an estimate from passing for a proof."""


class _PositionNode:
    """Of a Monte Carlo tree, with a total for each player."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.children: dict[str, _PositionNode] = {}
        self.visits, self.totals = 0, [0] * MOST_SEATS

    def mean(self, player: int) -> float:
        return self.totals[player] / (self.visits + 1)

    def next(self, rng: Random) -> "_PositionNode":
        mover, moves = self.position.turn, self.position.moves()
        if mover == CHANCE:
            move = rng.choice(moves)
        elif len(self.children) < len(moves):
            move = rng.choice([move for move in moves if move not in self.children])
        else:
            curiosity = 2 * log(self.visits)
            return max(
                self.children.values(),
                key=lambda child: child.mean(mover) + sqrt(curiosity / child.visits),
            )
        if move not in self.children:
            self.children[move] = _PositionNode(self.position.play(move))
        return self.children[move]


def outlooks(
    position: Position, players: int, rng: Random, memory: dict[Any, Any]
) -> Iterator[tuple[tuple[float, ...], str | None] | None]:
    root, prover = _PositionNode(position), Prover(players, memory)
    if evaluate := evaluate_of(position):
        yield from _judged(position, evaluate, prover, rng)
        return
    proving = prover.deepen(position)
    while True:
        next(proving, None)
        yield from _sample(root, players, rng)
        endings = prover.known(position)
        move = None if position.turn == CHANCE else _best(root, prover)
        likely = root.children.get(move or "", root)
        values = tuple(_within(endings, each, likely.mean(each)) for each in range(MOST_SEATS))
        yield values, move
        if endings.bit_count() == MOST_SEATS:
            return


def _judged(
    position: Position, evaluate: Evaluate, prover: Prover, rng: Random
) -> Iterator[tuple[tuple[float, ...], str | None] | None]:
    """Only the prover's values pass for proven, since looking ahead assumes more of the players."""
    estimates, latest = Lookahead(position, evaluate, rng).deepen(position), None
    # The last, empty step reports what the prover has found in its own last one.
    for estimate, _ in chain(zip_longest(estimates, prover.deepen(position)), [(None, None)]):
        if not (latest := estimate or latest):
            yield None
            continue
        (values, move), endings = latest, prover.known(position)
        padded = (*values, *[0.0] * (MOST_SEATS - len(values)))
        yield tuple(_within(endings, *each) for each in enumerate(padded)), move or None


def _sample(root: _PositionNode, players: int, rng: Random) -> Generator[None, None, None]:
    path = [root, root.next(rng)]
    while path[-1].visits and not path[-1].position.over:
        path.append(path[-1].next(rng))
    position = path[-1].position
    for played in range(1, _LONGEST_PLAYOUT):
        if position.over:
            break
        position = position.play(rng.choice(position.moves()))
        if played % _MOVES_PER_SLICE == 0:
            yield None
    for node in path:
        node.visits += 1
    for player, result in enumerate(results(position, players) if position.over else ()):
        for node in path:
            node.totals[player] += result


def _best(root: _PositionNode, prover: Prover) -> str:
    position, mover = root.position, root.position.turn
    worst, best = bounds(prover.known(position), mover)
    if worst == best > -1:  # The tree may not have come to the move that proves it.
        return max(
            position.moves(), key=lambda move: bounds(prover.known(position.play(move)), mover)
        )

    def merit(move: str) -> tuple[bool, int, float]:
        child = root.children[move]
        return bounds(prover.known(child.position), mover)[1] > -1, child.visits, child.mean(mover)

    return max(root.children, key=merit)


def _within(endings: Endings, player: int, estimate: float) -> float:
    worst, best = bounds(endings, player)
    if worst == best:
        return worst
    return min(max(estimate, worst + _MARGIN), best - _MARGIN) or _MARGIN
