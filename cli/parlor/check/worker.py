"""One process of a check: `worker.py examine|witness PACKAGE GAMES SEED` prints JSON.

Both play the same random games and say what they saw. Only the first looks for faults.
"""

import json
import os
import sys
from contextlib import suppress
from pathlib import Path

from parlor.check.effort import Effort
from parlor.check.findings import Finding, Report
from parlor.check.hunt import cause_of
from parlor.check.monitor import Monitor
from parlor.check.trial import Trial
from parlor.check.variants import variants
from parlor.check.whole_games import WholeGames
from parlor_client.games import lessons
from parlor_client.games.kit import Game
from parlor_client.outside import import_game
from parlor_client.outside.declaration import declaration_faults, setup_faults
from parlor_client.outside.package import GameError
from parlor_web.builder.games import lacking_imports


class Examination:
    def __init__(self, package: Path, effort: Effort, seed: int) -> None:
        self._package, self._effort, self._seed = package, effort, seed
        self._monitor = Monitor(package)
        self._findings: list[Finding] = []
        self._played: dict[str, int] = {}
        self._notes: list[str] = []
        self.seen: dict[str, str] = {}

    def run(self) -> Report:
        self._findings += map(Finding, lacking_imports(self._package))
        with self._monitor.watching():
            if game := self._import():
                self._findings += map(Finding, declaration_faults(game))
                if not any(setup_faults(game)):
                    self._play(game)
        title = game.title if game else self._package.name
        return Report(title, self._findings, self._played, list(dict.fromkeys(self._notes)))

    def _import(self) -> Game | None:
        game, fault = None, None
        try:
            game = import_game(self._package)
        except GameError as error:
            fault = None if self._findings else str(error)  # A missing import is found already.
        except KeyboardInterrupt:
            fault = "importing the game never ends"
        if fault := self._monitor.take() or fault:
            self._findings.append(Finding(fault))
        return game

    def _play(self, game: Game) -> None:
        """Each variant in turn, until one has a fault. That would mostly show in the rest too."""
        importable, every = not self._findings, variants(game)
        for number, (terms, variant) in enumerate(every.items()):
            effort = self._effort._replace(share=1 / len(every) if number else 1)
            trial = Trial(variant, self._package, self._monitor, effort, self._seed)
            found = trial.run(terms, with_players=importable)
            self._findings += (finding._replace(terms=terms) for finding in found)
            self._played = trial.played | self._played
            self._notes += trial.notes
            self.seen |= trial.seen
            if found:
                return
        self._findings += map(Finding, self._lesson_faults(game))

    def _lesson_faults(self, game: Game) -> list[str]:
        try:
            return lessons.faults(game)
        except (Exception, KeyboardInterrupt) as error:
            return [cause_of(error, self._package)]


def main(job: str, package: Path, effort: Effort, seed: int) -> dict[str, object]:
    if job == "examine":
        examination = Examination(package, effort, seed)
        return examination.run()._asdict() | {"seen": examination.seen}
    monitor = Monitor(package)
    # Whatever goes wrong here, the examination finds too, and explains.
    with suppress(GameError, KeyboardInterrupt), monitor.watching():
        game, seen = import_game(package), dict[str, str]()
        every = {} if any(setup_faults(game)) else variants(game)
        for number, (terms, variant) in enumerate(every.items()):
            whole = WholeGames(variant, package, monitor, terms)
            found = whole.run(effort._replace(share=1 / len(every) if number else 1), seed)
            seen |= whole.seen
            if found:
                break
        return {"seen": seen}
    return {}


if __name__ == "__main__":
    job, package, effort, seed = sys.argv[1:]
    answer = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # The game may print.
    with answer:
        json.dump(
            main(job, Path(package), Effort(*json.loads(effort)), int(seed)), answer, default=repr
        )
