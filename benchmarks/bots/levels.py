"""How far apart the levels are."""

from collections.abc import Iterator

from benchmarks.bots.players import at_random, computer, greedy_four, greedy_linkage, match
from benchmarks.bots.rows import Figure
from parlor_client.bots import LEVELS
from parlor_client.games import GAMES

PAIRINGS = (
    ("easy", "random", 200),
    ("easy", "greedy", 200),
    ("medium", "greedy", 200),
    ("medium", "easy", 200),
    ("hard", "medium", 40),
)


def measure(slices: int) -> Iterator[Figure]:
    for slug, greedy in ("four-in-a-row", greedy_four), ("linkage", greedy_linkage):
        players = {level: computer(level, slices) for level in LEVELS}
        players |= {"random": at_random, "greedy": greedy}
        for one, other, count in PAIRINGS:
            games = match(GAMES[slug].start(), players[one], players[other], count)
            won = sum(history[-1].winner == seat for seat, history in games)
            drawn = sum(history[-1].winner is None for _, history in games)
            figure = f"{won} won, {drawn} drawn, {count - won - drawn} lost"
            yield Figure(f"{slug}: {one} against {other}", figure)
