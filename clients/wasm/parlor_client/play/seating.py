"""Opens a table from a ticket."""

from parlor_client.games import GAMES
from parlor_client.games.queries import terms_for
from parlor_client.platforms.interface import Platform
from parlor_client.play.identity import new_token
from parlor_client.storage.clocks import saved_time
from parlor_client.storage.tickets import Ticket
from parlor_client.table.fair.secrets import Secrets
from parlor_client.table.log.log import Log
from parlor_client.table.log.marks import Checkpoint
from parlor_client.table.log.occupants import Occupant
from parlor_client.table.sync.replica import Replica, SeatKeys
from parlor_client.table.sync.table import Supplies, Table


def open_table(platform: Platform, ticket: Ticket, log: Log | None, program: bool) -> Table:
    keys = SeatKeys(
        ticket.member, ticket.private_key, ticket.heir_key, program, ticket.imported, ticket.people
    )
    room, crypto = ticket.room, platform.crypto
    given = Supplies(
        platform.now,
        platform.epoch_ms,
        platform.random,
        crypto,
        ticket.load,
        room=room.id if room else "",
        link_key=(room and room.key) or "",
        saved_time=saved_time(platform.storage, ticket.member),
    )
    replica = Replica(crypto, keys, log, ticket.traces)
    secrets = Secrets(ticket.seeds, platform.random, crypto)
    table = Table(replica, secrets, ticket.player, given)
    table.exchange.room_nonce = room.nonce if room else None
    table.housekeeping.touched = program
    table.intake.wants_seat = table.seat is None and not ticket.heir_key
    return table


def first_log(platform: Platform, ticket: Ticket, player: int = 0) -> Log:
    """`player` is the creator's place in the order of play, unless the game lets them choose it.

    It has the game's default terms, if the rules no longer offer those of the ticket.
    """
    assert ticket.setup
    public_key = ticket.private_key and platform.crypto.public_key(ticket.private_key)
    me, setup = Occupant(ticket.member, ticket.player, public_key), ticket.setup
    nonce, key = new_token(platform.random), (ticket.room and ticket.room.key) or ""
    try:
        log = Log.at(Checkpoint.first(nonce, setup, me, key))
    except ValueError:
        setup = setup._replace(terms=terms_for(GAMES[setup.game]))
        log = Log.at(Checkpoint.first(nonce, setup, me, key))
    if not player or log.state.sides is None:
        return log
    return Log.at(log.state.opening._replace(starter=-player % setup.terms.seats))
