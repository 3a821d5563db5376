"""A random game at the real table, with its own rules, keys and shuffles, among honest players.

The probes play with true moves, so that they can say what is wrong and show the shortest way there.
This has the last word: whatever they have missed, no honest game may stall or end in an accusation.
"""

from collections import deque
from collections.abc import Iterator
from pathlib import Path
from random import Random
from unittest.mock import patch

from parlor.check.findings import Finding, require
from parlor.check.hunt import cause_of, legal
from parlor.check.monitor import Monitor
from parlor_client.games import GAMES
from parlor_client.games.kit import HIDDEN, Game
from parlor_client.games.queries import PrivateView, Terms
from parlor_client.platforms.sodium import Sodium
from parlor_client.table.fair.secrets import Secrets
from parlor_client.table.log import rules, rules_of_games
from parlor_client.table.log.duties import Duty
from parlor_client.table.log.entries import Entry, Move, Setup
from parlor_client.table.log.marks import Checkpoint, Mark
from parlor_client.table.log.occupants import Occupant

_MOST_MOVES = 300


class RealTable:
    """Each player sits in the seat of their own number. Nothing is signed or sent."""

    def __init__(self, variant: Game, seed: int) -> None:
        seats, self._random = range(len(variant.sides)), Random(seed)
        people = tuple(Occupant(f"{seat:032x}") for seat in seats)
        setup = Setup(variant.slug, Terms(len(seats)))
        with patch.dict(GAMES, {variant.slug: variant}):
            self.state = rules_of_games.begin(
                Checkpoint(Mark(0, str(seed)), setup, people, games_played=1)
            )
        self._pages = [Secrets((f"{seed} {seat}",), self._random, Sodium()) for seat in seats]

    def seen_by(self, seat: int) -> PrivateView:
        return self._pages[seat].view(self.state, seat)

    @property
    def true_moves(self) -> list[str]:
        """Each secret as whoever may see it has it."""
        views = [self.seen_by(seat).moves for seat in range(len(self._pages))]
        places = range(len(self.state.moves))
        return [next((view[at] for view in views if view[at] != HIDDEN), HIDDEN) for at in places]

    def play(self) -> Iterator[None]:
        """Pauses before each choice of a player."""
        while not self.state.over and len(self.state.moves) < _MOST_MOVES:
            duties, turn = self.state.duties, self.state.position.turn
            require(duties, "nobody has anything to do")
            seat = turn if turn in duties else min(duties)
            if duties[seat] is Duty.MOVE:
                yield
            self.state = rules.after(self.state, self._entry_of(seat), seat)
        progress = self.state.progress
        require(not progress.cheated, f"player {progress.loser} is accused of cheating")
        require(not progress.stopped, "the game stops before its end")

    def _entry_of(self, seat: int) -> Entry:
        page, state = self._pages[seat], self.state
        if state.duties[seat] is Duty.MOVE:
            move = self._random.choice(legal(self.seen_by(seat).position))
            return page.as_entry(state, Move(seat, move))
        if not (entry := page.step_due(state, seat)):
            deque(page.work(state) or (), maxlen=0)
            entry = page.step_due(state, seat)
        assert entry
        return entry


def fault_at_a_real_table(game: Game, package: Path, monitor: Monitor, seed: int) -> Finding | None:
    table = RealTable(game, seed)
    try:
        for _ in table.play():
            monitor.alive()
    except (Exception, KeyboardInterrupt) as error:
        cause = cause_of(error, package).rstrip(".")
        advice = "Step through these moves in `parlor dev`, and compare the players' screens"
        return Finding(f"at a real table, with honest players: {cause}. {advice}", table.true_moves)
    return None
