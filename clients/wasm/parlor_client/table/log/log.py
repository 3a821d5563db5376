"""The room's log, cut down to the score and the last two games."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from parlor_client.table.log import rules, rules_of_games
from parlor_client.table.log.entries import Signed
from parlor_client.table.log.marks import Checkpoint, Mark
from parlor_client.table.log.persistent_list import PersistentList
from parlor_client.table.log.progress import MAX_MOVES
from parlor_client.table.log.state import MAX_OTHER_ENTRIES, State

MAX_LOG = 2 * (MAX_MOVES + MAX_OTHER_ENTRIES + 100)
"""Entries in two games. A roll that has begun at the limit of moves is still finished."""

Step = tuple[State, Signed]
"""An entry, with the state before it."""


@dataclass(frozen=True, eq=False)
class Log:
    """Every entry in it is legal. Whether each is signed is for `signatures.check` to say."""

    entries: PersistentList[Signed]
    states: PersistentList[State]
    """The state before each entry, and after the last."""

    @classmethod
    def at(cls, base: Checkpoint) -> "Log":
        return cls(PersistentList(), PersistentList([rules_of_games.begin(base)]))

    @cached_property
    def state(self) -> State:
        return self.states[-1]

    @cached_property
    def head(self) -> Mark:
        return self.state.mark

    @cached_property
    def base(self) -> Checkpoint:
        return self.states[0].opening

    @cached_property
    def previous_game(self) -> State | None:
        """As it was before the entry that ended it or began this one."""
        return self.state_at(self.state.opening.after.length - 1)

    @property
    def finished_game(self) -> State | None:
        games = self.state, self.previous_game
        return next((game for game in games if game and game.over), None)

    def extend(self, entries: Iterable[Signed]) -> "Log":
        """Raises a `ValueError` at the first entry that the rules refuse."""
        log = self
        for signed in entries:
            state = rules.after(log.state, signed.entry, signed.by)
            log = Log(log.entries.plus(signed), log.states.plus(state))
        return log

    def followed_by(self, longer: "Log") -> "Log":
        """With what a log that has our head adds to it, which need not be replayed again."""
        entries, states = self.entries, self.states
        for state, signed in longer.steps(self.head.length):
            entries, states = entries.plus(signed), states.plus(longer.state_after(state))
        return Log(entries, states)

    def trimmed(self) -> "Log":
        """Without the games before the last two."""
        previous = self.previous_game
        cut = self._index(previous.opening.after.length) if previous else 0
        if not cut:
            return self
        return Log(PersistentList(self.entries[cut:]), PersistentList(self.states[cut:]))

    def until(self, length: int) -> "Log":
        index = self._index(length)
        if index == len(self.entries):
            return self
        return Log(PersistentList(self.entries[:index]), PersistentList(self.states[: index + 1]))

    def state_at(self, length: int) -> State | None:
        index = self._index(length)
        return self.states[index] if 0 <= index < len(self.states) else None

    def state_after(self, before: State) -> State:
        return self.states[self._index(before.mark.length) + 1]

    def has(self, mark: Mark) -> bool:
        state = self.state if mark == self.head else self.state_at(mark.length)
        return state is not None and state.mark == mark

    def steps(self, start: int = 0, most: int = MAX_LOG) -> list[Step]:
        """From this length on."""
        index = max(self._index(start), 0)
        span = slice(index, index + most)
        return list(zip(self.states[span], self.entries[span], strict=False))

    def steps_back(self) -> Iterator[Step]:
        return zip(islice(reversed(self.states), 1, None), reversed(self.entries), strict=True)

    def shared_with(self, other: "Log") -> int | None:
        """The length up to which both logs are the same, or None if they share no place."""
        first = max(self.base.after.length, other.base.after.length)
        for length in range(min(self.head.length, other.head.length), first - 1, -1):
            if (state := self.state_at(length)) and other.has(state.mark):
                return length
        return None

    def _index(self, length: int) -> int:
        return length - self.base.after.length
