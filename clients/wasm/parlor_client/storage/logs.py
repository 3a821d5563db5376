"""A seat's log in storage.

Writing all of it after each move would make a long game slower and slower. So its older entries
lie in pages, which are written once.
"""

from contextlib import suppress

from parlor_client.games import GAMES
from parlor_client.games.edition import edition
from parlor_client.platforms.interface import Storage
from parlor_client.storage import clocks, undelivered, values
from parlor_client.table.log import signatures
from parlor_client.table.log.entries import Signed
from parlor_client.table.log.log import MAX_LOG, Log
from parlor_client.table.wire import history
from parlor_client.table.wire.entries import Json
from parlor_protocol.fields import Fields, MalformedError

VERSION = 3
_PER_PAGE = 100
_LOG, _PAGE = "parlor.log.", "parlor.log-page."


class OutdatedError(ValueError):
    """There is a saved log, but the game's rules have changed and now refuse it."""


def write_log(log: Log, skipped: int = 0) -> Json:
    """Leaves out the first `skipped` entries."""
    entries = signatures.thinned(log.steps(log.base.after.length + skipped))
    return {
        "base": history.write_checkpoint(log.base),
        "entries": history.write_entries(entries),
        "end": history.write_mark(log.head),
        "game": log.state.game.slug,
        "rules": edition(log.state.game),
    }


def read_log(fields: Fields, older: tuple[Signed, ...] = ()) -> Log:
    """Raises a `ValueError` unless the rules accept it, and it ends where it did."""
    base, entries = history.read_checkpoint(fields, "base"), history.read_entries(fields, "entries")
    try:
        log = Log.at(base).extend((*older, *entries))
        if log.head != history.read_mark(fields, "end"):
            raise MalformedError("this log is damaged")
    except ValueError:
        game = GAMES.get(fields.slug("game"))
        if game and edition(game) != fields.optional("rules", fields.text):
            raise OutdatedError from None
        raise
    return log


class Logs:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage

    def members(self) -> set[str]:
        paged = (name.partition(".")[0] for name in values.names_after(self._storage, _PAGE))
        return values.names_after(self._storage, _LOG).union(paged)

    def read(self, member: str) -> Log | None:
        """None if it is missing or damaged. Raises `OutdatedError`."""
        try:
            fields = values.load(self._storage, _LOG + member, VERSION)
            numbers = range(fields.number("pages", most=MAX_LOG // _PER_PAGE))
            pages = (history.read_entries(self._page(member, n), "entries") for n in numbers)
            return read_log(fields, tuple(entry for page in pages for entry in page))
        except OutdatedError:
            raise
        except (OSError, ValueError):
            return None

    def write(self, member: str, log: Log, before: Log | None = None) -> bool:
        """`before` is the log as it was last written."""
        count = len(log.entries) // _PER_PAGE
        if before and not log.has(before.head):  # A fork may need signatures that a page lacks.
            self._remove_pages(member, first=0)
        fields = write_log(log, skipped=count * _PER_PAGE) | {"pages": count}
        self._remove_pages(member, first=count)
        return self._write_pages(member, log, count) and values.store(
            self._storage, _LOG + member, fields, VERSION
        )

    def remove(self, member: str) -> None:
        values.remove(self._storage, _LOG + member)
        values.remove(self._storage, clocks.KEY + member)
        values.remove(self._storage, undelivered.KEY + member)
        for number in values.names_after(self._storage, f"{_PAGE}{member}."):
            values.remove(self._storage, f"{_PAGE}{member}.{number}")

    def _write_pages(self, member: str, log: Log, count: int) -> bool:
        # They are written in order, and a mark covers all before it. So up to the last page that
        # ends at the right mark, all are right.
        right = count
        while right and not self._ends_right(member, log, right - 1):
            right -= 1
        for number in range(right, count):
            steps = log.steps(log.base.after.length + number * _PER_PAGE, _PER_PAGE)
            fields: Json = {
                "end": history.write_mark(log.states[(number + 1) * _PER_PAGE].mark),
                "entries": history.write_entries(signatures.thinned(steps)),
            }
            if not values.store(self._storage, _page_key(member, number), fields, VERSION):
                return False
        return True

    def _ends_right(self, member: str, log: Log, number: int) -> bool:
        with suppress(OSError, ValueError):
            end = history.read_mark(self._page(member, number), "end")
            return end == log.states[(number + 1) * _PER_PAGE].mark
        return False

    def _remove_pages(self, member: str, first: int) -> None:
        with suppress(OSError):
            while self._storage.get(_page_key(member, first)) is not None:
                self._storage.remove(_page_key(member, first))
                first += 1

    def _page(self, member: str, number: int) -> Fields:
        return values.load(self._storage, _page_key(member, number), VERSION)


def _page_key(member: str, number: int) -> str:
    return f"{_PAGE}{member}.{number}"
