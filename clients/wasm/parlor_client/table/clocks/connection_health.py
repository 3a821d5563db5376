"""Who is in the room, and for how long this page has been out of touch with it.

A page that was there all along knows what happened, and need take nobody's word. One that was
closed, frozen or offline does not. So the time that it has missed bounds what it will believe.
"""

from collections.abc import Callable, Iterable
from math import inf
from typing import NamedTuple

from parlor_protocol.limits import SILENT_AFTER

TICK = 1.0
_ASLEEP = 2.5
"""A ticking page that has had no tick for so long was frozen."""
_PING_EVERY, _SLOW_ECHO = 2.0, 0.5
_QUEUE_SECONDS = 2.0
"""After a break, what arrives at first may have waited in the socket, and so be old."""
_LONG_TOGETHER = SILENT_AFTER + 7
"""Whoever has shared the room with us for so long has had every chance to tell us their news."""


class Elapsed(NamedTuple):
    seconds: float
    missed: float
    """For how long we were out of touch. It is more than `seconds` if the device's clock slept."""


class ConnectionHealth:
    def __init__(self, me: str, now: Callable[[], float], epoch_ms: Callable[[], int]) -> None:
        self._me, self._now, self._epoch_ms = me, now, epoch_ms
        self.at, self.date = now(), epoch_ms()
        self.present: dict[str, float] = {}
        """Each member in the room, and since when. Nobody is while our own socket is down."""
        self._gone_at: dict[str, float] = {}
        self._missed: dict[str, float] = {}
        self._unnoticed = 0.0
        self._outage = self.has_broken_down = self.wants_ping = False
        self.ticking = False
        """At a table with a clock, the page looks at the time every `TICK`, and pings."""
        self._pinged_at, self._is_pinging = -inf, False
        self.in_touch_since = inf

    @property
    def in_room(self) -> bool:
        return self._me in self.present and not self._outage

    def missed(self, member: str) -> float:
        """The seconds that we have been out of touch since we last had this member's news."""
        return self._missed.get(member, inf)

    def caught_up_at(self, member: str) -> float:
        """From when on we have missed nothing of this member's, even if they say nothing."""
        return max(self.present.get(member, inf), self.in_touch_since) + _LONG_TOGETHER

    def present_for(self, member: str) -> float:
        return self.at - self.present.get(member, inf)

    def gone_at(self, member: str) -> float:
        """When we last saw them go, if ever."""
        return self._gone_at.get(member, -inf)

    def absent_since(self, member: str) -> float:
        """As far as we have seen it ourselves."""
        if member in self.present or not self.in_room:
            return inf
        return max(self.gone_at(member), self.in_touch_since)

    def advance(self) -> Elapsed:
        """Counts the time since the last call. It comes before anything else in every event."""
        now, date = self._now(), self._epoch_ms()
        seconds = now - self.at
        # On some devices the steady clock stands still during sleep, and only the date goes on.
        longest = max(seconds, abs(date - self.date) / 1000)
        waited = now - self._pinged_at if self._is_pinging else 0
        is_cut_off = not self.in_room or (self.ticking and longest > _ASLEEP)
        missed = longest if is_cut_off else min(max(waited - _SLOW_ECHO, 0), seconds)
        if is_cut_off or self._unnoticed or waited > _ASLEEP:
            self.in_touch_since = now if self.in_room else inf
        missed, self._unnoticed = missed + self._unnoticed, 0
        self.at, self.date = now, date
        self._missed = {member: total + missed for member, total in self._missed.items()}
        for member in self.present:
            if now >= self.caught_up_at(member):
                self._missed[member] = 0
        if self.ticking and self.in_room and not self._is_pinging:
            self.wants_ping = self._is_pinging = now >= self._pinged_at + _PING_EVERY
            self._pinged_at = now if self._is_pinging else self._pinged_at
        return Elapsed(seconds, missed)

    def see(self, present: Iterable[str], remember: Iterable[str]) -> None:
        """Takes a roster. Of those who are not in it, only the members to `remember` matter."""
        before = self.present
        self.present = {member: before.get(member, self.at) for member in present}
        kept = {*self.present, *remember}
        gone = self._gone_at | dict.fromkeys(before.keys() - self.present.keys(), self.at)
        self._gone_at = {member: at for member, at in gone.items() if member in kept}
        self._missed = {member: total for member, total in self._missed.items() if member in kept}
        if self._me not in self.present:
            self.has_broken_down |= bool(before)
            self._outage = self._is_pinging = False
            if before and not self.ticking:
                self._missed = {}  # With no pings, there is no telling when the socket died.
        self.in_touch_since = min(self.in_touch_since, self.at) if self.in_room else inf

    def outage(self, ongoing: bool) -> None:
        """The servers have cut somebody off, perhaps some time before they noticed."""
        self._unnoticed += SILENT_AFTER * (not self._outage)
        self._outage, self.has_broken_down = ongoing, True

    def echo(self) -> None:
        self._is_pinging = False

    def heard_from(self, member: str) -> None:
        """We have that member's news, unless this is an old message."""
        if self.at - max(self.in_touch_since, self.present.get(self._me, inf)) >= _QUEUE_SECONDS:
            self._missed[member] = 0

    def set_missed(self, member: str, seconds: float) -> None:
        self._missed[member] = seconds
