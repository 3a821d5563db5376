"""What a page tells a relay, so that it gets into its room or makes the room again."""

from parlor_client.play.link import OLD_RELAY, Link
from parlor_client.storage.tickets import Ticket
from parlor_client.table.log.commitments import digest
from parlor_protocol.closes import Close
from parlor_protocol.from_client import Intent, Leave, Rebuild, Resume
from parlor_protocol.from_relay import Roster

_LABEL = "--needs-parlor-2"
_SLUG_LETTERS = 32 - len(_LABEL)


def room_label(slug: str) -> str:
    """What the relays call a room's game.

    A page or program of an earlier release does not know this label, and so stays out.
    With the bare slug, it would sit down and take our messages for cheating. An old program
    prints the label, which is our only way to tell it what is wrong.
    """
    if len(slug) > _SLUG_LETTERS:  # Quick matches go by the label, so it must not be another's.
        slug = f"{slug[: _SLUG_LETTERS - 7]}-{digest(slug)[:6]}"
    return slug + _LABEL


def way_back(ticket: Ticket, leaving: bool, may_rebuild: bool) -> Intent:
    room = ticket.room
    assert room
    # Only a room takes letters, so one that was forgotten is made again even to be left.
    if not (may_rebuild and room.nonce and ticket.setup and ticket.people):
        return Resume(room.id, leaving)
    label, capacity = room_label(ticket.setup.game), 2 if room.strangers else None
    return Rebuild(
        room.name, label, room.nonce, ticket.people, capacity, shared=True, replaces=room.replaces
    )


def accepts(link: Link, roster: Roster) -> bool:
    """Hangs up unless the room is a shared one, made by a page whose messages we can read."""
    is_shared, has_our_label = roster.host == roster.room, roster.game.endswith(_LABEL)
    if is_shared and has_our_label:
        return True
    if not is_shared:  # In a later release's room, we keep our place for after the reload.
        link.tell_relay(Leave())
    # With our label, it is the relay that is older, as in a rolling upgrade. Another will be new.
    link.closed(OLD_RELAY if has_our_label else Close.BAD_VERSION)
    return False
