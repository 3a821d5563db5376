"""`parlor rooms`."""

import asyncio
import json

import click

from parlor.commands.relay import redis_prefix_option, redis_url_option
from parlor.environment import warn_of_unknown_variables
from parlor.options import option
from parlor_relay.redis_url import RedisUrl
from parlor_relay.rooms import RoomRecord


@click.command()
@redis_url_option
@redis_prefix_option
@option("--all", "with_empty", is_flag=True, help="Also list rooms with nobody present.")
@option("--json", "as_json", is_flag=True, help="Print one JSON object for each room.")
def command(redis_url: RedisUrl | None, redis_prefix: str, with_empty: bool, as_json: bool) -> None:
    """List the live rooms of every relay that shares a Redis.

    A room's name can be enough to get a seat, so no public route lists them.
    """
    warn_of_unknown_variables()
    if redis_url is None:
        raise click.UsageError("--redis-url is needed: only rooms in Redis can be listed.")
    # Imported here, or a web service that reads our options would export a relay's metrics.
    from parlor_relay.backends.redis.connections import FAILURES
    from parlor_relay.backends.redis.listing import list_rooms

    try:
        rooms = asyncio.run(list_rooms(redis_url, redis_prefix))
    except FAILURES as error:
        cause = redis_url.redact(str(error))
        raise click.ClickException(f"cannot read Redis at {redis_url}: {cause}") from None
    rooms = [room for room in rooms if room.members or with_empty]
    rooms.sort(key=lambda room: (room.game, room.name is None, room.name, room.id))
    if as_json:
        for room in rooms:
            click.echo(json.dumps(_summary(room)))
    elif rooms:
        _print_table(rooms)
    else:
        click.echo("No rooms.")


def _summary(room: RoomRecord) -> dict[str, object]:
    return {
        "id": room.id,
        "name": room.name,
        "game": room.game,
        "present": len(room.members),
        "capacity": room.capacity,
        "host_present": any(member.id == room.host for member in room.members),
        "shared": room.shared,
        "owners_present": len(room.owners),
        "waiting": room.waiting,
        "relays": sorted({member.relay for member in room.members}),
    }


def _print_table(rooms: list[RoomRecord]) -> None:
    width = max(len("GAME"), *(len(room.game) for room in rooms))
    click.echo(f"{'ROOM':<8}  {'GAME':<{width}}  PRESENT  {'HOST':<7}  NAME")
    for room in rooms:
        host = "shared" if room.shared else "present" if _summary(room)["host_present"] else "away"
        # Last, as its width on screen cannot be known. A name holds no control characters.
        name = f'"{room.name}"' if room.name else "(waiting for a match)" if room.waiting else "-"
        present = f"{len(room.members)}/{room.capacity}"
        click.echo(f"{room.id[:8]}  {room.game:<{width}}  {present:<7}  {host:<7}  {name}")
