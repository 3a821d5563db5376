"""Cuts pygame's extension in two: the functions that drawing a board runs, and the rest.

Most of it is fonts, sound, windows and joysticks, and all of that is reached through tables, so no
analysis can drop it. Instead we run drawing.py and note which functions are called. Every other one
becomes a stub that calls its original in a second module, which the page loads on the first such
call. So a function that drawing.py missed costs a download, and never a wrong result.
"""

import json
import logging
import subprocess
import tempfile
from pathlib import Path

from parlor_web.archives import unzipped, zipped
from parlor_web.builder.scripts import joined
from parlor_web.builder.small_pygame import halves
from parlor_web.cache import Cache, Files, digest, read_tree, write_tree
from parlor_web.runtime.pins import WHEEL

log = logging.getLogger(__name__)

PYGAME_REST = "pygame-rest.wasm"
_FIRST = "first.wasm"
_HERE = Path(__file__).parent


def split_pygame(cache: Cache, runtime: Files, parts: Files, node: str | None) -> Files:
    """The runtime with `PYGAME_REST` cut from its wheel, or as it came if that cannot be done."""
    wheel = unzipped(runtime[WHEEL])
    path = max((path for path in wheel if path.endswith(".so")), key=lambda path: len(wheel[path]))

    def holding(files: Files) -> Files:
        rest = {name: files[name] for name in files if name != _FIRST}
        return runtime | rest | {WHEEL: zipped(wheel | {path: files[_FIRST]})}

    def split(node: str) -> Files:
        boot = {"boot.mjs": joined(parts, "boot/pyodide.js")}
        counting = {_FIRST: halves.reporting_calls(wheel[path])}
        called, results = _run_drawing(node, holding(counting) | boot)
        files = dict(
            zip((_FIRST, PYGAME_REST), halves.split(wheel[path], set(called)), strict=True)
        )
        if _run_drawing(node, holding(files) | boot)[1] != results:
            raise ValueError("its halves draw differently")
        return files

    def split_or_whole() -> Files:
        assert node
        log.info("Finding the part of pygame that a board needs, once")
        try:
            return split(node)
        except ValueError as error:
            log.warning("pygame stays in one piece, which makes a first visit slower (%s)", error)
            return {_FIRST: wheel[path]}

    if not node:
        return runtime
    key = digest({path: wheel[path]}, read_tree(_HERE))
    return holding(read_tree(cache.entry("pygame", key, split_or_whole)))


def _run_drawing(node: str, files: Files) -> tuple[list[int], str]:
    with tempfile.TemporaryDirectory(prefix="parlor-pygame-") as folder:
        write_tree(Path(folder), files)
        command = [node, "--liftoff-only", str(_HERE / "run_drawing.cjs"), WHEEL, PYGAME_REST]
        done = subprocess.run(command, cwd=folder, capture_output=True, errors="replace")
        if not (report := Path(folder, "report.json")).exists():
            raise ValueError(" ".join(done.stderr.split())[-300:])
        called, results = json.loads(report.read_bytes())
    return called, results
