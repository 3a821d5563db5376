"""`parlor serve`."""

from pathlib import Path

import click

from parlor.commands.relay import relay_options
from parlor.options import server_options
from parlor.ports import Ports
from parlor.serving import serve
from parlor.site_options import Recipe, build_options, site_app, site_option
from parlor_relay.settings import Settings


@click.command()
@server_options
@site_option
@build_options
@relay_options
def command(
    ports: Ports,
    settings: Settings,
    site: Path | None,
    relay_url: str | None,
    recipe: Recipe,
) -> None:
    """Serve the page and a relay from one process: all that two players need.

    The first start fetches the runtime and builds the site, which takes a few minutes.
    Add --host 0.0.0.0 to let friends on your network in.
    """
    # Imported here, or a web service that reads our options would export a relay's metrics.
    from parlor_relay.service import Service

    # A site built for a relay elsewhere is pointed back at this one.
    serve(ports, site=site_app(site, relay_url or "", recipe), relay=Service(settings))
