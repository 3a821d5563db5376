import asyncio
import json
from typing import TextIO

import click

from benchmarks.relay.cluster import ceilings, cluster
from benchmarks.relay.install import install
from benchmarks.relay.live_play import live
from benchmarks.relay.mailboxes import mailboxes
from benchmarks.relay.report import hardware
from benchmarks.relay.rows import Report, RunLength, alone, cpu, memory, relays, scale, stampede

_IN_ORDER = cpu, alone, memory, scale, stampede, relays, cluster, ceilings, live, mailboxes
ROWS = {row.__name__: row for row in _IN_ORDER}
FULL = RunLength(turns=5, seconds=2, share=1)
QUICK = RunLength(turns=2, seconds=1, share=0.2)


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("rows", nargs=-1, type=click.Choice(list(ROWS)))
@click.option("--quick", is_flag=True, help="Fewer and shorter turns, and a fifth of the rooms.")
@click.option("--json", "file", type=click.File("w", lazy=False), help="Also write the ratios.")
def main(rows: tuple[str, ...], quick: bool, file: TextIO | None) -> None:
    """Measure the relay beside its peers, on loopback: the rows that are named, or all of them.

    It takes several minutes, and wants a machine that is otherwise idle.
    """
    install()
    print(hardware())
    report: Report = {"cpu_ratio": {}}
    for name in rows or ROWS:
        figures = asyncio.run(ROWS[name](QUICK if quick else FULL))
        report["cpu_ratio"] |= figures.pop("cpu_ratio", {})
        report |= figures
    if file:
        print(json.dumps(report, indent=2, sort_keys=True), file=file)


main(prog_name="scripts/bench")
