"""A bot for any game: Monte Carlo tree search, which also proves what is within its reach.

With secrets, each playout starts from another guess at them. All guesses share one tree, of the
moves as the bot would see them, so that it cannot plan to act on what it will not know.
"""

from collections.abc import Generator, Iterator
from itertools import repeat
from math import log, sqrt
from random import Random

from parlor_client.bots.endings import results
from parlor_client.bots.guessing import guesses
from parlor_client.bots.modules import most_players
from parlor_client.bots.searching import Past
from parlor_client.games.kit import CHANCE, HIDDEN, REVEAL, Position
from parlor_client.games.queries import MOST_SEATS, has_secrets, seen_by

_PLAYOUTS = {"easy": 6, "medium": 60, "hard": 100_000}
_MOVES_PER_SLICE = 20
# A playout this long counts as a draw, since some games can go on for ever.
_LONGEST_PLAYOUT = 300


class _MoveNode:
    """A move, and how it has turned out for whoever made it."""

    def __init__(self, mover: int) -> None:
        self.mover = mover
        self.children: dict[str, _MoveNode] = {}
        self.choices = 0
        """How many moves a player has from here. 0 where it is up to chance."""
        self.proven: Position | None = None
        """The end that best play leads to."""
        self.certain: int | None = None
        """The mover's result there."""
        self.visits = self.total = 0
        self.offered = 1
        """How often it could have been chosen. Under some guesses it is not legal."""

    def prove(self, end: Position) -> None:
        self.proven, self.certain = end, _results(end)[self.mover]

    @property
    def mean(self) -> float:
        return self.total / self.visits if self.certain is None else self.certain

    def choose(self, moves: list[str], rng: Random) -> str:
        """Each move once, and then UCB1 over those that are not known to lose."""
        legal = set(moves)
        tried = [move for move in self.children if move in legal]  # In random order, for ties.
        for move in tried:
            self.children[move].offered += 1
        if untried := [move for move in moves if move not in self.children]:
            return rng.choice(untried)

        def promise(move: str) -> tuple[bool, float]:
            child = self.children[move]
            return child.certain != -1, child.mean + sqrt(2 * log(child.offered) / child.visits)

        return max(tried, key=promise)

    def record(self, worth: tuple[int, ...]) -> None:
        self.visits += 1
        self.total += worth[self.mover]
        known = [child for child in self.children.values() if child.proven is not None]
        if known and self.choices:
            best = max(known, key=lambda child: child.mean)
            if best.proven is not None and (best.certain == 1 or len(known) == self.choices):
                self.prove(best.proven)

    def best_move(self) -> str:
        def merit(move: str) -> tuple[int, int, float]:
            child = self.children[move]
            # Of proven draws, none is better for having been visited more.
            return child.certain or 0, child.visits if self.proven is None else 0, child.mean

        return max(self.children, key=merit)


def search(
    position: Position, level: str, rng: Random, past: Past | None = None
) -> Iterator[str | None]:
    moves, secrets = list(position.moves()), has_secrets(position)
    rng.shuffle(moves)
    for tried, move in enumerate(moves, 1):
        if len(moves) == 1 or (not secrets and _results(position.play(move))[position.turn] == 1):
            yield move
            return
        if tried % _MOVES_PER_SLICE == 0:
            yield None
    worlds: Iterator[Position | None] = repeat(position)
    if past and secrets:
        yield moves[0]  # A guess that fits may be long in coming.
        worlds = guesses(past, position, rng)
    root, playouts = _MoveNode(position.turn), _PLAYOUTS[level]
    for world in worlds:
        if world is None:
            yield None
            continue
        path, reached = _descend(root, world, rng)
        worth = _results((yield from _play_out(reached, rng)))
        for node in reversed(path):
            node.record(worth)
        yield root.best_move()
        if root.proven is not None or root.visits == playouts:
            return


def _descend(root: _MoveNode, position: Position, rng: Random) -> tuple[list[_MoveNode], Position]:
    """The way to a proven node or a new one, and the position to go on from."""
    path = [node := root]
    while node.proven is None and _goes_on(position) and (node.visits or node is root):
        turn, unseen = position.turn, root.mover not in (seen_by(position) or [root.mover])
        if turn == CHANCE or unseen:
            move = rng.choice(position.moves())
        else:
            move = node.choose(moves := list(position.moves()), rng)
            node.choices = len(moves)
        position = position.play(move)
        if (seen := HIDDEN if unseen else move) not in node.children:
            node.children[seen] = _MoveNode(turn)
        path.append(node := node.children[seen])
    if position.over and not has_secrets(position):  # A guess proves nothing.
        node.prove(position)
    return path, position if node.proven is None else node.proven


def _play_out(position: Position, rng: Random) -> Generator[None, None, Position]:
    for played in range(1, _LONGEST_PLAYOUT):
        if not _goes_on(position):
            break
        position = position.play(rng.choice(position.moves()))
        if played % _MOVES_PER_SLICE == 0:
            yield None
    return position


def _goes_on(position: Position) -> bool:
    """With no past to guess from, the search can see no further than the next showing."""
    return not position.over and position.turn != REVEAL


def _results(end: Position) -> tuple[int, ...]:
    """A game that is not over counts as a draw."""
    return results(end, most_players(end)) if end.over else (0,) * MOST_SEATS
