"""Every probe in its order, for one variant of a game."""

from pathlib import Path

from parlor.check.effort import Effort
from parlor.check.findings import Finding
from parlor.check.hunt import Hunt, Probe, cause_of, first_choice, may_leave
from parlor.check.monitor import Monitor
from parlor.check.narrator import Narrator
from parlor.check.players import ComputerCheck, Viewer
from parlor.check.real_table import fault_at_a_real_table
from parlor.check.rules import Rules
from parlor.check.secrets_and_leaving import SecretsAndLeaving
from parlor.check.teams_and_moves import TeamsAndMoves
from parlor.check.whole_games import WholeGames
from parlor_client.games.kit import Game, Position
from parlor_client.games.queries import has_cards, has_secrets
from parlor_client.table.log.progress import MAX_MOVES

_REAL_TABLE = "real table"
"""It always gets one game, since its shuffles are slow."""


class Trial:
    def __init__(
        self, game: Game, package: Path, monitor: Monitor, effort: Effort, seed: int
    ) -> None:
        self._game, self._package, self._monitor = game, package, monitor
        self._effort, self._seed = effort, seed
        self._findings: list[Finding] = []
        self._stumbles: list[Finding] = []
        self.played: dict[str, int] = {}
        self.seen: dict[str, str] = {}
        self.notes: list[str] = []

    def run(self, terms: str, with_players: bool) -> list[Finding]:
        """In steps, since after some faults all else would fail too, and only confuse."""
        game, holds = self._game, self._holds
        rules, promises = Rules(game, self._monitor), SecretsAndLeaving(game)
        steady = holds(rules.predictable, 0.5) and holds(rules.unchanging, 0.5)
        hashable = holds(rules.hashable, 0.3) and steady and holds(rules.comparable, 0.3)
        carried = steady and holds(rules.carried, 0.3)
        if not (steady and holds(rules.well_formed, 1, "rules") and hashable and carried):
            return self._findings
        whole = WholeGames(game, self._package, self._monitor, terms)
        found = next(iter(self._stumbles), None) or whole.run(self._effort, self._seed)
        if found:
            return [*self._findings, found]
        self.seen, first = whole.seen, game.start()
        self._take_notes(first, whole.movers)
        holds(rules.strict, 1, "refusals")
        sound = not hasattr(first, "without") or holds(promises.all_are_in, 0.05)
        sound = sound and (not may_leave(game, first, ()) or holds(promises.leaving, 1, "leaving"))
        hides = has_secrets(first) or has_cards(first)
        if sound and hides:
            sound = holds(promises.secrets, 1, "secrets")
        sound = sound and self._teams_and_moves(first)
        if sound and hides and not (self._monitor.hung or self._effort.is_a_glance):
            found = fault_at_a_real_table(game, self._package, self._monitor, self._seed)
            self._findings += [found] if found else []
            self.played[_REAL_TABLE] = 1
        if sound and game.narrate:
            holds(Narrator(game).narrates, 0.5, "words")
        if sound and with_players:
            if holds(Viewer(game, self._monitor).draws, 2, "view"):
                self._try_to_move()
            holds(ComputerCheck(game).moves, 1, "bot")
        return self._findings or self._untried()

    def _teams_and_moves(self, first: Position) -> bool:
        game, probes = self._game, TeamsAndMoves(self._game)
        counts = any(hasattr(first, name) for name in ("points", "standing"))
        parts = (
            (game.teams or counts, probes.results, "results"),
            (game.forced_moves, probes.forced_moves, "forced moves"),
            (game.free_text, probes.free_text, "free text"),
        )
        sound = all(self._holds(probe, 0.5, part) for used, probe, part in parts if used)
        self.notes += probes.notes
        return sound

    def _untried(self) -> list[Finding]:
        """A part passes only on the games that were asked for."""
        short = (part for part, games in self.played.items() if games < self._effort.least)
        if parts := [part for part in short if part != _REAL_TABLE]:
            cause = f"a random game was not over after {MAX_MOVES:,} moves, which a table holds"
            return [Finding(f"{', '.join(parts)} could not be tried in full: {cause}")]
        return []

    def _take_notes(self, first: Position, movers: set[int]) -> None:
        sides = self._game.sides
        if not self._effort.is_a_glance:  # A glance may be a single game.
            idle = (side for player, side in enumerate(sides) if player not in movers)
            self.notes += (f"{side} never had a turn." for side in idle)
        goes_on = hasattr(first, "without") or has_cards(first)
        if len(sides) > 2 and not self._game.teams and not goes_on:
            self.notes.append(
                "If one player resigns or leaves, the others draw. To let them play on, give the "
                "position without(player)."
            )

    def _try_to_move(self) -> None:
        path = first_choice(self._game)
        try:
            Viewer(self._game, self._monitor).make_a_move(path)
        except (Exception, KeyboardInterrupt) as error:
            self._findings.append(Finding(cause_of(error, self._package), path))

    def _holds(self, probe: Probe, seconds: float, part: str = "") -> bool:
        """`seconds` is for a hundred games.

        Rules that crash would do so in every probe. That is left to a probe that stands for a
        whole `part`, and otherwise reported only if none of those meets it.
        """
        if self._monitor.hung:
            return False
        hunt = Hunt(self._game, self._package, self._monitor, probe, self._seed)
        found = hunt.run(self._effort, seconds, MAX_MOVES if part else 500)
        if part:
            self.played[part] = hunt.played
        if found and hunt.stumbled and not part:
            self._stumbles.append(found)
            return True
        if found:
            self._findings.append(hunt.shortened())
        return not found
