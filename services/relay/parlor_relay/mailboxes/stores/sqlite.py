"""The store of a lone relay: a `Database` on a thread of its own, so that no move waits for it."""

import asyncio
import contextlib
import logging
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from parlor_http.warnings import ThrottledWarnings
from parlor_relay.mailboxes.stores.database import Database
from parlor_relay.mailboxes.stores.interface import Kept, Kind, StoreError

log = logging.getLogger("parlor.relay.mailboxes")

T = TypeVar("T")

FILE_NAME = "mailboxes.sqlite"


class SqliteStore:
    used_bytes, fullness = 0, 0.0

    def __init__(self, folder: Path | None, max_bytes: int) -> None:
        self._path, self._max_bytes = folder / FILE_NAME if folder else None, max_bytes
        self._thread = ThreadPoolExecutor(1, "mailboxes")
        self._database: Database | None = None
        self._warnings = ThrottledWarnings(log)

    async def run(self) -> None:
        try:
            while True:
                with contextlib.suppress(StoreError):
                    await self._call(Database.expire)
                    self.used_bytes = await self._call(Database.used_bytes)
                    self.fullness = self.used_bytes / self._max_bytes
                await asyncio.sleep(1)
        finally:
            self._thread.submit(self._close)

    async def put(self, room: str, member: str, kind: Kind, value: bytes) -> Kept:
        return await self._call(lambda database: database.put(room, member, kind, value))

    async def delete(self, room: str, member: str, kind: Kind, only: bytes = b"") -> None:
        await self._call(lambda database: database.delete(room, member, kind, only))

    async def subscription(self, room: str, member: str) -> bytes | None:
        return await self._call(lambda database: database.subscription(room, member))

    async def letters(self, room: str) -> dict[str, bytes]:
        return await self._call(lambda database: database.letters(room))

    async def push_key(self, candidate: str) -> str:
        return await self._call(lambda database: database.push_key(candidate))

    async def _call(self, work: Callable[[Database], T]) -> T:
        def on_thread() -> T:
            # Opened here, so that a file which is mended needs no restart.
            self._database = self._database or Database(self._path, self._max_bytes)
            return work(self._database)

        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, on_thread)
        except (sqlite3.Error, OSError, StoreError) as error:
            message = "Mailboxes are unavailable, so games go on only live. See --data-dir"
            self._warnings.warn("down", message, file=str(self._path), cause=str(error))
            raise StoreError(str(error)) from None

    def _close(self) -> None:
        if self._database:
            self._database.close()
            self._database = None
