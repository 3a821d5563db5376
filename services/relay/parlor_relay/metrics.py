"""The relay's metrics. Every label has a fixed set of values, and each starts at zero."""

from collections.abc import Iterator
from dataclasses import dataclass

from prometheus_client import REGISTRY, Counter, Gauge, Histogram, Metric
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, SummaryMetricFamily

from parlor_protocol.closes import Close

_FAST = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5)

SOCKETS = Gauge("parlor_relay_sockets", "WebSockets on this relay.")
MAX_SOCKETS = Gauge("parlor_relay_max_sockets", "The most WebSockets that this relay takes.")
DRAINING = Gauge("parlor_relay_draining", "1 while this relay moves its clients off.")
ROOMS = Gauge("parlor_relay_rooms", "Rooms with somebody present. Each counts on one relay.")
JOINS = Counter(
    "parlor_relay_joins",
    "Hellos. A resume is intent=resume, a rebuilt room is intent=rebuild with outcome=created, "
    "and a quick match is queued with outcome=created and paired with outcome=entered.",
    ["intent", "outcome"],
)
CLOSES = Counter("parlor_relay_closes", "Closed sockets. Each limit has its reason.", ["reason"])
FAULTS = Counter("parlor_relay_faults", "Errors in the relay's own code, which it has outlived.")
MATCH_WAITING = Gauge("parlor_relay_match_waiting", "Members who wait for a quick match.")
MATCH_WAIT = Histogram(
    "parlor_relay_match_wait_seconds",
    "How long the first member of a quick match waited for the second.",
    buckets=(0.5, 1, 2.5, 5, 10, 20, 30, 60, 120, 300),
)
FORWARD = Histogram(
    "parlor_relay_forward_seconds",
    "From one relay reading a message to another writing it, sampled, by their two clocks.",
    buckets=_FAST,
)
REDIS_UP = Gauge(
    "parlor_relay_redis_up", "1 while Redis is usable. Absent without Redis.", registry=None
)
REDIS_FULL = Gauge(
    "parlor_relay_redis_full",
    "1 while Redis is at its maxmemory, or has lately refused a room or evicted a key for it.",
)
REDIS_ROUND_TRIP = Histogram(
    "parlor_relay_redis_round_trip_seconds", "How long renewing the lease takes.", buckets=_FAST
)
REDIS_LOSSES = Counter(
    "parlor_relay_redis_losses", "Times that the connection to Redis, or the lease, was lost."
)
ROOMS_RESTORED = Counter(
    "parlor_relay_rooms_restored", "Rooms that Redis had forgotten and this relay put back."
)
MAILBOX_REQUESTS = Counter(
    "parlor_relay_mailbox_requests", "Posts, subscriptions and collections.", ["kind", "outcome"]
)
MAILBOX_BYTES = Gauge(
    "parlor_relay_mailbox_bytes", "What the mailboxes' store uses. Relays that share one agree."
)
MAILBOX_FULLNESS = Gauge(
    "parlor_relay_mailbox_fullness",
    "The share of its limit that the store, or its fullest shard, uses. From 0.9 on, new "
    "mailboxes are refused.",
)
PUSHES = Counter("parlor_relay_pushes", "Web Push messages.", ["outcome"])

BY_CLIENT = "client"
"""The reason of a close that the client, or the network, began."""

for _reason in (BY_CLIENT, *(close.name.lower() for close in Close)):
    CLOSES.labels(_reason)
for _intent, _outcomes in {
    "create": ("created", "name_taken", "too_many_rooms", "too_many_failed_joins"),
    "rebuild": ("created", "too_many_rooms"),
    "match": ("created", "too_many_rooms", "trial", "room_closed"),
    "join": ("no_such_room", "room_full", "too_many_failed_joins"),
    "resume": ("room_missing", "room_closed", "room_full", "left"),
}.items():
    for _outcome in ("entered", "replaced", "unavailable", "too_fast", *_outcomes):
        JOINS.labels(_intent, _outcome)
_REFUSED_WRITES = ("not_owner", "room_full", "address_full", "store_full")
for _kind, _refusals in {
    "post": (*_REFUSED_WRITES, "too_large"),
    "subscribe": (*_REFUSED_WRITES, "bad_subscription"),
    "collect": (),
}.items():
    for _outcome in ("done", "too_fast", "unavailable", *_refusals):
        MAILBOX_REQUESTS.labels(_kind, _outcome)
for _outcome in ("sent", "gone", "failed", "dropped"):
    PUSHES.labels(_outcome)


@dataclass(slots=True, eq=False)
class TrafficMetrics:
    """Plain integers: a `Counter` takes a lock, which shows in the cost of a message."""

    local_messages: int = 0
    local_bytes: int = 0
    cross_relay_messages: int = 0
    cross_relay_bytes: int = 0
    absent: int = 0
    audience: int = 0
    redis_down: int = 0
    redis_behind: int = 0

    def collect(self) -> Iterator[Metric]:
        yield _counter(
            "parlor_relay_messages",
            "Messages written to a member.",
            "path",
            local=self.local_messages,
            cross_relay=self.cross_relay_messages,
        )
        yield _counter(
            "parlor_relay_message_bytes",
            "The size of the messages written to a member.",
            "path",
            local=self.local_bytes,
            cross_relay=self.cross_relay_bytes,
        )
        yield _counter(
            "parlor_relay_dropped_messages",
            "Messages that had no way to their receiver.",
            "reason",
            absent=self.absent,
            audience=self.audience,
            redis_down=self.redis_down,
            redis_behind=self.redis_behind,
        )


@dataclass(slots=True, eq=False)
class ShardFigures:
    up: bool = False
    holds_rooms: bool = False
    messages: int = 0
    pings: int = 0
    ping_seconds: float = 0

    def note_ping(self, seconds: float) -> None:
        self.pings += 1
        self.ping_seconds += seconds


class ShardMetrics:
    """A shard's label is its place in the order of slots, which outlasts its node's address.

    A single Redis is shard 0.
    """

    def __init__(self) -> None:
        self._figures: list[ShardFigures] = []

    def resize(self, count: int) -> list[ShardFigures]:
        missing = [ShardFigures() for _ in range(count - len(self._figures))]
        self._figures = self._figures[:count] + missing
        return self._figures

    def collect(self) -> Iterator[Metric]:
        name, labels = "parlor_relay_shard_", ["shard"]
        up = GaugeMetricFamily(name + "up", "1 while this shard answers.", labels=labels)
        rooms = GaugeMetricFamily(name + "holds_rooms", "1 for the rooms' shard.", labels=labels)
        sent = CounterMetricFamily(name + "messages", "Messages sent through it.", labels=labels)
        pings = SummaryMetricFamily(name + "ping_seconds", "Its round trips.", labels=labels)
        for number, shard in enumerate(self._figures):
            up.add_metric([str(number)], shard.up)
            rooms.add_metric([str(number)], shard.holds_rooms)
            sent.add_metric([str(number)], shard.messages)
            pings.add_metric([str(number)], shard.pings, shard.ping_seconds)
        yield from (up, rooms, sent, pings) if self._figures else ()


def _counter(name: str, description: str, label: str, **counts: int) -> Metric:
    family = CounterMetricFamily(name, description, labels=[label])
    for value, count in counts.items():
        family.add_metric([value], count)
    return family


TRAFFIC = TrafficMetrics()
REGISTRY.register(TRAFFIC)
SHARDS = ShardMetrics()
REGISTRY.register(SHARDS)
