"""Hints and turning points in weak players' games of Four in a Row, judged by a perfect solver."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate
from random import Random

from bitbully import BitBully, Board

from benchmarks.bots.players import Player, at_random, computer, greedy_four
from benchmarks.bots.rows import Figure, share
from parlor_client.bots.analysis.hint import hint
from parlor_client.bots.analysis.review import GameAnalysis, TurningPoint
from parlor_client.games import kit
from parlor_client.games.four_in_a_row.rules import MOVES, Position

GAMES = 200

HINTS = "hints that keep the best result, where the move matters"
_PHASES = "  with up to 6 discs", "  with 7 to 13", "  with more"
LAST_CHANCE = "games in which the loser's last chance is marked"
_PROVEN = "  as certain"
CERTAIN = "certain marks that are right, with their better moves"
_DOUBTFUL = "doubtful marks on moves that did throw something away"
_MISTAKES = "moves that did, marked"
_TARGETS = {
    HINTS: 0.95,
    **dict.fromkeys(_PHASES, 0),
    LAST_CHANCE: 0.9,
    _PROVEN: 0,
    CERTAIN: 1,
    _DOUBTFUL: 0,
    _MISTAKES: 0,
}

Values = dict[str, int]
"""For each move, the mover's result with perfect play."""


def measure(slices: int) -> Iterator[Figure]:
    cases = judge_games(GAMES, slices)
    return (share(what, cases[what], target) for what, target in _TARGETS.items())


def judge_games(count: int, slices: int) -> dict[str, list[bool]]:
    """For each line of the report, whether it held in each of its cases."""
    solver, cases = BitBully(), defaultdict[str, list[bool]](list)
    for moves in map(_game, range(count)):
        columns = [MOVES.index(move) for move in moves]
        truths = [move_values(solver, columns[:at]) for at in range(len(moves))]
        for what, outcome in (*_hints(moves, truths, slices), *_marks(moves, truths)):
            cases[what].append(outcome)
    return cases


def _hints(moves: list[str], truths: list[Values], slices: int) -> Iterator[tuple[str, bool]]:
    positions = accumulate(moves[:-1], Position.play, initial=Position())
    for at, (position, truth) in enumerate(zip(positions, truths, strict=True)):
        if len(set(truth.values())) > 1:
            kept = truth[hinted(position, slices)] == max(truth.values())
            yield HINTS, kept
            yield _PHASES[(at > 6) + (at > 13)], kept


def _marks(moves: list[str], truths: list[Values]) -> Iterator[tuple[str, bool]]:
    points = {point.at: point for point in _turning_points(moves)}
    best = [max(truth.values()) for truth in truths]
    threw = [truths[at][move] < best[at] for at, move in enumerate(moves)]
    for at, point in points.items():
        if point.threw_away is None:
            yield _DOUBTFUL, threw[at]
        else:
            yield CERTAIN, threw[at] and point.threw_away == truths[at][point.better] == best[at]
    yield from ((_MISTAKES, at in points) for at in range(len(moves)) if threw[at])
    # A draw has no loser, and Red may lose without ever having had a chance.
    chances = [at for at in range(len(moves) % 2, len(moves), 2) if best[at] >= 0]
    if truths[-1][moves[-1]] == 1 and chances:
        point = points.get(chances[-1])
        yield LAST_CHANCE, bool(point)
        yield _PROVEN, bool(point and point.threw_away is not None)


def hinted(position: Position, slices: int) -> str:
    thinking = hint(position, Random(0), slices)
    while True:
        try:
            next(thinking)
        except StopIteration as done:
            return done.value


def _turning_points(moves: list[str]) -> list[TurningPoint]:
    analysis = GameAnalysis(list(accumulate(moves, Position.play, initial=Position())), moves, 2)
    for _ in analysis.work():
        pass
    return analysis.turning_points


def _game(seed: int) -> list[str]:
    """Between any two of four imperfect players."""
    rng, medium = Random(seed), computer("medium", 250)

    def careless(position: kit.Position, rng: Random) -> str:
        return (at_random if rng.random() < 0.15 else medium)(position, rng)

    kinds: list[Player] = [greedy_four, computer("easy", 250), medium, careless]
    players, position, moves = rng.choices(kinds, k=2), Position(), []
    while not position.over:
        moves.append(players[position.turn](position, rng))
        position = position.play(moves[-1])
    return moves


def move_values(solver: BitBully, columns: list[int]) -> Values:
    scores = solver.score_all_moves(Board(columns))
    return {MOVES[column]: (score > 0) - (score < 0) for column, score in scores.items()}
