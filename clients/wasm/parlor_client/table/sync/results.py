"""When a result, or a seat's move to another device, is certain.

What only this page knows of may yet lose a race.
"""

from parlor_client.table.log.entries import Answer, Leave, Resign, Timeout
from parlor_client.table.log.state import State
from parlor_client.table.sync.readiness import BRIEF_SECONDS
from parlor_client.table.sync.table import Table


def is_certain(table: Table, game: State) -> bool:
    """For a game that is over, in the table's log."""
    log, me = table.log, table.me
    assert log
    others = [member for member in game.people.values() if member != me]
    if not others or game is not log.state:
        return True
    ours, witnesses = game.part_of(me), set[int | None]()
    for before, (entry, by, _) in log.steps_back():
        witnesses.add(by)
        if before.over:
            continue
        holders = (who for who in others if table.mail.has(who, before.mark.length + 1))
        witnesses = witnesses.union(map(game.seat_of, holders)) - {ours}
        if isinstance(entry, Resign | Leave | Answer):
            # The seat whose turn it was ranks first, and may have gone on at the same time.
            awaited = next(iter(before.duties), ours)
            return bool(witnesses) and (awaited in {ours, *witnesses} or awaited not in game.people)
        is_in_touch = max(map(table.health.missed, others)) <= BRIEF_SECONDS
        return bool(witnesses) or isinstance(entry, Timeout) or not game.clocks or is_in_touch
    return True


def has_surely_moved(table: Table) -> bool:
    """If our hand-over link is lost in a race, only this device can make another."""
    log, moved_at = table.log, table.intake.moved_at
    assert log
    if not (before := log.state_at(moved_at or 0)):
        return True
    others = (member for member in before.people.values() if member != table.me)
    return all(table.mail.has(who, before.mark.length) for who in others if who in table.others)
