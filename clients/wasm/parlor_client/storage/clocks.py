"""What a seat has measured of the clocks. It changes every second, so it is not in the log."""

from contextlib import suppress

from parlor_client.games.queries import MOST_SEATS
from parlor_client.platforms.interface import Storage
from parlor_client.storage import values
from parlor_client.table.clocks.saved_time import SavedTime
from parlor_protocol.fields import Fields

KEY, _VERSION = "parlor.clock.", 2
_STORED_AS = {"unnoticed": "doubt"}


def save_time(storage: Storage, member: str, time: SavedTime) -> None:
    fields = {_STORED_AS.get(name, name): value for name, value in time._asdict().items()}
    values.store(storage, KEY + member, fields, _VERSION)


def saved_time(storage: Storage, member: str) -> SavedTime | None:
    with suppress(OSError, ValueError):
        fields = values.load(storage, KEY + member, _VERSION)
        seen, missed, running = (
            fields.each(key, Fields.number, MOST_SEATS) for key in ("seen", "missed", "running")
        )
        game, date = fields.text("game"), fields.number("epoch_ms")
        return SavedTime(game, date, seen, missed, fields.number(_STORED_AS["unnoticed"]), running)
    return None
