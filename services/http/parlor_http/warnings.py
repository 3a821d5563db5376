"""Keeps a stranger from filling the log."""

import logging
import math
import time


class ThrottledWarnings:
    """Gives each kind of warning once a minute at most."""

    def __init__(self, log: logging.Logger) -> None:
        self._log = log
        self._said_at: dict[str, float] = {}

    def warn(self, kind: str, message: str, **fields: object) -> bool:
        """Returns whether it was said."""
        now = time.monotonic()
        due = now - self._said_at.get(kind, -math.inf) > 60
        if due:
            self._said_at[kind] = now
            self._log.warning(f"{message} (said once a minute at most)", extra=fields)
        return due
