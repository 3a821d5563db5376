"""How much one address may still do on this relay."""

from collections import OrderedDict

from parlor_http.token_bucket import TokenBucket, forget_idle
from parlor_relay.settings import Settings

BURST_SECONDS = 5

_MOST_OWN_BYTES = 16 * 1024
"""A second. A move takes a few hundred."""
_ADDRESSES_AT_FULL_RATE = 4
_LEAST_HELLOS = 200
"""A second."""
_NOTES_AT_ONCE = 1000
"""Of departures. Then it is one a second, so that no address pushes out the others' notes."""
_READING_BURST_SECONDS = 20
_MONTH = 30 * 24 * 3600


class Budget(TokenBucket):
    """So many a minute, of something whose cost is known only when the back end has answered.

    Each question holds one until then. Otherwise all that were asked together would pass.
    """

    __slots__ = ("held",)

    def __init__(self, per_minute: int, now: float) -> None:
        super().__init__(per_minute / 60, per_minute, now)
        self.held = 0

    def has_spare(self, now: float) -> bool:
        return self.has(self.held + 1, now)

    def settle(self, spent: bool, now: float) -> None:
        self.held -= 1
        self.spend(spent, now)


class Quota:
    """What one address is using."""

    __slots__ = (
        "_bytes",
        "_bytes_per_second",
        "_relay_bytes",
        "address",
        "guesses",
        "hellos",
        "notes",
        "reads",
        "rooms",
        "sockets",
        "storage",
        "writes",
    )

    def __init__(
        self, address: str, settings: Settings, relay_bytes: TokenBucket, now: float
    ) -> None:
        self.address = address
        self.sockets = 0
        self.rooms = Budget(settings.max_rooms_per_minute, now)
        self.guesses = Budget(settings.max_failed_joins_per_minute, now)
        # All its sockets can come back three times over at once, and then every five seconds.
        hellos = max(_LEAST_HELLOS, settings.max_sockets_per_address / 5)
        self.hellos = TokenBucket(hellos, 15 * hellos, now)
        self.notes = TokenBucket(1, _NOTES_AT_ONCE, now)
        self._bytes_per_second = rate = settings.bytes_per_second
        self._bytes = TokenBucket(rate, rate * BURST_SECONDS, now)
        self._relay_bytes = relay_bytes
        # Mailboxes: bytes collected, posts and subscriptions, and bytes kept for a month.
        self.reads = TokenBucket(rate, rate * _READING_BURST_SECONDS, now)
        self.writes = TokenBucket(hellos, hellos * BURST_SECONDS, now)
        storage = settings.max_mailbox_bytes_per_address
        self.storage = TokenBucket(storage / _MONTH, storage, now)

    @property
    def own_bytes_per_second(self) -> float:
        """What each socket may send whatever the others do, so a flood spares its neighbours."""
        return min(_MOST_OWN_BYTES, self._bytes_per_second / max(1, self.sockets))

    def lend_bytes(self, size: float, now: float) -> bool:
        """For a socket that sends more than its own share."""
        return (
            self._bytes.has(size, now)
            and self._relay_bytes.take(size, now)
            and self._bytes.take(size, now)
        )

    def lend_spare_bytes(self, size: float, now: float) -> bool:
        """Leaves half of an address's burst for those who would be closed without a loan."""
        needed = size + self._bytes_per_second * BURST_SECONDS / 2
        is_plenty = self._bytes.has(needed, now) and self._relay_bytes.has(needed, now)
        return is_plenty and self.lend_bytes(size, now)

    def is_idle(self, now: float) -> bool:
        buckets = (self.rooms, self.guesses, self.hellos, self.notes, self._bytes)
        mailboxes = (self.reads, self.writes, self.storage)
        in_use = self.sockets or self.rooms.held or self.guesses.held
        return not in_use and all(bucket.is_full(now) for bucket in (*buckets, *mailboxes))


class Quotas:
    """A quota for each address that has a socket, or has lately spent something."""

    def __init__(self, settings: Settings, now: float) -> None:
        self._settings = settings
        self._quotas: OrderedDict[str, Quota] = OrderedDict()
        # By default the burst is a third of what Redis holds for a subscriber before it drops it.
        rate = settings.bytes_per_second
        self._relay_bytes = TokenBucket(
            rate * _ADDRESSES_AT_FULL_RATE, 2 * rate * BURST_SECONDS, now
        )

    def __len__(self) -> int:
        return len(self._quotas)

    def of(self, address: str, now: float) -> Quota:
        if address not in self._quotas:
            self._quotas[address] = Quota(address, self._settings, self._relay_bytes, now)
        return self._quotas[address]

    def forget_idle(self, now: float) -> None:
        forget_idle(self._quotas, lambda quota: quota.is_idle(now))
