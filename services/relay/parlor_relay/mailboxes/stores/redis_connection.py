"""A connection to one primary for mailboxes alone, so that no letter is ever ahead of a move."""

import asyncio
import logging
import re
from importlib.resources import files
from typing import Any

from redis.exceptions import RedisError, ResponseError

from parlor_relay.backends.redis.connections import FAILURES, ask, opened
from parlor_relay.redis_url import Address, RedisUrl
from parlor_relay.transport.redis_pipeline import Pipeline

log = logging.getLogger("parlor.relay.mailboxes")

_SCRIPT = (files(__package__) / "mailbox.lua").read_text("utf-8")
_SHARE_OF_MAXMEMORY = 0.75
"""The rest is for live rooms, which a full Redis would refuse."""


class MailboxConnection:
    """Lasts until its connection breaks. Its methods raise `RedisError`."""

    def __init__(self, url: RedisUrl, address: Address, max_bytes: int) -> None:
        self._max_bytes = max_bytes
        self._pipeline: Pipeline | None = None
        self._problem = "the connection was closed"
        self._tried = asyncio.Event()
        self._digest = b""
        self._may_measure = True
        self.used_bytes, self.fullness = 0, 0.0
        self.task = asyncio.create_task(self._run(url, address))
        self.task.add_done_callback(lambda _: self._tried.set())

    async def connected(self) -> Pipeline:
        await self._tried.wait()
        if not self._pipeline:
            raise RedisError(self._problem)
        return self._pipeline

    async def ask(self, *command: str | bytes | int) -> Any:
        return await (await self.connected()).ask(*command)

    async def run_script(self, key: str, *arguments: str | bytes | int) -> Any:
        pipeline = await self.connected()
        try:
            return await pipeline.ask("EVALSHA", self._digest, 1, key, *arguments)
        except ResponseError as error:
            if not str(error).startswith("NOSCRIPT"):
                raise
        await pipeline.ask("SCRIPT", "LOAD", _SCRIPT)
        return await pipeline.ask("EVALSHA", self._digest, 1, key, *arguments)

    async def _run(self, url: RedisUrl, address: Address) -> None:
        try:
            async with opened(url, address) as connection:
                self._digest = await ask(connection, "SCRIPT", "LOAD", _SCRIPT)
                self._pipeline = pipeline = Pipeline(connection, lambda message: None)
                try:
                    self._problem = await pipeline.beat_until_broken(("PING",), self._measure)
                finally:
                    self._pipeline = None
                    pipeline.fail(self._problem)
        except FAILURES as error:
            self._problem = str(error) or type(error).__name__

    def _measure(self, pong: object, seconds: float) -> None:
        if self._pipeline and self._may_measure:
            self._pipeline.inquire("INFO", "memory", then=self._measured)

    def _measured(self, reply: bytes | None) -> None:
        self._tried.set()  # Only now, so that nothing is written to a store that is full.
        if reply is None:
            self._may_measure = False
            log.warning("Redis refuses INFO, so only its maxmemory bounds mailboxes; allow +info")
            return
        info = dict(re.findall(rb"(\w+):(\d+)\s", reply))
        share = int(info.get(b"maxmemory", 0)) * _SHARE_OF_MAXMEMORY
        self.used_bytes = int(info.get(b"used_memory", 0))
        self.fullness = self.used_bytes / min(self._max_bytes, share or self._max_bytes)
