"""The options that `parlor build`, `web` and `serve` share, and the site that they describe."""

import functools
import shlex
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import click

from parlor.options import Command, option, parsed_by
from parlor_web.app import SiteApp
from parlor_web.cache import Cache
from parlor_web.errors import SiteError
from parlor_web.policy import relay_address
from parlor_web.site import load_site

FOLDER = click.Path(file_okay=False, path_type=Path)

site_option = option(
    "--site",
    type=FOLDER,
    metavar="DIR",
    help="Serve this result of `parlor build`. Without it, the site is built into the cache.",
)
game_option = option(
    "--game",
    "games",
    type=FOLDER,
    metavar="DIR",
    multiple=True,
    help="Add the game in this package or project. Repeat it for more.",
)
runtime_option = option(
    "--runtime",
    type=click.Choice(["auto", "download", "source"], case_sensitive=False),
    default="auto",
    help="How to get pygame-ce for the browser. auto tries source, then the download.",
)
cache_option = option(
    "--cache-dir",
    type=FOLDER,
    metavar="DIR",
    help="Holds the runtime and built sites. By default, parlor in the user's cache folder.",
)


@dataclass(frozen=True)
class Recipe:
    """What to build a site from."""

    games: tuple[Path, ...]
    built_in_games: bool
    runtime: str
    cache_dir: Path | None
    branding: dict[str, Any]
    """Those fields of the builder's `Branding` that were given."""


def build_options(command: Command) -> Command:
    """Passes the command `recipe` and `relay_url`."""

    @click.argument("strays", nargs=-1, metavar="", expose_value=False, callback=_refuse_strays)
    @game_option
    @option("--no-built-in-games", is_flag=True, help="Leave Parlor's own games out of the lobby.")
    @option(
        "--relay-url",
        metavar="URL",
        callback=parsed_by(relay_address),
        help="Where players' browsers find the relay, such as wss://relay.example.org/ws. "
        "By default, ws beside the page.",
    )
    @option("--title", callback=parsed_by(_line), help="The site's name, in place of Parlor.")
    @option("--description", callback=parsed_by(_line), help="One line on what the site offers.")
    @option(
        "--icon",
        type=click.Path(exists=True, dir_okay=False, path_type=Path),
        help="An SVG or PNG for the tab, the home screen and previews of links.",
    )
    @option(
        "--public-url",
        metavar="URL",
        callback=parsed_by(_site_address),
        help="Where players find the site. Most apps need that to show the icon beside a link.",
    )
    @runtime_option
    @cache_option
    @functools.wraps(command)
    def with_recipe(
        games: tuple[Path, ...],
        no_built_in_games: bool,
        runtime: str,
        cache_dir: Path | None,
        **others: Any,
    ) -> None:
        given = {name: others.pop(name) for name in ("title", "description", "icon", "public_url")}
        branding = {name: value for name, value in given.items() if value}
        command(recipe=Recipe(games, not no_built_in_games, runtime, cache_dir, branding), **others)

    return with_recipe


def _refuse_strays(context: click.Context, _: click.Parameter, strays: tuple[str, ...]) -> None:
    """`parlor dev` and `parlor check` take a folder by itself, so people try that here too."""
    if strays:
        is_site = (Path(strays[0]) / "licences.txt").is_file() and context.info_name != "build"
        flag, what = ("--site", "a built site") if is_site else ("--game", "a game's folder")
        meant = shlex.join(["parlor", str(context.info_name), flag, strays[0]])
        raise click.UsageError(f"{what} goes after {flag}, as in: {meant}")


def _line(text: str) -> str:
    line = " ".join(text.split())
    if any(unicodedata.category(char) in ("Cc", "Cs") for char in line):
        raise ValueError("expected plain text in UTF-8")
    return line


def _site_address(text: str) -> str:
    url = urlsplit(text.strip())
    if url.scheme not in ("http", "https") or not url.hostname or "@" in url.netloc:
        raise ValueError("expected an address like https://games.example.org")
    return f"{url.scheme}://{url.netloc}{url.path.removesuffix('index.html').rstrip('/')}/"


@contextmanager
def one_line_errors(*others: type[Exception]) -> Iterator[None]:
    expected: tuple[type[Exception], ...] = (SiteError, OSError, *others)
    try:
        yield
    except expected as error:
        raise click.ClickException(str(error)) from error


def open_cache(cache_dir: Path | str | None) -> Cache:
    import platformdirs

    return Cache(Path(cache_dir or platformdirs.user_cache_path("parlor", appauthor=False)))


def built_site(recipe: Recipe, relay_url: str = "") -> Path:
    # Imported here, because an image that only serves has none of the build tools.
    try:
        from parlor.check.before_building import warning_of_faults
        from parlor_client.outside import gather
        from parlor_client.outside.package import GameError
        from parlor_web.builder import build_site
        from parlor_web.builder.branding import Branding

        cache = open_cache(recipe.cache_dir)
    except ModuleNotFoundError as error:
        raise SiteError(
            f"building the site needs {error.name}. Install it, or serve a built site with --site."
        ) from error
    with one_line_errors(GameError):
        if games := list(gather(recipe.games, recipe.built_in_games).values()):
            with warning_of_faults(games, cache):
                return build_site(
                    cache, recipe.runtime, relay_url, games, Branding(**recipe.branding)
                )
    raise SiteError("with --no-built-in-games the lobby is empty. Add a game with --game DIR.")


def site_app(site: Path | None, relay_url: str | None, recipe: Recipe) -> SiteApp:
    if site and (recipe.games or not recipe.built_in_games):
        raise click.UsageError(
            "--site serves a site whose games are already chosen. Choose them for `parlor build`."
        )
    if site and recipe.branding:
        flag = "--" + min(recipe.branding).replace("_", "-")
        raise click.UsageError(
            f"--site serves a site as it was built. Give {flag} to `parlor build`."
        )
    with one_line_errors():
        return SiteApp(load_site(site or built_site(recipe), relay_url))
