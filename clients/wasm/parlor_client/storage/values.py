"""One JSON value under one key, with the version of its format."""

from contextlib import suppress

from parlor_client.platforms.interface import Storage
from parlor_protocol.fields import Fields, dump


def store(storage: Storage, key: str, fields: dict[str, object], version: int) -> bool:
    try:
        storage.set(key, dump({"format": version, **fields}))
    except OSError:
        return False
    return True


def load(storage: Storage, key: str, newest_version: int) -> Fields:
    """Raises `OSError` or `MalformedError`."""
    return parse(storage.get(key), newest_version)


def parse(stored: str | None, newest_version: int) -> Fields:
    fields = Fields.parse(stored or "")
    fields.number("format", least=1, most=newest_version)
    return fields


def remove(storage: Storage, key: str) -> None:
    with suppress(OSError):
        storage.remove(key)


def names_after(storage: Storage, prefix: str) -> set[str]:
    """The rest of each key that starts so."""
    try:
        keys = storage.keys()
    except OSError:
        return set()
    return {key.removeprefix(prefix) for key in keys if key.startswith(prefix)}
