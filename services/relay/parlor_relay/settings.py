"""What an operator can set on a relay. docs/configuration.md explains each value."""

from dataclasses import dataclass, field
from pathlib import Path

from parlor_http.settings import HttpSettings
from parlor_protocol.limits import MAX_FRAME_BYTES
from parlor_relay.redis_url import RedisUrl

PUSH_SERVICES = (
    "https://fcm.googleapis.com",
    "https://*.push.services.mozilla.com",
    "https://*.push.apple.com",
    "https://*.notify.windows.com",
)
REPLACEABLE_GAMES = "dots-and-boxes", "four-in-a-row", "liars-dice", "linkage"
"""Those that came with Parlor 1, whose pages made hosted rooms."""


@dataclass(frozen=True, kw_only=True)
class Settings(HttpSettings):
    redis_url: RedisUrl | None = None
    redis_prefix: str = "parlor"
    allowed_origins: tuple[str, ...] = ()
    replaceable_games: tuple[str, ...] = REPLACEABLE_GAMES
    drain_seconds: float = 5
    hello_seconds: float = 10
    empty_room_seconds: int = 30 * 60
    max_frame_bytes: int = MAX_FRAME_BYTES
    max_queued_bytes: int = 512 * 1024
    max_messages_per_second: int = 100
    max_bytes_per_second: int | None = None
    max_room_members: int = 64
    max_rooms_per_minute: int = 600
    max_failed_joins_per_minute: int = 120
    data_dir: Path | None = None
    """The command always gives one. A relay inside a test may keep its mailboxes in memory."""
    max_mailbox_bytes: int = 1024**3
    max_mailbox_bytes_per_address: int = 32 * 1024**2
    push_services: tuple[str, ...] = PUSH_SERVICES
    push_key: str | None = field(default=None, repr=False)
    push_contact: str = "mailto:parlor@example.org"

    @property
    def bytes_per_second(self) -> int:
        """For an address. Unless set, it is ten sockets' worth, and so rises with their limit."""
        return self.max_bytes_per_second or 10 * 1024 * self.max_messages_per_second
