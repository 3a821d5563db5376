"""Runs inside Pyodide: hard plays itself, the coach reviews that, and every slice is timed."""

import json
from itertools import pairwise
from random import Random
from time import perf_counter

from js import process

from parlor_client.bots import think
from parlor_client.bots.analysis.review import GameAnalysis
from parlor_client.games import GAMES, kit
from parlor_client.games.queries import has_secrets


def cpu_seconds() -> float:
    """Slices are timed by this, so that other work on the machine does not count."""
    used = process.cpuUsage()
    return (used.user + used.system) / 1e6


def time_game(position: kit.Position) -> tuple[list[float], list[float], list[float]]:
    steps, answers, rng = [], [], Random(0)
    positions, moves = [position], []
    while not position.over:
        if position.turn == kit.CHANCE:
            position = position.play(rng.choice(position.moves()))
            continue
        thinking, move = think(position, "hard", rng=rng), None
        asked = perf_counter()
        while move is None:
            before = cpu_seconds()
            try:
                next(thinking)
            except StopIteration as done:
                move = done.value
            steps.append(cpu_seconds() - before)
        answers.append(perf_counter() - asked)
        moves.append(move)
        positions.append(position := position.play(move))
    if has_secrets(position):  # The coach reviews no such game.
        return steps, answers, []
    marks = [cpu_seconds(), *(cpu_seconds() for _ in GameAnalysis(positions, moves, 2).work())]
    return steps, answers, [end - start for start, end in pairwise(marks)]


print(json.dumps({slug: time_game(game.start()) for slug, game in GAMES.items()}))
