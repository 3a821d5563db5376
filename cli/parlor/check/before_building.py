"""Tells whoever builds a site that one of its games has a fault, before the players find it.

It only warns. The fault may lie in a rare position, and a site that ran yesterday must start today.
"""

import logging
import shlex
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path

from parlor.check import examine
from parlor.check.effort import Effort
from parlor_client.games.kit import Game
from parlor_client.outside import BUILT_IN
from parlor_client.outside.libraries import Libraries
from parlor_client.outside.package import folder_of, shipped_files
from parlor_web.cache import Cache, digest

log = logging.getLogger(__name__)


@contextmanager
def warning_of_faults(games: Sequence[Game], cache: Cache) -> Iterator[None]:
    """Checks the outside games while the block runs, so that the warning is the last word."""
    packages = [folder_of(game) for game in games if game not in BUILT_IN]
    with ThreadPoolExecutor(1) as pool:
        verdicts = pool.map(lambda package: _faults(package, cache), packages)
        yield
        for package, faults in zip(packages, verdicts, strict=True):
            if faults:
                again = shlex.join(["parlor", "check", str(package)])
                log.warning("The site has a game that fails `%s`. %s", again, faults)


def _faults(package: Path, cache: Cache) -> str:
    """Only a pass is remembered, since a check that was interrupted looks like a failure."""
    checker = {package.name: version("parlor").encode()}
    key = digest(shipped_files(package), Libraries(package).files, checker)
    if not cache.holds("checks", key):
        log.info("Checking the game in %s", package)
        if (report := examine(package, Effort(), seed=0)).findings:
            return str(report)
    cache.entry("checks", key, lambda: {"passed": b""})
    return ""
