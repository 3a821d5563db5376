"""What a sleeping game costs. The relay's own stores are filled directly, with no sockets."""

import asyncio
import secrets
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import psutil

from benchmarks.relay.report import table
from benchmarks.relay.rows import Report, RunLength
from parlor_protocol.from_client import Subscribe
from parlor_relay.backends.redis.dialer import Dialer
from parlor_relay.mailboxes import formats
from parlor_relay.mailboxes.stores.database import Database
from parlor_relay.mailboxes.stores.interface import Kind
from parlor_relay.mailboxes.stores.redis import RedisStore
from parlor_relay.redis_url import RedisUrl
from parlor_relay.settings import Settings
from tests.support.redis_variants import command
from tests.support.servers import Redis, running

WRITERS = 100


def _sleeping_game() -> Iterator[tuple[str, str, Kind, bytes]]:
    """Two letters of 800 to 1,000 bytes, and a subscription with an endpoint of 200 characters."""
    room, *members = (secrets.token_hex(16) for _ in range(3))
    for member in members:
        letter = secrets.token_bytes(800 + secrets.randbelow(201))
        yield room, member, "letter", formats.pack_letter(letter, time.time())
    subscription = Subscribe(*(secrets.token_urlsafe(size) for size in (150, 65, 16)))
    yield room, members[0], "subscription", formats.pack_subscription(subscription)


async def _fill(store: RedisStore, games: int) -> None:
    async def write() -> None:
        for _ in range(games // WRITERS):
            for value in _sleeping_game():
                await store.put(*value)

    upkeep = asyncio.create_task(store.run())
    await asyncio.gather(*(write() for _ in range(WRITERS)))
    upkeep.cancel()
    await asyncio.wait([upkeep])


async def _redis_memory(redis: Redis) -> tuple[int, int]:
    info = await command(redis, "INFO", "memory")
    used = int(info.partition("used_memory:")[2].split()[0])
    return used, psutil.Process(redis.popen.pid).memory_info().rss


async def mailboxes(length: RunLength) -> Report:
    games, limit = int(100_000 * length.share), Settings.max_mailbox_bytes
    async with running(Redis()) as redis:
        url = RedisUrl.parse(redis.url)
        dialer, before = Dialer(url, "parlor"), await _redis_memory(redis)
        async with dialer.connect():
            pass  # Now it knows the primary.
        await _fill(RedisStore(url, dialer, limit), games)
        used, resident = (b - a for a, b in zip(before, await _redis_memory(redis), strict=True))
    on_disk = await asyncio.to_thread(_size_of_file, games)
    sizes = {"Redis, used": used, "Redis, resident": resident, "SQLite, on disk": on_disk}
    table(
        f"{games:,} sleeping games, each with two letters of about 900 bytes and a subscription",
        ["", "KB a game"],
        [[name, f"{size / games / 1000:.2f}"] for name, size in sizes.items()],
    )
    return {"kb_per_sleeping_game": round(max(sizes.values()) / games / 1000, 2)}


def _size_of_file(games: int) -> int:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "mailboxes")
        with closing(Database(file, Settings.max_mailbox_bytes)) as database:
            for _ in range(games):
                for value in _sleeping_game():
                    database.put(*value)
        return file.stat().st_size
