"""The limits on connections, which the web service has as well as the relay."""

import click

from parlor.options import Command, option, parsed_by
from parlor_http.peers import parse_networks
from parlor_http.settings import HttpSettings

_OPTIONS = [
    option(
        "--trusted-proxies",
        metavar="NETWORKS",
        callback=parsed_by(parse_networks),
        help="Addresses or networks of proxies, comma-separated. They may connect for any number "
        "of players, and their X-Forwarded-For is believed.",
    ),
    option(
        "--max-sockets",
        type=click.IntRange(min=1),
        metavar="N",
        default=HttpSettings.max_sockets,
        help="WebSockets on this server. It takes 10,000 more connections for plain HTTP.",
    ),
    option(
        "--max-sockets-per-address",
        type=click.IntRange(min=1),
        metavar="N",
        default=HttpSettings.max_sockets_per_address,
        help="WebSockets from one address. It may have three times as many connections in all.",
    ),
]


def connection_options(command: Command) -> Command:
    for add_option in reversed(_OPTIONS):
        command = add_option(command)
    return command
