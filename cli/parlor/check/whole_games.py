"""Plain random games, with no probe: to see that they end, and that two processes see the same."""

import time
from collections.abc import Iterator
from pathlib import Path
from random import Random

from parlor.check.effort import Effort
from parlor.check.findings import Finding
from parlor.check.hunt import cause_of, legal, step
from parlor.check.monitor import Monitor
from parlor.check.rules import outcome
from parlor_client.games.kit import Game, Position
from parlor_client.table.log.progress import MAX_MOVES

_ENDLESS_SECONDS = 10
_WITNESSED_GAMES, _WITNESSED_MOVES = 20, 200


class WholeGames:
    def __init__(self, game: Game, package: Path, monitor: Monitor, terms: str) -> None:
        self._game, self._package, self._monitor = game, package, monitor
        self._terms = terms
        self._moves: list[str] = []
        self.seen: dict[str, str] = {}
        """What some moves have led to, in the first few games."""
        self.movers: set[int] = set()

    def run(self, effort: Effort, seed: int) -> Finding | None:
        for number in effort.numbers(seconds=1):
            try:
                found = self._play(Random(f"{seed} {number}"), number < _WITNESSED_GAMES)
            except (Exception, KeyboardInterrupt) as error:
                return Finding(cause_of(error, self._package), self._moves)
            if found:
                return found
        return None

    def _play(self, random: Random, witnessed: bool) -> Finding | None:
        """A game may well be able to go round in circles, as long as random play gets out."""
        deadline, limit = time.process_time() + _ENDLESS_SECONDS, f"{MAX_MOVES:,} moves"
        self._moves = []
        position = self._game.start()
        for count in range(MAX_MOVES):
            self._monitor.alive()
            if witnessed and count < _WITNESSED_MOVES:
                self.seen[f"{self._terms}|{' '.join(self._moves)}"] = outcome(position)
            if position.over:
                return None
            if time.process_time() > deadline:
                limit = f"{_ENDLESS_SECONDS} s"
                break
            self.movers.add(position.turn)
            self._moves.append(random.choice(legal(position)))
            position = step(position, self._moves[-1])
        cause = (
            f"the game never ends: random play was not over after {limit}. "
            "Add a rule that ends it, such as a draw after so many moves"
        )
        if circle := min(self._circles(), key=len, default=None):
            return Finding(f"{cause}. These moves come back to an earlier position", circle)
        return Finding(cause)

    def _circles(self) -> Iterator[list[str]]:
        """Late in the game that did not end: each time that it came round, by a short way."""
        position, way = self._game.start(), list[str]()
        places: dict[Position, int] = {position: 0}
        for count, move in enumerate(self._moves):
            self._monitor.alive()
            position = step(position, move)
            way.append(move)
            if (place := places.setdefault(position, len(way))) < len(way):
                if 2 * count > len(self._moves):
                    yield way[:]
                del way[place:]
                while len(places) > place + 1:
                    places.popitem()
