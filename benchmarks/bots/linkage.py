"""Hard against a greedy player, and its endings against a search of every move."""

from collections.abc import Iterator
from random import Random

from benchmarks.bots.players import (
    at_random,
    computer,
    greedy_linkage,
    match,
    perfect_linkage_winner,
)
from benchmarks.bots.rows import Figure, share
from parlor_client.games.linkage.rules import FEWER, MORE, Position


def measure(slices: int) -> Iterator[Figure]:
    games = match(Position(), computer("hard", slices), greedy_linkage, 100)
    yield share("beats greedy", [history[-1].winner == seat for seat, history in games], 0.75)
    for name, role in ("More", MORE), ("Fewer", FEWER):
        won = [history[-1].winner == role for seat, history in games if seat == role]
        yield share(f"  as {name}", won)

    # Most of those games are decided early, so closer ones add endings that can be spoilt.
    games += match(Position(), greedy_linkage, greedy_linkage, 300)
    games += match(Position(), at_random, at_random, 300)
    hurried, rng = computer("hard", 1), Random(0)
    kept = []
    for position in (position for _, history in games for position in history[-5:-1]):
        winning = [
            move
            for move in position.moves()
            if perfect_linkage_winner(position.play(move)) == position.turn
        ]
        if 0 < len(winning) < len(position.moves()):
            kept.append(hurried(position, rng) in winning)
    yield share("keeps a win in the last four plates, allowed one slice", kept, 1)
