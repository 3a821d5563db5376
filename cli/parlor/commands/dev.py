"""`parlor dev`."""

from pathlib import Path

import click

from parlor import logs
from parlor.environment import warn_of_unknown_variables
from parlor.options import option
from parlor.ports import Ports
from parlor.serving import serve
from parlor.site_options import FOLDER, cache_option, one_line_errors, open_cache, runtime_option
from parlor_client.outside.package import GameError, find_package


@click.command()
@click.argument("folder", metavar="[DIR]", type=FOLDER, default=".")
@option("--host", default="127.0.0.1", help="Address to listen on; 0.0.0.0 for all.")
@option("--port", type=click.IntRange(0, 65535), default=8001, help="Port; 0 picks a free one.")
@runtime_option
@cache_option
def command(folder: Path, host: str, port: int, runtime: str, cache_dir: Path | None) -> None:
    """Show every seat of the game in DIR side by side, while you edit it.

    Open the address that it prints. Saving a file shows the change at the same position, and an
    exception shows on the page. To play with a friend, use `parlor serve --game DIR`.
    """
    # Imported here, because an image that only serves has none of the build tools.
    from parlor.dev import dev_app
    from parlor_web.builder.crypto import noble
    from parlor_web.runtime import provide_runtime

    logs.configure("info", "text")
    warn_of_unknown_variables()
    with one_line_errors(GameError), Ports.bind(host, port, None) as ports:
        package, cache = find_package(folder), open_cache(cache_dir)
        site = dev_app(package, cache, provide_runtime(cache, runtime), noble(cache, runtime))
        serve(ports, site=site)
