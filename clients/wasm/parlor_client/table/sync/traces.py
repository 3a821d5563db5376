"""What a seat keeps apart from its log, so that it can put a lost one together again."""

from contextlib import suppress
from typing import NamedTuple

from parlor_client.table.log import signatures
from parlor_client.table.log.entries import Signed
from parlor_client.table.log.log import Log, Step
from parlor_client.table.log.marks import Mark

MAX_OWN_ENTRIES = 20


class LastSignature(NamedTuple):
    seat: int
    place: int
    signature: str


class Traces(NamedTuple):
    floor: Mark | None = None
    """The end of what others have signed, so that nobody can hand us a shorter log."""
    own_entries: tuple[Signed, ...] = ()
    """What we have signed since. If we forgot that, we might sign twice for one place."""
    last_signatures: tuple[LastSignature, ...] = ()
    """Of each other seat. A log in which that seat has signed again comes without it."""

    def with_others(self, steps: list[Step], floor: Mark) -> "Traces":
        """For more steps by other seats, which end at this floor."""
        new = (LastSignature(by, state.mark.length, text) for state, (_, by, text) in steps if text)
        latest = {each.seat: each for each in (*self.last_signatures, *new)}
        return Traces(floor, last_signatures=tuple(latest.values()))

    def with_ours(self, log: Log) -> "Traces":
        """For a log in which all after the floor is ours. Too many entries raise the floor."""
        steps = log.steps(max(self._start, log.head.length - MAX_OWN_ENTRIES))
        first = steps[0][0].mark if steps else None
        floor = first if first and first.length > self._start else self.floor
        return self._replace(floor=floor, own_entries=tuple(signatures.thinned(steps)))

    def recall(self, theirs: Log) -> Log | None:
        """Our log as it was, if it had entries of our own and another's reaches the floor."""
        if self.own_entries and (theirs.has(self.floor) if self.floor else theirs.state_at(0)):
            known = {each.place: each.signature for each in self.last_signatures}
            before = (
                signed._replace(signature=known.get(state.mark.length, signed.signature))
                for state, signed in theirs.until(self._start).steps()
            )
            with suppress(ValueError):
                return Log.at(theirs.base).extend((*before, *self.own_entries))
        return None

    @property
    def _start(self) -> int:
        return self.floor.length if self.floor else 0
