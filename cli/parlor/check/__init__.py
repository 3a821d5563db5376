"""`parlor check`: plays a game at random through its rules, view and bot, with no browser.

Only `check` is public. The work is done in processes of their own, since a game has to hold up
when it is imported afresh, somewhere else, in two browsers at once.
"""

import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from parlor.check.effort import Effort
from parlor.check.findings import Finding, Report
from parlor_client.games.kit import Game
from parlor_client.outside.package import find_package, folder_of

__all__ = ["check"]


def check(game: Game | Path | str, *, games: int = 100, seed: int = 0) -> None:
    """For a test: raises an `AssertionError` with the findings. Takes a `GAME` or its folder.

    So that a test stays short, each part gets as many of the `games` as a few seconds allow.
    """
    __tracebackhide__ = True
    if isinstance(game, Game):
        own = sys.modules[game.package].GAME
        if replace(game, revision=own.revision) != own:
            raise ValueError("Only the GAME of a package can be checked, not a changed copy of it.")
    package = folder_of(game) if isinstance(game, Game) else find_package(Path(game))
    if (report := examine(package, Effort(most=games), seed)).findings:
        raise AssertionError(str(report))


def examine(package: Path, effort: Effort, seed: int) -> Report:
    work = partial(_work, package, effort, seed)
    with ThreadPoolExecutor() as pool:
        first, second = pool.map(work, ["examine", "witness"], [1, 2])
    findings = [Finding(*fields) for fields in first["findings"]]
    if not findings and not second.get("seen"):
        findings.append(
            Finding("a second process could not play the game, as a second browser must")
        )
    if not findings:
        findings += _differences(first["seen"], second["seen"])
    title = first.get("title", package.name)
    return Report(title, findings, first.get("played", {}), first.get("notes", ()))


def _work(package: Path, effort: Effort, seed: int, job: str, hash_seed: int) -> dict[str, Any]:
    # From an empty folder, since a browser has none of the author's.
    with tempfile.TemporaryDirectory(prefix="parlor-check-") as empty:
        worker = [sys.executable, "-B", "-m", "parlor.check.worker"]
        done = subprocess.run(
            [*worker, job, str(package), json.dumps(effort), str(seed)],
            cwd=empty,
            env=os.environ | {"PYTHONHASHSEED": str(hash_seed), "PYGAME_HIDE_SUPPORT_PROMPT": "1"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
        )
    if done.returncode or not done.stdout:
        cause = f"Python stopped with status {done.returncode}. {done.stderr[-500:]}".strip()
        return {"findings": [(cause, None)]}
    result: dict[str, Any] = json.loads(done.stdout)
    return result


def _differences(ours: dict[str, str], theirs: dict[str, str]) -> list[Finding]:
    """Each has what a process saw after some moves, which follow the terms and a "|"."""
    differing = [moves for moves in ours.keys() & theirs.keys() if ours[moves] != theirs[moves]]
    if not differing:
        return []
    moves = min(differing, key=lambda moves: (len(moves.split()), moves))
    cause = (
        f"two browsers would disagree: one sees {ours[moves][:200]}, and the other "
        f"{theirs[moves][:200]}. The rules depend on something besides the moves: randomness or "
        "the time on import, earlier games, hash() of text, id(), or the order of a set"
    )
    terms, _, played = moves.partition("|")
    return [Finding(cause, played.split(), terms)]
