"""Looks for a position at which a probe fails, and then for a shorter way to one.

It tries the positions nearest the start, then whole random games. The shortened moves need not be
the shortest that exist.
"""

import time
from collections import deque
from collections.abc import Callable, Iterator
from itertools import product, zip_longest
from math import inf
from pathlib import Path
from random import Random

from parlor.check.effort import Effort
from parlor.check.findings import FaultError, Finding
from parlor.check.monitor import Monitor
from parlor_client.games.kit import CHANCE, Game, Position
from parlor_client.games.queries import LEFT, MOST_SEATS, cards_shown, has_cards, is_forced, without
from parlor_client.outside.package import place
from parlor_client.table.log.progress import MAX_MOVES

Moves = tuple[str, ...]
Probe = Callable[[Position, Moves], None]
"""Takes a position and the moves that led to it, and raises if something is wrong there."""

_NEAR_THE_START = 100
"""Positions that are all tried, in order of depth."""
_EVERY_MOVE_UNTIL, _THEN_EVERY = 200, 25
_AT_A_GLANCE = 9
"""A hunt that only glances tries this many near the start, and then one position in so many."""
_LEAVING = 0.02
"""The chance at each move that a player leaves, in every other game."""
_IDLING = 0.2
"""The chance, late in a card game, that a move is picked from all, and not from the cards."""
_SHORTENING_SECONDS = 2
_LEAVES = [f"{LEFT}{player}" for player in range(MOST_SEATS)]


def step(position: Position, move: str) -> Position:
    leaves = move in _LEAVES
    try:
        after = without(position, int(move[1:])) if leaves else position.play(move)
    except ValueError as error:
        if leaves:
            raise FaultError(f"without() must always go on, but raises: {error}", move) from error
        cause = f"moves() lists {move!r}, but play() refuses it as illegal: {error}"
        raise FaultError(cause, move) from error
    except BaseException as error:
        vars(error)["then"] = move
        raise
    if after is None:
        call = f"without({move[1:]})" if leaves else f"play({move!r})"
        raise FaultError(f"{call} returns None, not the next position", move)
    return after


def leavers(moves: Moves) -> list[int]:
    return [_LEAVES.index(move) for move in moves if move in _LEAVES]


def may_leave(game: Game, position: Position, moves: Moves) -> bool:
    """Whether a table would go on without one more player."""
    return hasattr(position, "without") and len(game.sides) - len(leavers(moves)) > 2


def legal(position: Position) -> list[str]:
    """In an order that is the same in every process."""
    if position.over:
        return []
    return sorted(set(position.moves()) if position.turn == CHANCE else position.moves(), key=str)


def replay(game: Game, moves: Moves) -> Position:
    position = game.start()
    for move in moves:
        position = step(position, move)
    return position


def first_choice(game: Game) -> Moves:
    """Rolls and forced moves, up to where a player has the first choice."""
    position, path, random = game.start(), Moves(), Random(0)
    while not position.over and (position.turn == CHANCE or is_forced(game, position)):
        path = (*path, random.choice(legal(position)))
        position = step(position, path[-1])
    return path


def cause_of(error: BaseException, package: Path) -> str:
    if isinstance(error, KeyboardInterrupt):  # From the monitor.
        error = TimeoutError("this never returns").with_traceback(error.__traceback__)
    return str(error) if isinstance(error, FaultError) else place(error, package)


class Hunt:
    def __init__(
        self, game: Game, package: Path, monitor: Monitor, probe: Probe, seed: int
    ) -> None:
        self._game, self._package, self._monitor, self._probe = game, package, monitor, probe
        self._random = Random(seed)
        self._shown_at: Moves = ()
        self._deadline = 0.0
        self._shortest = self._restless = False
        self.found: Finding | None = None
        self.stumbled = False
        """Whether that is something other than what the probe looks for."""
        self.played = 0
        """The games that were probed to their end."""

    def run(self, effort: Effort, seconds: float, most_moves: int) -> Finding | None:
        self._deadline = time.process_time() + effort.seconds(seconds) / 4
        self._near_the_start(_AT_A_GLANCE if effort.is_a_glance else _NEAR_THE_START)
        self._shortest, self._deadline = bool(self.found), inf
        for _ in () if self.found else effort.numbers(seconds):
            ended = self._one_game(most_moves, _AT_A_GLANCE if effort.is_a_glance else 1)
            self.played += ended
            # One endless game is enough, since each takes long.
            if self.found or (not ended and most_moves == MAX_MOVES):
                break
        return self.found

    @property
    def _in_time(self) -> bool:
        return time.process_time() < self._deadline

    def _near_the_start(self, positions: int) -> None:
        queue: deque[Moves] = deque([()])
        for _ in range(positions):
            if self.found or not queue or (queue[0] and not self._in_time):
                return
            moves = queue.popleft()
            queue += ((*moves, move) for move in self._try(moves))

    def _one_game(self, most: int, stride: int = 1) -> bool:
        """Whether it came to its end."""
        moves: list[str] = []
        at, self._restless = 0, not self._restless
        try:
            position = self._game.start()
            while self._in_time and (at := len(moves)) <= most:
                choices = legal(position)
                every = stride if at < _EVERY_MOVE_UNTIL else _THEN_EVERY
                if at % every == 0 or not choices or moves[-1] in _LEAVES:
                    self._examine(position, tuple(moves))
                if not choices:
                    return True
                going = self._leaves(position, tuple(moves)) if self._restless else []
                leaves = going and self._random.random() < _LEAVING
                if at >= _EVERY_MOVE_UNTIL:
                    choices = self._towards_the_end(position, choices)
                moves.append(self._random.choice(going if leaves else choices))
                position = step(position, moves[-1])
                self._monitor.alive()
        except (Exception, KeyboardInterrupt) as error:
            self._note(error, tuple(moves[:at]), *moves[at:])
        return False

    def _towards_the_end(self, position: Position, choices: list[str]) -> list[str]:
        """Players who draw cards as often as they play them would go on for thousands of moves."""
        if position.turn == CHANCE or not has_cards(position) or self._random.random() < _IDLING:
            return choices
        return [move for move in choices if cards_shown(position, move)] or choices

    def _leaves(self, position: Position, moves: Moves) -> list[str]:
        if position.over or not may_leave(self._game, position, moves):
            return []
        return [move for move in _LEAVES[: len(self._game.sides)] if move not in moves]

    def _try(self, moves: Moves) -> list[str]:
        """Probes the position after `moves`, if they are legal. Returns the moves from there."""
        done = 0
        try:
            position = self._game.start()
            for done, move in enumerate(moves):
                if move not in legal(position) + self._leaves(position, moves[:done]):
                    return []
                position = step(position, move)
            done, choices = len(moves), legal(position)
            self._examine(position, moves)
        except (Exception, KeyboardInterrupt) as error:
            self._note(error, moves[:done], *moves[done : done + 1])
            return []
        if choices and position.turn == CHANCE:
            # Or all the positions near the start would be those of the first roll.
            choices = choices[:: len(choices) // 2 + 1]
        return self._leaves(position, moves) + choices

    def _examine(self, position: Position, moves: Moves) -> None:
        self._monitor.alive()
        self._probe(position, moves)
        self._monitor.raise_what_it_saw()

    def _note(self, error: BaseException, moves: Moves, walking: str | None = None) -> None:
        """`walking` is the move that was being played, if it was not the probe that failed."""
        then = getattr(error, "then", walking)
        path = moves if then is None else (*moves, then)
        stumbled = bool(walking or error.__cause__ or not isinstance(error, FaultError))
        if seen := self._monitor.take():  # Whatever else went wrong, this came first.
            cause, stumbled = seen, False
        else:
            cause, stumbled = cause_of(error, self._package), stumbled and not self._monitor.hung
        if not self.found or len(path) < len(self._shown_at):
            self.found, self._shown_at, self.stumbled = Finding(cause, path), path, stumbled

    def shortened(self) -> Finding:
        if not (self._shortest or self._monitor.hung):
            self._shorten()
        assert self.found
        return self.found

    def _shorten(self) -> None:
        """By other games that stop sooner, and then by leaving moves out."""
        began = time.process_time()
        self._deadline = began + _SHORTENING_SECONDS / 2
        for _ in range(200):
            self._one_game(len(self._shown_at) - 1)
        self._deadline = began + _SHORTENING_SECONDS
        longer = None
        while longer != self._shown_at:
            longer = self._shown_at
            for fewer in _without_some(longer):
                if not self._in_time or longer != self._shown_at:
                    break
                self._try(fewer)


def _without_some(moves: Moves) -> Iterator[Moves]:
    size = len(moves) // 2
    while size:
        yield from (moves[:at] + moves[at + size :] for at in range(len(moves) - size + 1))
        size //= 2
    # Where players alternate, each has to lose a move.
    first, second = moves[::2], moves[1::2]
    for one, other in product(range(len(first)), range(len(second))):
        turns = zip_longest(first[:one] + first[one + 1 :], second[:other] + second[other + 1 :])
        yield tuple(move for turn in turns for move in turn if move is not None)
