"""What keys and channels are called. docs/relay.md lists them."""

from parlor_relay.backends.redis.formats import VERSION
from parlor_relay.rooms import RoomRecord, RoomRequest

PROCESS_DIGITS = 12
"""A relay's id starts with this many digits that stay the same for as long as it runs."""
_LANES = 64

Key = tuple[str, str]
"""Its kind, and its id."""


class Names:
    def __init__(self, prefix: str, sharded: bool = False) -> None:
        self._prefix, self._plain = prefix, f"{prefix}:v{VERSION}:"
        self.namespace = f"{self._plain}{{{prefix}}}:" if sharded else self._plain
        """In a cluster it has a hash tag, as a script can reach only one slot."""
        self.relays, self.epoch = self.namespace + "relays", self.namespace + "epoch"
        self.departures = self.namespace + "departures"
        self.push_key = self._plain + "push-key"
        self.subscribe = "SSUBSCRIBE" if sharded else "SUBSCRIBE"
        self.publish = "SPUBLISH" if sharded else "PUBLISH"

    def in_cluster(self) -> "Names":
        return Names(self._prefix, sharded=True)

    def key(self, kind: str, id: str) -> str:
        return f"{self.namespace}{kind}:{id}"

    def mailbox(self, room: str) -> str:
        """With no hash tag, so that mailboxes spread over a cluster."""
        return f"{self._plain}mailbox:{room}"

    def lanes(self, process: str) -> list[str]:
        """A relay's channels in a cluster: so many that they spread over its shards."""
        return [f"{self._plain}lane:{process}:{number}" for number in range(_LANES)]


def named_by(request: RoomRequest) -> list[Key]:
    """The keys that a hello names. They may lead to others, as a name does to its room."""
    kind, proposed = "name" if request.intent == "join" else "room", request.proposed
    keys = [("member", request.member.id), *((kind, target) for target in request.targets)]
    if proposed and proposed.waiting:
        keys += ("queue", proposed.queue), trial_key(proposed)
    if request.replaces:
        keys.append(("room", request.replaces))
    return keys + keys_of(proposed) if proposed else keys


def keys_of(room: RoomRecord) -> list[Key]:
    members = (("member", member.id) for member in room.members)
    return [("room", room.id), *(("name", digest) for digest in room.digests), *members]


def trial_key(proposed: RoomRecord) -> Key:
    return "wary", f"{proposed.address_digest}{proposed.game}"
