"""`parlor web`."""

from pathlib import Path

import click

from parlor.connection_options import connection_options
from parlor.options import server_options
from parlor.ports import Ports
from parlor.serving import serve
from parlor.site_options import Recipe, build_options, site_app, site_option
from parlor_http.peers import Network
from parlor_http.settings import HttpSettings


@click.command()
@server_options
@site_option
@build_options
@connection_options
def command(
    ports: Ports,
    site: Path | None,
    relay_url: str | None,
    recipe: Recipe,
    trusted_proxies: tuple[Network, ...] | None,
    max_sockets: int,
    max_sockets_per_address: int,
) -> None:
    """Serve the page, the client and its runtime, but no relay.

    Route /ws to `parlor relay` in a proxy, or name the relay with --relay-url.
    """
    settings = HttpSettings(
        trusted_proxies=trusted_proxies or (),
        max_sockets=max_sockets,
        max_sockets_per_address=max_sockets_per_address,
    )
    serve(ports, site=site_app(site, relay_url, recipe), settings=settings)
