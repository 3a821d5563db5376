"""Where a member's letter and subscription may lie.

A player who has been put out is still an owner to the relay, and can take all of a mailbox's places
for made-up members. So the others name an overflow mailbox, by a token that only they know.
"""

from typing import NamedTuple

from parlor_protocol.identity import overflow_id


class MailboxPlace(NamedTuple):
    room: str
    member: str
    overflow: str | None = None

    @property
    def mailboxes(self) -> tuple[str, ...]:
        return mailboxes_of(self.room, self.overflow)


def mailboxes_of(room: str, overflow: str | None) -> tuple[str, ...]:
    """The room's own comes first. Whoever has a place there keeps using it."""
    return (room, overflow_id(room, overflow)) if overflow else (room,)
