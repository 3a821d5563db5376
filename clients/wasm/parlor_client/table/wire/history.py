"""Marks, checkpoints and runs of entries as JSON, for messages and saved games alike."""

from collections.abc import Iterable

from parlor_client.games.queries import MOST_SEATS
from parlor_client.table.log.entries import Signed
from parlor_client.table.log.marks import Access, Checkpoint, Mark
from parlor_client.table.log.occupants import MAX_SCORE, Occupant, Score
from parlor_client.table.log.rules_of_games import MAX_SCORES
from parlor_client.table.wire.entries import (
    Json,
    read_entry,
    read_hex,
    read_name,
    read_setup,
    write_entry,
    write_setup,
)
from parlor_protocol.fields import Fields, MalformedError

MAX_ENTRIES = 1000
"""In one message, link or saved value. A longer log goes in several."""


def write_mark(mark: Mark | None) -> Json | None:
    return mark._asdict() if mark else None


def read_mark(parent: Fields, key: str) -> Mark:
    fields = parent.nested(key)
    return Mark(fields.number("length"), read_hex(fields, "digest", 32, 64))


def write_entries(entries: Iterable[Signed]) -> list[Json]:
    return [write_entry(entry) for entry in entries]


def read_entries(parent: Fields, key: str) -> tuple[Signed, ...]:
    return parent.each(key, read_entry, MAX_ENTRIES)


def write_checkpoint(checkpoint: Checkpoint) -> Json:
    return checkpoint._asdict() | {
        "after": write_mark(checkpoint.after),
        "setup": write_setup(checkpoint.setup),
        "seats": [who and who._asdict() for who in checkpoint.seats],
        "scores": [score._asdict() for score in checkpoint.scores],
        "access": checkpoint.access._asdict(),
    }


def read_checkpoint(parent: Fields, key: str) -> Checkpoint:
    fields = parent.nested(key)
    setup, seats = read_setup(fields, "setup"), fields.each("seats", _read_occupant, MOST_SEATS)
    members = [who.member for who in seats if who]
    if len(seats) != setup.terms.seats or len(set(members)) < len(members):
        raise MalformedError("a table has the seats that its terms give, one for each member")
    scores = fields.each("scores", _read_score, MAX_SCORES)
    starter, played = fields.number("starter", most=len(seats) - 1), fields.number("games_played")
    access = _read_access(fields.nested("access"))
    return Checkpoint(read_mark(fields, "after"), setup, seats, scores, starter, played, access)


def _read_access(fields: Fields) -> Access:
    return Access(read_hex(fields, "key", 0, 32), fields.flag("gathering"), fields.flag("is_new"))


def _read_occupant(parent: Fields, key: str) -> Occupant | None:
    if not (fields := parent.optional(key, parent.nested)):
        return None
    keys = read_hex(fields, "public_key", 0, 64), read_hex(fields, "heir", 0, 64)
    return Occupant(fields.id("member"), read_name(fields, "name"), *keys, fields.flag("touched"))


def _read_score(parent: Fields, key: str) -> Score:
    fields = parent.nested(key)
    wins = fields.number("wins", least=-MAX_SCORE)
    return Score(fields.id("member"), wins, fields.number("draws"))
