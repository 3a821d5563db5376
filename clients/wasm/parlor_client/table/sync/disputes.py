"""Which of the other pages' refusals a player has to hear of."""

from parlor_client.table.sync.exchange import Exchange
from parlor_client.table.sync.notices import Dispute, Fault
from parlor_client.table.sync.replica import Replica


def find(replica: Replica, exchange: Exchange, now: float) -> Dispute | None:
    log, peers, contacts = replica.log, exchange.peers, exchange.contacts
    seats = [member for member in contacts if log and member in log.state.members]
    for member in (each for each in contacts if now >= peers[each].dispute_at):
        fault = peers[member].fault or Fault.DIFFERS
        if fault is Fault.EARLIER_IMPORT:
            continue
        if fault is Fault.SHUT_OUT:
            # A seat that shows no log has no say. It may have been put out with us.
            if all(peers[each].fault is fault or exchange.shows_no_log(each) for each in seats):
                return Dispute(member, fault)
            # Some still play with us, so we cannot tell whether this one speaks for the room.
            if member in seats and replica.seat is not None:
                return Dispute(member, Fault.DIFFERS)
        # A page with no seat is no reason for a seated one to worry.
        elif member in seats or not log or fault is Fault.LEFT_BEHIND:
            return Dispute(member, fault)
    return None


def door_answer(exchange: Exchange) -> str | None:
    """What a page with no log has been told at the door."""
    peers = (exchange.peers[member] for member in exchange.contacts)
    statuses = (peer.status for peer in peers if peer.has_answered)
    answers = (status.door for status in statuses if status and status.door)
    return min(answers, default=None)  # "declined" comes first.
