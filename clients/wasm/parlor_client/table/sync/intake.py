"""Takes in another page's status, and with it whatever that page's log adds to ours."""

from collections.abc import Callable
from functools import partial
from math import inf

from parlor_client.games import GAMES
from parlor_client.games.edition import edition
from parlor_client.games.kit import Game
from parlor_client.table.clocks.connection_health import ConnectionHealth
from parlor_client.table.log import signatures
from parlor_client.table.log.entries import TakeOver
from parlor_client.table.log.log import Log
from parlor_client.table.log.rules_of_games import GameNotInstalledError
from parlor_client.table.log.state import State
from parlor_client.table.sync.exchange import Exchange
from parlor_client.table.sync.notices import Fault, Notice
from parlor_client.table.sync.peers import Peer
from parlor_client.table.sync.replica import Replica
from parlor_client.table.sync.scrutiny import Scrutiny
from parlor_client.table.sync.timing import Timing
from parlor_client.table.wire.messages import NOTHING, Status, decode
from parlor_protocol.fields import MalformedError
from parlor_protocol.identity import shared_room_id


class Intake:
    def __init__(
        self,
        replica: Replica,
        exchange: Exchange,
        health: ConnectionHealth,
        timing: Timing,
        room: str,
    ) -> None:
        self._replica, self._exchange, self._health, self._room = replica, exchange, health, room
        self._timing = timing
        self.wants_seat = False
        """It lapses when we find the seats taken, or are removed. The player can then ask again."""
        self.has_lost_seat = False
        self.moved_at: int | None = None
        """The place in the log at which another device has taken our seat over."""
        self.unknown_game: str | None = None
        self.differing_rules: str | None = None
        """Ours for a game that a seat plays otherwise, so that it hears why we take no log."""

    @property
    def has_moved(self) -> bool:
        return self.moved_at is not None

    def rules_of(self, game: Game) -> str | None:
        return game.revision and f"{game.slug} {edition(game)}"

    def shares_rules(self, status: Status) -> bool:
        """Moves made under other rules would look like cheating, so such a page is not heard."""
        slug = (status.rules or "").partition(" ")[0]
        state = self._replica.state
        game = state.game if state and state.game.slug == slug else GAMES.get(slug)
        return not game or status.rules == self.rules_of(game)

    def open(self, sender: str, frame: bytes) -> Status | None:
        """None for a hello, and for a frame that is forged, late or under a key that we lack."""
        exchange, log = self._exchange, self._replica.log
        key = exchange.door.key(self._replica.state)
        opened = exchange.channel.open(sender, frame, key, self._health.at)
        if not opened or not (opened.is_direct or sender in exchange.contacts):
            return None
        peer = exchange.peers[sender]
        if opened.payload is None:
            if opened.is_direct:
                peer.request = peer.request or Status(NOTHING, asks=True)
            elif log:  # The key may have changed, which the sender can tell us alone.
                peer.has_answered = False
            return None
        try:
            status = decode(opened.payload)
        except MalformedError:
            return None
        if opened.is_direct:
            # The answer to a hello was to a page that could not yet say who it is.
            peer.asked_at = peer.asked_at if peer.has_spoken else -inf
            is_known = peer.has_spoken or self._replica.seat is not None
            # One that keeps us at the door has yet to hear that another seat has let us in.
            peer.has_answered = is_known and not (log and status.door)
            peer.has_spoken = True
            exchange.door.hear(sender, status)
        return status

    def take(self, sender: str, status: Status) -> None:
        peer = self._exchange.peers[sender]
        is_news = peer.hear(status, self._health.at)
        if sender not in self._exchange.contacts:
            return
        admits = partial(self._exchange.door.admits, sender)
        peer.judge(self.consider(sender, peer, status, admits), self._health.at)
        if not peer.fetch(self._replica.log):
            self._health.heard_from(sender)
            self._give_up_on_full_table()
        elif is_news:
            peer.asked_at = -inf  # What we lack is fetched at once.

    def consider(
        self, sender: str, peer: Peer, status: Status, admits: Callable[[State], bool]
    ) -> Fault | None:
        """Goes on with the sender's log, or returns why not."""
        if status.room_nonce and shared_room_id(status.room_nonce) == self._room:
            self._exchange.room_nonce = status.room_nonce
        try:
            return self._take_log(sender, peer, status, admits)
        except GameNotInstalledError as error:
            self.unknown_game = error.slug
            return Fault.OTHER_RULES
        except ValueError:
            peer.log, peer.asked_at = None, self._health.at  # It would only send the same again.
            return Fault.ILLEGAL

    def _take_log(
        self, sender: str, peer: Peer, status: Status, admits: Callable[[State], bool]
    ) -> Fault | None:
        replica = self._replica
        if not self.shares_rules(status):
            ours = GAMES.get((status.rules or "").partition(" ")[0])
            self.differing_rules = self.rules_of(ours) if ours else None
            return Fault.OTHER_RULES
        if status.door and replica.log and not replica.log.has(status.head):
            return Fault.SHUT_OUT
        if status.door or status.head == NOTHING or (replica.log and replica.log.has(status.head)):
            peer.log, peer.from_start = None, False
            if not status.refuses and sender in self._health.present:
                self._timing.end_time_of([sender])
            return None
        if status.excerpt:
            peer.take(status.excerpt, replica.log)
        if not (peer.log and peer.log.head == status.head):
            return peer.fault
        theirs = peer.log
        if not replica.log and replica.restore(theirs):
            # One who has lost their seat meanwhile is told only that.
            replica.news += [Notice.RESTORED] * (replica.seat_in(theirs.state) is not None)
            return self._take_log(sender, peer, status._replace(excerpt=None), admits)
        peers = self._exchange.peers
        is_admitted = not replica.state or admits(replica.state)
        scrutiny = Scrutiny(replica, self._health, self._timing.keeper, peers, is_admitted)
        self._let_heir_in(sender, theirs)
        fault = scrutiny.objection(sender, theirs, shared := self._shared_with(theirs))
        signers = map(signatures.signer_of, theirs.steps(shared or 0))
        if not fault and self._timing.end_time_of(signers):  # A move has come too late.
            fault = scrutiny.objection(sender, theirs, self._shared_with(theirs))
        return fault or self._adopt(peer, theirs)

    def _let_heir_in(self, sender: str, theirs: Log) -> None:
        """A hand-over link that is still open may be older than the room's key."""
        state = self._replica.state
        if not state or self._exchange.door.admits(sender, state):
            return
        heirs = {who.heir for who in state.seats if who and who.heir}
        for step in theirs.steps():
            entry = step[1].entry
            takes_over = isinstance(entry, TakeOver) and entry.member == sender
            if takes_over and signatures.key_for(*step) in heirs:
                self._replica.check([step])
                self._exchange.door.allow(sender, state)

    def _adopt(self, peer: Peer, theirs: Log) -> Fault | None:
        replica, shared = self._replica, self._shared_with(theirs)
        ours, had_seat, had_floor = (
            replica.log,
            replica.seat is not None,
            bool(replica.traces.floor),
        )
        try:
            replica.adopt(theirs, shared)
        except ValueError:
            if peer.from_start or not ours or shared in (None, ours.head.length):
                raise
            # Our copy may have left out a signature that only the dropped entries made needless.
            peer.log, peer.from_start, peer.asked_at = None, True, -inf
            return None
        peer.log, peer.from_start = None, False
        if replica.seat is not None:
            self.moved_at = None  # If another device had it, that has lost a race.
            replica.news += [Notice.RESTORED] * (had_floor and not ours)
        elif had_seat or (had_floor and not ours):
            self._lose_seat(theirs, shared or 0)
        has_new_key = not ours or ours.state.access.key != theirs.state.access.key
        if replica.seat is None and has_new_key:
            self._exchange.tell_everybody()  # The seats list only those who show the key.
        self._give_up_on_full_table()
        return None

    def _give_up_on_full_table(self) -> None:
        if (
            (state := self._replica.state)
            and self._replica.seat is None
            and state.open_seat is None
        ):
            self.wants_seat = False

    def _lose_seat(self, log: Log, shared: int) -> None:
        """If the entry that gave us the seat has merely lost a race, we knock again."""
        for state, (entry, by, _) in reversed(log.steps(shared)):
            if (seat := self._replica.seat_in(state)) is not None:
                self.wants_seat, self.has_lost_seat = False, True
                if isinstance(entry, TakeOver) and by == seat:
                    self.moved_at = state.mark.length
                else:
                    self._replica.news.append(Notice.SEAT_LOST)
                return

    def _shared_with(self, theirs: Log) -> int | None:
        return self._replica.log.shared_with(theirs) if self._replica.log else None
