"""Tells the operator what is wrong with a Redis, in words that lead to the cure."""

import asyncio
import logging
import math
import re
import time

from parlor_http.warnings import ThrottledWarnings
from parlor_relay import metrics
from parlor_relay.transport.redis_pipeline import Pipeline

log = logging.getLogger("parlor.relay.redis")

_ASK_SECONDS = 2
_FULL_SECONDS = 60
"""At its limit Redis goes back and forth, so it counts as full for this long after each sign."""


def explain(problem: str) -> str:
    """The warning for a Redis that cannot be used."""
    if re.search("undeclared key|input keys", problem):
        return (
            "This Redis runs only scripts that declare their keys, and Parlor's also follow "
            "those to others in the same slot. Allow that, or use Redis or Valkey; retrying"
        )
    return "Redis is unavailable; retrying"


class Health:
    """Watches Redis's memory."""

    def __init__(self) -> None:
        self._warnings = ThrottledWarnings(log)
        self._full_at = -math.inf
        self._policy = "noeviction"
        self._evicted: int | None = None
        self._may_ask = True
        metrics.REDIS_FULL.set_function(lambda: time.monotonic() < self._full_at + _FULL_SECONDS)

    async def watch(self, pipeline: Pipeline) -> None:
        self._may_ask = True
        while self._may_ask:
            pipeline.inquire("INFO", then=self._read)
            await asyncio.sleep(_ASK_SECONDS)

    def refused_a_room(self) -> None:
        self._full("so new rooms are refused")

    def _read(self, reply: bytes | None) -> None:
        if reply is None:
            self._may_ask = False
            log.info("Redis refuses INFO, so keys that it evicts will go unnoticed; allow +info")
            return
        info = dict(re.findall(r"(\w+):(\S+)", reply.decode(errors="replace")))
        policy = info.get("maxmemory_policy", "noeviction")
        if policy not in (self._policy, "noeviction"):
            log.warning(
                "Redis evicts keys when it is full, which takes the names of live rooms. "
                "Set maxmemory-policy to noeviction",
                extra={"policy": policy},
            )
        evicted = int(info.get("evicted_keys", 0))
        if self._evicted is not None and evicted > self._evicted:
            self._full("and is evicting keys, so live rooms may lose their names")
        elif 0 < int(info.get("maxmemory", 0)) <= int(info.get("used_memory", 0)):
            self.refused_a_room()
        self._policy, self._evicted = policy, evicted

    def _full(self, consequence: str) -> None:
        self._full_at = time.monotonic()
        message = f"Redis has reached its maxmemory, {consequence}. Give it more memory"
        self._warnings.warn("full", message)
