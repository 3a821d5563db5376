"""Runs the simulation: `python -m tests.table.simulate --seeds 10000`, or `--replay SEED`."""

import traceback
from collections import Counter

import click

from tests.table.promise import UNAVOIDABLE
from tests.table.shared_work import shared_work
from tests.table.simulation import FAMILIES, Simulation


@click.command()
@click.option("--seeds", default=300, show_default=True, help="How many seeds to run.")
@click.option("--first", default=0, show_default=True, help="The first of them.")
@click.option("--replay", type=int, metavar="SEED", help="Print all that happens in one.")
@click.option("--games", type=click.Choice(list(FAMILIES)), default="boards", show_default=True)
def main(seeds, first, replay, games):
    if replay is not None:
        Simulation(replay, click.echo, games).run()
        return
    tally, failed = Counter(), 0
    for done, seed in enumerate(range(first, first + seeds), start=1):
        try:
            with shared_work():
                tally += (own := Simulation(seed, games=games).run())
            for what in filter(own.get, UNAVOIDABLE):
                click.echo(f"--replay {seed}: allowed, {what}")
        except Exception as error:
            failed += 1
            click.echo(f"--replay {seed}: {traceback.format_exception_only(error)[-1].strip()}")
        if done % 100 == 0:
            click.echo(f"{done} of {seeds}", err=True)
    click.echo(", ".join(f"{what} {count:,}" for what, count in tally.most_common()))
    click.echo(f"{seeds:,} seeds, {failed} failed")
    raise SystemExit(bool(failed))


if __name__ == "__main__":
    main()
