"""Turns a seat of Parlor 1, from a browser's storage or a hand-over link, into today's."""

from contextlib import suppress
from random import SystemRandom
from typing import NamedTuple

from parlor_client.games import GAMES
from parlor_client.games.queries import terms_for
from parlor_client.platforms.interface import Storage
from parlor_client.storage import clocks, recent
from parlor_client.storage.logs import Logs, OutdatedError
from parlor_client.storage.migrations import format_1
from parlor_client.storage.migrations.format_1 import OldTicket, Record, Stopwatches
from parlor_client.storage.migrations.games import Translation, log_of, translate
from parlor_client.storage.tickets import RoomAddress, Ticket
from parlor_client.table.clocks.saved_time import UNKNOWN_MS, SavedTime
from parlor_client.table.log.commitments import digest
from parlor_client.table.log.entries import Setup
from parlor_client.table.log.log import Log
from parlor_client.table.log.occupants import NEIGHBOURS
from parlor_client.table.log.rules_of_games import GameNotInstalledError, require
from parlor_client.table.sync.traces import Traces
from parlor_protocol.fields import Fields
from parlor_protocol.identity import shared_room_id


class ImportedSeat(NamedTuple):
    ticket: Ticket
    log: Log | None
    time: SavedTime | None
    game_ids: dict[str, str]
    """For the recent games: each id that one of the log's games may have had, with its new one."""


def seat_in_link(fields: Fields) -> tuple[Ticket, Log | None]:
    """Raises a `ValueError`."""
    record = format_1.read_record(fields.nested("record")) if fields.has("record") else None
    seat = _seat(format_1.read_ticket(fields.nested("ticket")), record)
    return seat.ticket, seat.log


def saved_seat(storage: Storage, member: str) -> ImportedSeat | None:
    """None if there is none to take. One whose game or rules this site lacks is left as it is."""
    if not (old := format_1.saved_ticket(storage, member)):
        format_1.remove(storage, member)
        return None
    record = format_1.saved_record(storage, member)
    try:
        return _seat(old, record, format_1.saved_stopwatches(storage, member))
    except (OutdatedError, GameNotInstalledError):
        return None
    except ValueError:
        return _seat(old, None)


def supersedes(storage: Storage, seat: ImportedSeat, known: Ticket) -> bool:
    """Whether what an old tab has saved since an import can replace it, and undo nothing."""
    try:
        log = Logs(storage).read(known.member)
    except OutdatedError:
        return False
    if not log or known.load == seat.ticket.load:  # No new page has opened it.
        return bool(seat.log) or not log
    is_unsigned = known.room and not any(who and who.public_key for who in log.state.seats)
    return bool(seat.log and (is_unsigned or seat.log.has(log.head)))


def keep_the_rest(storage: Storage, seat: ImportedSeat) -> None:
    if seat.time:
        clocks.save_time(storage, seat.ticket.member, seat.time)
    recent.change_ids(storage, seat.game_ids)


def _seat(
    old: OldTicket, record: Record | None, watches: Stopwatches | None = None
) -> ImportedSeat:
    if old.game not in GAMES:
        raise GameNotInstalledError(old.game)
    if not record:
        return ImportedSeat(_ticket(old, None), None, None, {})
    try:
        games = translate(old.game, old.host, record)
    except ValueError:
        if record.rules != GAMES[old.game].revision:
            raise OutdatedError from None
        raise
    current = games[-1]
    is_in_step = watches and watches.length == current.marks[-1].length
    _add_what_only_we_know(current, old, record)
    ids = {mark.digest: game.log.base.game_id for game in games for mark in game.marks[1:]}
    log, player = log_of(games), record.names.get(old.member, old.player)
    time = _time(watches, log, old.member) if watches and is_in_step else None
    return ImportedSeat(_ticket(old._replace(player=player), log), log, time, ids)


def _add_what_only_we_know(game: Translation, old: OldTicket, record: Record) -> None:
    """Our unconfirmed action, and that somebody has gone for good, such as an earlier host."""
    seat = game.log.state.seat_of(old.member)
    require(seat is not None, "This record is not of this seat.")
    assert seat is not None
    if record.proposal and record.proposal[0] != "sit" and record.proposal[1:2] == (seat,):
        with suppress(ValueError):  # It was for the game that has just ended.
            game.add(record.proposal)
    for other, member in game.log.state.people.items():
        is_stray = member not in old.peers if old.host == old.member else member == old.host
        if other != seat and is_stray and (old.closed or old.host == old.member):
            game.remove(other, by=seat)


def _ticket(old: OldTicket, log: Log | None) -> Ticket:
    is_seated = bool(log or old.peers) or old.host == old.member
    people = (old.member, *old.peers) if is_seated else ()
    setup = Setup(old.game, old.terms or terms_for(GAMES[old.game]))
    return Ticket(
        secret=old.secret,
        # Derived, so that a hand-over link gives the same key as the save that it was made from.
        private_key=digest("imported key", old.seed or old.secret) if old.room else "",
        seeds=(old.seed or SystemRandom().randbytes(16).hex(),),
        player=old.player,
        load=old.load,
        room=_room(old, old.room, is_seated) if old.room else None,
        level=old.level,
        imported=bool(old.room),
        setup=log.state.opening.setup if log else setup,
        people=(*log.state.people.values(),) if log else people,
        changed_at=old.load,
        traces=Traces(log.state.opening.mark if log and old.peers else None),
    )


def _room(old: OldTicket, old_id: str, is_seated: bool) -> RoomAddress:
    """Every seat works out the same shared room, and whichever comes first makes it."""
    nonce = digest("imported room", old_id)[:32]
    return RoomAddress(
        shared_room_id(nonce),
        old.room_name,
        nonce if is_seated else None,
        strangers=old.strangers,
        replaces=old_id,
    )


def _time(watches: Stopwatches, log: Log, me: str) -> SavedTime | None:
    """The clocks stand from the old page's last tick until their players have come over."""
    state = log.state
    if not state.clocks:
        return None
    seen = list(state.clocks.spent)
    for seat in set(state.timed) & watches.turns.keys():
        elapsed, witnessed = watches.turns[seat]
        seen[seat] += elapsed if state.member_at(seat) in (me, *NEIGHBOURS) else witnessed
    game, missed = state.opening.mark.digest, (UNKNOWN_MS,) * len(seen)
    return SavedTime(game, watches.epoch_ms, tuple(seen), missed, watches.doubt, running=())
