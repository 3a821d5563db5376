"""What this page knows of another's log, and fetching that log an excerpt at a time."""

from dataclasses import dataclass
from math import inf

from parlor_client.table.log.log import Log
from parlor_client.table.log.marks import Mark
from parlor_client.table.sync.notices import Fault
from parlor_client.table.wire.messages import NOTHING, Excerpt, Status

_DISPUTE_SECONDS = 3.0
"""Logs differ for a moment in every race. Only what lasts this long is a dispute."""
_ANSWER_SECONDS = 2.0


@dataclass
class Peer:
    status: Status | None = None
    """The latest, since either of us was last out of the room."""
    log: Log | None = None
    """As much of its log as we have fetched, while that is not ours too."""
    has_spoken: bool = False
    """To us alone, so that we have its key."""
    has_answered: bool = False
    """Since then, so that it knows who we are."""
    from_start: bool = False
    """We need its signatures for the part that we share as well."""
    fault: Fault | None = None
    at_odds_since: float = inf
    changed_at: float = -inf
    """When it last said something new."""

    # What we owe it, and what it owes us.
    request: Status | None = None
    told: Mark | None = None
    told_at: float = -inf
    asked_at: float = -inf
    unanswered_since: float = inf

    def hear(self, status: Status, now: float) -> bool:
        """Returns whether its log, or its answer at the door, has changed."""
        before = self.status
        is_news = not before or (before.head, before.door) != (status.head, status.door)
        self.changed_at = now if is_news else self.changed_at
        if before and before.door and not status.door:
            self.asked_at = -inf  # We have been let in.
        self.status, self.unanswered_since = status, inf
        if status.asks or status.fetch or status.knock:
            self.request = status
        return is_news

    def take(self, excerpt: Excerpt, ours: Log | None) -> None:
        """Raises a `ValueError` if the excerpt breaks the rules."""
        if isinstance(excerpt.after, Mark):
            sources = (self.log,) if self.from_start else (self.log, ours)
            start = next((log for log in sources if log and log.has(excerpt.after)), None)
            start = start and start.until(excerpt.after.length)
        else:
            start = Log.at(excerpt.after)
        if start:
            before, self.log = self.log, None
            self.log = start.extend(excerpt.entries).trimmed()
            if not before or self.log.head.length > before.head.length:
                self.asked_at = -inf  # It answers, so the next excerpt can be asked for at once.

    def fetch(self, ours: Log | None) -> Mark | None:
        """What to ask it for, if it has entries that we have not seen."""
        head = self.status.head if self.status and not self.status.door else NOTHING
        if head == NOTHING or (ours and ours.has(head)) or (self.log and self.log.has(head)):
            return None
        known = self.log or (None if self.from_start else ours)
        return known.head if known else NOTHING

    def judge(self, fault: Fault | None, now: float) -> None:
        self.fault = fault
        # A page whose branch has merely lost will come over, unless it says otherwise.
        at_odds = fault not in (None, Fault.DIFFERS) or (self.status and self.status.refuses)
        self.at_odds_since = min(self.at_odds_since, now) if at_odds else inf

    def make_peace(self, head: Mark) -> None:
        """One that holds our head has no quarrel with us, whatever either has said before."""
        if self.fault is not Fault.OTHER_RULES and self.status and self.status.head == head:
            self.fault, self.at_odds_since = None, inf

    @property
    def dispute_at(self) -> float:
        is_certain = self.fault is Fault.OTHER_RULES
        patience = 0.0 if is_certain else 1.5 if self.fault is Fault.SHUT_OUT else _DISPUTE_SECONDS
        return self.at_odds_since + patience

    @property
    def silent_at(self) -> float:
        """From when on it counts as frozen."""
        return self.unanswered_since + _ANSWER_SECONDS
