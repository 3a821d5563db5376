"""The quick match queues of a lone relay. redis/lua/matching.lua has the same rules."""

import itertools
from collections import OrderedDict
from collections.abc import Callable, Hashable

from parlor_relay.backends.expiring_set import ExpiringSet
from parlor_relay.backends.interface import APART_SECONDS, MOST_PASSED_OVER
from parlor_relay.rooms import RoomRecord


class Queues:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._by_name: dict[str, OrderedDict[str, RoomRecord]] = {}
        self._paired = ExpiringSet(clock, APART_SECONDS)
        self._need_trial = ExpiringSet(clock, APART_SECONDS)

    def add(self, room: RoomRecord) -> None:
        self._by_name.setdefault(room.queue, OrderedDict())[room.id] = room

    def discard(self, room: RoomRecord) -> None:
        queue = self._by_name.get(room.queue)
        if queue and queue.pop(room.id, None) and not queue:
            del self._by_name[room.queue]

    def others(self, proposed: RoomRecord, seeker: str) -> list[RoomRecord]:
        """The rooms in which others wait for this game, longest first."""
        oldest = itertools.islice(self._by_name.get(proposed.queue, {}).values(), MOST_PASSED_OVER)
        return [room for room in oldest if room.lone_owner != seeker]

    def are_apart(self, room: RoomRecord, proposed: RoomRecord) -> bool:
        return _pair(room, proposed) in self._paired

    def keep_apart(self, room: RoomRecord, proposed: RoomRecord) -> None:
        if room.address_digest != proposed.address_digest:
            self._paired.add(_pair(room, proposed))

    def needs_trial(self, proposed: RoomRecord) -> bool:
        return (proposed.address_digest, proposed.game) in self._need_trial

    def require_trials(self, proposed: RoomRecord) -> None:
        self._need_trial.add((proposed.address_digest, proposed.game))


def _pair(room: RoomRecord, proposed: RoomRecord) -> Hashable:
    """Trials count by themselves: a mute client's address may be a player's too."""
    return frozenset((room.address_digest, proposed.address_digest)), room.host_passed_trial
