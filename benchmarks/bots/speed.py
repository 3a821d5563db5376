"""How long slices and answers take in Pyodide, the browser's Python, run here under Node.js."""

import json
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.bots.rows import Figure
from parlor_web.runtime.pins import PYODIDE

_RUN = """
const pyodide = await require("pyodide").loadPyodide();
pyodide.mountNodeFS("/parlor", process.argv[1]);
pyodide.runPython(`
import runpy, sys
sys.dont_write_bytecode = True
sys.path += ["/parlor", "/parlor/clients/wasm"]
runpy.run_module("benchmarks.bots.stopwatch", run_name="__main__")
`);
"""


def measure(slices: int) -> Iterator[Figure]:
    if not shutil.which("npm"):
        sys.exit("This part needs Node.js and npm on PATH.")
    package = f"pyodide@{PYODIDE}"
    subprocess.run(["npm", "install", "--silent", "--prefix", sys.prefix, package], check=True)
    command = ["node", "--eval", f"(async () => {{{_RUN}}})()", Path(__file__).parents[2]]
    output = subprocess.run(command, cwd=sys.prefix, check=True, stdout=subprocess.PIPE).stdout
    for slug, (steps, answers, review) in json.loads(output).items():
        move = slices * sum(steps) / len(steps)
        yield Figure(f"{slug}: a slice: mean, p99, longest", _spread(steps))
        yield Figure(f"{slug}: {slices} slices", f"{move:.2f} s", move > 1)
        yield Figure(f"{slug}: slowest of {len(answers)} answers", f"{max(answers):.2f} s")
        if review:
            yield Figure(f"{slug}: a review's slice: mean, p99, longest", _spread(review))
            yield Figure(f"{slug}: the whole review", f"{sum(review):.1f} s")


def _spread(steps: list[float]) -> str:
    mean, p99 = sum(steps) / len(steps), sorted(steps)[len(steps) * 99 // 100]
    return f"{mean * 1000:.1f}, {p99 * 1000:.1f}, {max(steps) * 1000:.1f} ms"
