"""Which branch goes on when ranks cannot say, because one seat has signed in both.

A cheat does that to undo something. But so does an honest seat that is played from two devices,
has lost its save, or has followed one fork after another. No page can tell these apart. So a page
never gives up what another seat is bound by, and otherwise all pages prefer the same branch.
"""

from collections.abc import Iterable
from itertools import islice

from parlor_client.table.log.entries import (
    Admit,
    Answer,
    HandOver,
    Next,
    Play,
    Rename,
    Request,
    Seen,
    Start,
    TakeOver,
    Touch,
)
from parlor_client.table.log.forks import Branch
from parlor_client.table.log.log import Log, Step
from parlor_client.table.log.marks import Mark
from parlor_client.table.log.signatures import signer_of

_BINDS_NOBODY = Admit | Request | Next | Rename | Seen | Start | Touch


def after_change_of_device(
    me: str, sender: str, seated: set[str], ours: Branch, theirs: Branch
) -> Branch | None:
    """The branch that goes on when a seat has, in one of them, only changed its device.

    Its old device may have played meanwhile, so the change has no rank, and is made again. But
    the old key must not undo it alone. So this holds only for a branch that another seat holds or
    has signed, or that the new device itself holds.
    """
    changers = (ours.signers - ours.doers) | (theirs.signers - theirs.doers)

    def rank(branch: Branch) -> tuple[object, ...]:
        return branch.rank_by(branch.doers), [] if branch.doers else sorted(branch.first_ids)

    if not changers or rank(ours) == rank(theirs):
        return None
    better, worse, holder = (
        (ours, theirs, me) if rank(ours) < rank(theirs) else (theirs, ours, sender)
    )
    is_another_seat = holder in seated and better.first_ids.get(holder, holder) not in changers
    is_vouched_for = is_another_seat or len(better.doers & better.seated) > 1
    return better if is_vouched_for or holder in worse.first_ids else None


def yields(
    me: str, ours: Log, theirs: Log, shared: int, from_seat: bool, heads: Iterable[Mark]
) -> bool:
    """`from_seat` says that another seat holds `theirs`. `heads` are the other seats'."""
    held = max((head.length for head in heads if ours.has(head)), default=0)
    steps = ours.steps(shared)
    seats = {ours.state.seat_of(me), steps[0][0].seat_of(me)} - {None}
    is_unseated = steps[0][0].seat_of(me) is None and theirs.state.seat_of(me) is None
    has_stake = ours.state.over or any(
        step[0].over or (_binds(step) and step[1].by in seats) for step in steps
    )
    if not seats or (is_unseated and not has_stake):
        # A spectator follows the players. So does a newcomer whose seat has gone to another.
        return held <= shared and (from_seat or _weight(theirs, shared) > _weight(ours, shared))
    by_others = (state.mark.length + 1 for state, signed in steps if signed.by not in seats)
    known = steps[: max(held, shared, *by_others) - shared]  # To some other seat.
    if any(_binds(step) and not _is_made_again(step, theirs.steps(shared)) for step in known):
        return False
    # The others may have gone on with another device that has used our hand-over link.
    if from_seat and (not known or theirs.state.seat_of(me) is None):
        return True
    return _weight(theirs, shared) > _weight(ours, shared)


def _weight(log: Log, shared: int) -> tuple[object, ...]:
    """A new device's branch goes on if it has been played on, unless its link was withdrawn.

    A new device that has not played yet takes the seat over again.
    """
    steps = log.steps(shared)
    rest = [step for step in steps if not isinstance(step[1].entry, TakeOver)]
    has_moved, first = len(rest) < len(steps), log.state_after(steps[0][0]).mark
    seats = {signed.by for _, signed in steps}
    of_links = (step for step in steps if isinstance(step[1].entry, HandOver | TakeOver))
    withdraws = any(
        isinstance(signed.entry, HandOver) and (who := state.seats[signed.by]) and who.heir
        for state, signed in islice(of_links, 1)
    )
    by_device = has_moved and bool(rest), not has_moved
    return any(map(_binds, rest)), len(seats), withdraws, *by_device, first.digest


def _binds(step: Step) -> bool:
    return not isinstance(step[1].entry, _BINDS_NOBODY)


def _is_made_again(step: Step, among: list[Step]) -> bool:
    """A move or an answer means something else at another place, so it never counts as the same."""
    entry = step[1].entry
    same = (other[1].entry == entry and signer_of(other) == signer_of(step) for other in among)
    return not isinstance(entry, Play | Answer) and any(same)
