"""`parlor match`."""

import sys
from contextlib import suppress
from pathlib import Path

import click

from parlor.environment import warn_of_unknown_variables
from parlor.match.bots import bot_named
from parlor.match.games import BotMatch, Entrant
from parlor.match.score import report
from parlor.options import option
from parlor.site_options import one_line_errors
from parlor_client.games.kit import Game
from parlor_client.games.queries import Terms, terms_for
from parlor_client.outside import gather, load
from parlor_client.outside.package import GameError


@click.command()
@click.argument("game_name", metavar="GAME")
@click.argument("bots", metavar="BOT...", nargs=-1, required=True)
@option("--games", type=click.IntRange(1, 1_000_000), default=100, help="How many games to play.")
@option("--seats", type=int, help="How many play. By default one for each bot, if the game allows.")
@option(
    "--option",
    "options",
    metavar="NAME=CHOICE",
    multiple=True,
    help="Set one of the game's options. Repeat it for more.",
)
@option(
    "--slices",
    type=click.IntRange(min=1),
    default=250,
    help="How long a bot may think about a move, in slices of a millisecond or two.",
)
@option("--seed", type=int, default=0, help="Another seed plays other games.")
def command(
    game_name: str,
    bots: tuple[str, ...],
    games: int,
    seats: int | None,
    options: tuple[str, ...],
    slices: int,
    seed: int,
) -> None:
    """Play bots against each other, with no server: parlor match linkage hard medium

    GAME is a game's slug or its folder. A BOT is easy, medium, hard, random, or a Python file with
    a function choose(position) that returns a move. Ctrl+C ends the match early, with its result.
    """
    warn_of_unknown_variables()
    with one_line_errors(GameError):
        game = _game_named(game_name)
        entrants = [Entrant(name, bot_named(name, slices)) for name in bots]
        match, played = BotMatch(game, _terms(game, seats, options, len(bots)), entrants, seed), []
        bar = click.progressbar(range(games), label=game.title, show_pos=True, file=sys.stderr)
        with suppress(KeyboardInterrupt), bar as numbers:
            for number in numbers:
                played.append(match.play(number))
    if not played:
        raise click.Abort
    click.echo(report([entrant.name for entrant in match.entrants], played))


def _game_named(name: str) -> Game:
    known = gather(())
    if name in known:
        return known[name]
    if not Path(name).is_dir():
        raise GameError(f"{name} is neither a game's folder nor one of {', '.join(known)}")
    return load(name)


def _terms(game: Game, seats: int | None, options: tuple[str, ...], bots: int) -> Terms:
    if seats is None and terms_for(game).seats < bots <= len(game.sides):
        seats = bots
    picked = {name: choice for name, _, choice in (each.partition("=") for each in options)}
    try:
        return terms_for(game, seats, **picked)
    except ValueError as error:
        raise click.UsageError(str(error)) from error
