"""All that the table screen is decided from, as plain values. `flow/watcher.py` gathers them."""

from collections.abc import Mapping
from typing import NamedTuple

from parlor_client.games.queries import PrivateView, has_secrets
from parlor_client.links.invites import Invite
from parlor_client.table.log.state import State
from parlor_client.table.sync.mail import Delivery
from parlor_client.table.sync.notices import Dispute, Fault
from parlor_client.ui.labels import visitor_labels
from parlor_client.ui.sharing import SharedLink
from parlor_client.words import say

BLIP_SECONDS = 2.5
"""Trouble that is over sooner, such as a change of relay, is not worth a word."""
GRACE_SECONDS = 10.0
"""How long somebody may be away before there is an offer to go on without them."""
SLOW_SECONDS, STALL_SECONDS = 30.0, 60.0
"""When a player is told how long a stranger may take, and when anybody's time is up."""
ASLEEP_SECONDS = 600.0
"""With no clock, a game in which nothing has happened for so long has been put down."""


class Situation(NamedTuple):
    state: State
    me: str
    seat: int | None
    """Whose the clicks are. On a shared device, that is whoever is awaited."""
    own_view: PrivateView
    public_view: PrivateView
    name: str = ""

    # What kind of table it is.
    invite: Invite | None = None
    has_room: bool = False
    strangers: bool = False
    shared_device: bool = False

    # The connection.
    online: bool = False
    close_code: int | None = None
    ended: bool = False
    present: frozenset[str] = frozenset()
    silent: frozenset[str] = frozenset()
    """Those present whose pages do not answer."""
    spectators: Mapping[str, str] = {}
    """The name of each, by member."""
    knocks: Mapping[str, str] = {}
    """Likewise, of those who ask to come in."""
    shown_knock: str | None = None
    delivery: Delivery = Delivery.DELIVERED
    has_open_link: bool = False
    """A hand-over link has been shown, and is neither used nor withdrawn."""
    dispute: Dispute | None = None
    saving: bool = True
    is_sitting_down: bool = False
    """This page has no seat yet, and is about to get one."""
    may_have_moved: bool = False
    has_moved: bool = False
    is_taking_over: bool = False
    """The seat has just come to this device, which may not play it until the others know."""
    is_removed: bool = False
    link_is_spent: bool = False
    """This page came by a hand-over link that no longer opens a seat."""

    # Time.
    trouble_seconds: float = 0.0
    """For how long `in_trouble` has held."""
    idle_seconds: float = 0.0
    """Since the game last got any further."""
    clocks: tuple[tuple[float, bool], ...] = ()
    """For each seat, the seconds that it has left, and whether they are running."""
    is_certain: bool = True
    """False for a result that may yet lose a race."""
    to_review: State | None = None

    # What the player has begun in this tab.
    other_seat: str | None = None
    """The member as which another tab of this browser sits at this table."""
    unconfirmed_move: str | None = None
    hint: str | None = None
    uncovered: bool = False
    """On a shared device, the player whose turn it is has said that it is in their hands."""
    naming: int | None = None
    """The seat whose name is being typed."""
    left_to_watch: frozenset[str] = frozenset()
    """The spectators to whom the player would rather not give the computer's seat."""
    shared_link: SharedLink | None = None

    @property
    def own_seat(self) -> int:
        """For an action that needs one. Raises a `ValueError` for the player."""
        if self.seat is None:
            raise ValueError(say("You have no seat at this table yet."))
        return self.seat

    @property
    def others(self) -> list[str]:
        """The other people who have a seat."""
        return [member for member in self.state.people.values() if member != self.me]

    @property
    def is_crowd(self) -> bool:
        """With more than two seats there is no one opponent, and play can go on without some."""
        return len(self.state.seats) > 2

    @property
    def visitors(self) -> dict[str, str]:
        """The label of everybody else who watches or knocks, by member."""
        seated = (who.name if who else "" for who in self.state.seats)
        present = {**self.spectators, **self.knocks}
        others = {member: name for member, name in present.items() if member != self.me}
        return visitor_labels(seated, others, self.state.game.sides)

    @property
    def is_spectator(self) -> bool:
        return self.seat is None and not self.is_sitting_down

    @property
    def audience(self) -> int:
        """How many watch. A page that is cut off knows only how many did."""
        watching = self.spectators.keys() - ({self.me} if self.is_sitting_down else ())
        return 0 if self.is_cut_off else len(watching)

    @property
    def is_leisurely(self) -> bool:
        """Friends with no clock may take days over a move."""
        return not (self.state.clocks or self.strangers)

    @property
    def is_cut_off(self) -> bool:
        """Whether nothing that this page did would count."""
        fault = self.dispute and self.dispute.fault
        is_behind = fault in (Fault.LEFT_BEHIND, Fault.OTHER_IMPORT)
        return self.ended or self.may_have_moved or self.is_removed or is_behind

    @property
    def may_act(self) -> bool:
        return self.seat is not None and not self.is_cut_off

    @property
    def is_on_the_clock(self) -> bool:
        """Whether this player's time runs, or may at any moment."""
        state = self.state
        return bool(state.timed and state.clocks and state.clocks.started and self.may_act)

    @property
    def is_live(self) -> bool:
        if self.state.over or self.is_cut_off:
            return False
        return self.is_on_the_clock or not (self.missing or self.idle_seconds >= ASLEEP_SECONDS)

    @property
    def has_company(self) -> bool:
        """Whether another player's page is here to see what we do."""
        return bool((self.present - self.silent).intersection(self.others))

    @property
    def waited_for(self) -> list[str]:
        """The other people without whom the table cannot go on."""
        state = self.state
        seats = {*state.awaiting, *(state.people.keys() - state.in_favour if state.wish else ())}
        if state.over:  # No clock is started for somebody who is not there.
            seats |= state.people.keys() - (() if state.clocks else state.seen_by)
        voters = self.yet_to_vote
        return [who for who in self.others if state.seat_of(who) in seats or who in voters]

    @property
    def yet_to_vote(self) -> list[str]:
        """The other people who hold up a vote on a seat. One who is away does not."""
        due = (who for seat, who in self.state.people.items() if self.state.votes_due_from(seat))
        return [member for member in due if member in self.present and member != self.me]

    @property
    def missing(self) -> list[str]:
        """Those whose pages are away or do not answer. In a crowd, only if they are waited for."""
        needed = self.waited_for if self.is_crowd else self.others
        return [member for member in needed if member in self.silent or member not in self.present]

    @property
    def in_trouble(self) -> bool:
        return self.has_room and (not self.online or bool(self.missing))

    @property
    def troubled(self) -> bool:
        return self.trouble_seconds >= BLIP_SECONDS

    @property
    def may_hint(self) -> bool:
        """Never against a person over the network, nor while one is awaited."""
        is_alone = self.seat is not None and not self.others and self.state.vacancy is None
        return is_alone and not has_secrets(self.state.position)

    @property
    def is_covered(self) -> bool:
        """Whether a shared device shows only what all may see, until the next player has it."""
        state = self.state
        has_secret = has_secrets(state.position) and state.movers and len(state.seats) > 1
        return bool(has_secret and self.shared_device and not self.uncovered)
