"""`parlor check`."""

from pathlib import Path

import click

from parlor import logs
from parlor.check import examine
from parlor.check.effort import Effort
from parlor.environment import warn_of_unknown_variables
from parlor.options import option
from parlor.site_options import FOLDER, one_line_errors
from parlor_client.outside.package import GameError, find_package


@click.command()
@click.argument("folder", metavar="[DIR]", type=FOLDER, default=".")
@option(
    "--games",
    type=click.IntRange(1, 1_000_000),
    help="How many random games each part gets. By default up to 100, as a few seconds allow.",
)
@option("--seed", type=int, default=0, help="Another seed plays other games.")
def command(folder: Path, games: int | None, seed: int) -> None:
    """Find the faults of the game in DIR, with no browser.

    It plays random games through the rules, the view and the bot. Each finding comes with the
    shortest moves found that show it, and makes the exit status 1.
    """
    logs.configure("warning", "text")
    warn_of_unknown_variables()
    with one_line_errors(GameError):
        package = find_package(folder)
        click.echo(f"Playing random games of {package.name}. This can take minutes.", err=True)
        report = examine(package, Effort(games, games) if games else Effort(), seed)
    click.echo(str(report))
    if report.findings:
        raise SystemExit(1)
