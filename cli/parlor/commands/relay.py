"""`parlor relay`, and the relay's options, which `parlor serve` has too."""

import dataclasses
import functools
import re
from pathlib import Path
from typing import Any

import click
import platformdirs

from parlor.connection_options import connection_options
from parlor.options import Command, option, parsed_by, server_options
from parlor.ports import Ports
from parlor.serving import serve
from parlor_http.peers import parse_origins
from parlor_relay.mailboxes.push.options import parse_contact, parse_key, parse_services
from parlor_relay.redis_url import RedisUrl
from parlor_relay.settings import Settings

# Setting: the least value, and the help.
_NUMBERS = {
    "drain_seconds": (0, "After SIGTERM, move the clients off over this long."),
    "hello_seconds": (1, "How long a new socket has to say hello."),
    "empty_room_seconds": (5, "How long a room lasts with nobody present."),
    "max_frame_bytes": (1024, "The largest message. Parlor's client counts on the default."),
    "max_queued_bytes": (1024, "What may wait to be sent to one slow reader."),
    "max_messages_per_second": (1, "For one socket; each KiB counts as another message."),
    "max_bytes_per_second": (1024, "From one address. By default, ten sockets' worth."),
    "max_room_members": (2, "Players and spectators in one room."),
    "max_rooms_per_minute": (1, "Rooms created from one address."),
    "max_failed_joins_per_minute": (1, "Names tried in vain from one address."),
    "max_mailbox_bytes": (1024, "All mailboxes: the size of the file, or of each Redis shard."),
    "max_mailbox_bytes_per_address": (1024, "What one address may add to mailboxes in 30 days."),
}


def _prefix(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9_.:-]{1,64}", text):
        raise ValueError("use up to 64 letters, digits and _ . : -")
    return text


def _games(text: str) -> tuple[str, ...]:
    games = () if text.strip() == "none" else tuple(text.replace(",", " ").split())
    if not all(re.fullmatch(r"[a-z0-9-]{1,32}", game) for game in games):
        raise ValueError("give the games' slugs, such as four-in-a-row,chess, or none")
    return games


redis_url_option = option(
    "--redis-url",
    metavar="URL",
    callback=parsed_by(RedisUrl.parse),
    help="The Redis that relays share: redis://, rediss://, unix:// or redis+sentinel://. "
    "A lone relay needs none.",
)
redis_prefix_option = option(
    "--redis-prefix",
    default=Settings.redis_prefix,
    callback=parsed_by(_prefix),
    help="Starts the name of every Redis key and channel.",
)
_OPTIONS = [
    redis_url_option,
    redis_prefix_option,
    option(
        "--allowed-origins",
        metavar="ORIGINS",
        callback=parsed_by(parse_origins),
        help="Sites elsewhere whose pages may connect, such as https://play.example.org; "
        "comma-separated, or *. The relay's own host always may.",
    ),
    option(
        "--replaceable-games",
        metavar="SLUGS",
        callback=parsed_by(_games),
        help="Games at which any player who has upgraded ends the room of Parlor 1, so that the "
        "others are told to reload: comma-separated, or none. By default, its built-in games.",
    ),
    option(
        "--data-dir",
        type=click.Path(file_okay=False, path_type=Path),
        default=lambda: platformdirs.user_data_path("parlor", appauthor=False),
        show_default="the user's data directory",
        help="Without Redis, mailboxes and the push key are kept here.",
    ),
    option(
        "--push-services",
        metavar="ORIGINS",
        callback=parsed_by(parse_services),
        help="Where pushes may go: comma-separated, or none. By default, the push services of "
        "Google, Mozilla, Apple and Microsoft.",
    ),
    option(
        "--push-key",
        metavar="KEY",
        callback=parsed_by(parse_key),
        help="The private VAPID key: 32 bytes in base64url. By default one is made and kept.",
    ),
    option(
        "--push-contact",
        metavar="URL",
        default=Settings.push_contact,
        callback=parsed_by(parse_contact),
        help="How a push service can reach you: mailto:you@example.org or https://example.org.",
    ),
    connection_options,
    *(
        option(
            "--" + name.replace("_", "-"),
            type=click.IntRange(min=least),
            metavar="N",
            default=getattr(Settings, name),
            help=text,
        )
        for name, (least, text) in _NUMBERS.items()
    ),
]


def relay_options(command: Command) -> Command:
    """Adds the relay's options and passes the command `settings`, for a `Service`."""

    @functools.wraps(command)
    def with_settings(**given: Any) -> None:
        values = {field.name: given.pop(field.name) for field in dataclasses.fields(Settings)}
        settings = Settings(**{name: value for name, value in values.items() if value is not None})
        command(settings=settings, **given)

    decorated: Command = with_settings
    for add_option in reversed(_OPTIONS):
        decorated = add_option(decorated)
    return decorated


@click.command()
@server_options
@relay_options
def command(ports: Ports, settings: Settings) -> None:
    """Run a relay, which passes messages between the members of a room.

    Clients connect to /ws. Any number of relays can share one Redis, with no sticky routing.
    SIGTERM moves the clients off gradually; Ctrl+C or a second signal does so at once.
    """
    # Imported here, or a web service that reads our options would export a relay's metrics.
    from parlor_relay.service import Service

    serve(ports, relay=Service(settings))
