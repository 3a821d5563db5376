"""One page's side of a table. Every page runs the same one, seated or not.

Call a method, then `tick`; save; and only then send what is in the outbox.

A deadline can pass between two looks at a clock. So the properties hold for `health.at`, the moment
of the last event, and do not change while a screen is made from them.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from math import inf
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from parlor_client.platforms.interface import Crypto
from parlor_client.table.clocks.connection_health import ConnectionHealth
from parlor_client.table.clocks.saved_time import SavedTime
from parlor_client.table.fair.secrets import Secrets
from parlor_client.table.log import rules
from parlor_client.table.log.entries import Admit, Entry, HandOver, Move, Remove, Resign
from parlor_client.table.log.log import Log
from parlor_client.table.log.state import State
from parlor_client.table.privacy.channel import Channel
from parlor_client.table.privacy.door import Door
from parlor_client.table.privacy.letters import Letters
from parlor_client.table.sync import disputes
from parlor_client.table.sync.exchange import Exchange
from parlor_client.table.sync.hosting import Hosting
from parlor_client.table.sync.housekeeping import Housekeeping
from parlor_client.table.sync.intake import Intake
from parlor_client.table.sync.mail import Mail
from parlor_client.table.sync.notices import Dispute, Notice, Reaction
from parlor_client.table.sync.peers import Peer
from parlor_client.table.sync.readiness import Readiness
from parlor_client.table.sync.reception import Reception
from parlor_client.table.sync.replica import Replica
from parlor_client.table.sync.timing import Timing
from parlor_client.table.wire.messages import NOTHING, Status
from parlor_client.words import say

if TYPE_CHECKING:
    from parlor_client.table.clocks.timekeeper import Timekeeper

REACTION_SECONDS = 1.0


class Supplies(NamedTuple):
    """What a table is given, as it has no time, randomness or memory of its own."""

    now: Callable[[], float]
    epoch_ms: Callable[[], int]
    random: Random
    crypto: Crypto
    load: int
    room: str
    link_key: str
    saved_time: SavedTime | None


class Table:
    def __init__(self, replica: Replica, secrets: Secrets, name: str, given: Supplies) -> None:
        self.replica, self.secrets, self._now = replica, secrets, given.now
        self.me = me = replica.keys.member
        self.health = health = ConnectionHealth(me, given.now, given.epoch_ms)
        channel = Channel(given.crypto, me, replica.keys.private_key, given.load, given.random)
        self.door = Door(me, channel, given.link_key)
        self.exchange = exchange = Exchange(replica, health, channel, self.door, given.now)
        self._timing = Timing(replica, exchange, health, given.saved_time)
        self.intake = Intake(replica, exchange, health, self._timing, given.room)
        self.mail = Mail(
            replica, exchange, health, Letters(given.crypto, me, channel, given.random)
        )
        self.reception = Reception(replica, exchange, health, given.random)
        self.hosting = Hosting(me, health, exchange)
        self.housekeeping = Housekeeping(
            replica, secrets, self.hosting, health, name, self.reception.rekey
        )
        self.readiness = Readiness(replica, exchange, health, self.mail)
        self.reactions: list[Reaction] = []
        self._reacted_at: dict[int, float] = {}
        self._follow()

    @property
    def log(self) -> Log | None:
        return self.replica.log

    @property
    def state(self) -> State | None:
        return self.replica.state

    @property
    def seat(self) -> int | None:
        return self.replica.seat

    @property
    def others(self) -> list[str]:
        return self.replica.others

    @property
    def timekeeper(self) -> "Timekeeper | None":
        return self._timing.keeper

    @property
    def is_delivered(self) -> bool:
        """Whether every seat that is here has all that we have."""
        here = (member for member in self.others if member in self.health.present)
        return not self.replica.unsent and all(map(self.exchange.holds_our_head, here))

    @property
    def is_passed_on(self) -> bool:
        """Whether this page can go: all that it has is with the others, or in the mailbox."""
        return self.is_delivered and not self.mail.is_pending

    @property
    def plays_computer(self) -> bool:
        is_due = self.health.at >= self.hosting.hosts_at
        return self.seat is not None and self.is_informed and is_due

    @property
    def may_have_moved(self) -> bool:
        return self.readiness.may_have_moved

    @property
    def dispute(self) -> Dispute | None:
        return disputes.find(self.replica, self.exchange, self.health.at)

    @property
    def door_answer(self) -> str | None:
        return None if self.log else disputes.door_answer(self.exchange)

    def take_news(self) -> list[Notice | Reaction]:
        news: list[Notice | Reaction] = [*self.replica.news, *self.reactions]
        self.replica.news, self.reactions = [], []
        return news

    # What the player does.

    def act(self, entry: Entry) -> None:
        """Raises a `ValueError` for the player, and then nothing has changed."""
        self._timing.advance()
        if not (state := self.state) or self.health.at < self.readiness.seat_is_ours_at:
            raise ValueError(say("The game is not back yet."))
        if isinstance(entry, HandOver):
            self.health.set_missed(self.me, 0)
        elif self.may_have_moved:
            raise ValueError(say("This seat may have moved to another device."))
        if isinstance(entry, Remove):
            if self.others and not self.health.in_room:
                raise ValueError(say("No connection. Reconnecting…"))
            entry = replace(entry, away=self.housekeeping.away(state))
        if isinstance(entry, Move):
            spent = self.timekeeper.spent(entry.seat) if self.timekeeper else 0
            entry = self.secrets.as_entry(state, replace(entry, spent=spent))
        if isinstance(entry, Resign) and self.allows(entry):
            while (state := self.state) and (key := self.housekeeping.hand_in(state, entry.seat)):
                self.replica.append(key)
        self.replica.append(entry)
        self._follow()

    def allows(self, entry: Entry) -> bool:
        return bool(self.state and rules.allows(self.state, entry))

    def fill_seats(self, members: tuple[str, ...], name: str) -> None:
        """Gives the empty seats to the computer, or to people at this device."""
        while (state := self.state) and state.vacancy is not None and self.seat is not None:
            member = next(member for member in members if member not in state.members)
            self.act(Admit(self.seat, state.vacancy, member, "", name))

    def react(self, says: str) -> None:
        if self.seat is not None and self._show(Reaction(self.seat, says)):
            self.exchange.broadcast(self.status._replace(says=says))

    def set_hidden(self, hidden: bool) -> None:
        self._timing.advance()
        if hidden and not self.hosting.hidden:
            self.mail.hurry()
        self.hosting.hidden = hidden
        self.exchange.tell_everybody()

    # What the room does.

    def see(self, present: Iterable[str], owners: Iterable[str], left: Iterable[str] = ()) -> None:
        """Takes a roster. Nobody is present while our own socket is down."""
        self._timing.advance()
        before = {*self.exchange.contacts, *self.health.present.keys() & {self.me}}
        self.health.see(present, remember=(self.me, *self.others))
        self.mail.is_stale |= not before <= self.health.present.keys()
        self.exchange.owners, self.housekeeping.left = frozenset(owners), frozenset(left)
        self.exchange.forget_absent()
        self.exchange.learn_keys()

    def outage(self, ongoing: bool) -> None:
        self._timing.advance()
        if self.timekeeper and self.health.in_room:
            self.timekeeper.forgive_outage()
        self.health.outage(ongoing)

    def echo(self) -> None:
        self._timing.advance()
        self.health.echo()

    def receive(self, sender: str, frame: bytes) -> None:
        self._timing.advance()
        if sender not in self.health.present:
            return  # It has overtaken the roster, and will be repeated.
        if not (status := self.intake.open(sender, frame)):
            return
        self.intake.take(sender, status)
        self._follow()
        if not (log := self.log):
            return
        state, is_same_game = log.state, status.head.length >= log.state.opening.after.length
        if self.timekeeper and log.has(status.head) and is_same_game:
            self.timekeeper.hear(sender, status.readings)
        if status.slot_keys and (then := log.state_at(status.head.length)):
            self.secrets.overhear(then, sender, status.slot_keys)
        if status.says and (seat := state.seat_of(sender)) is not None:
            self._show(Reaction(seat, status.says))
        may_admit = status.knock and self._may_act and not self.exchange.is_shut_out
        if may_admit and self.intake.shares_rules(status):
            # One who has only the name may yet find that they lack the game, and go without a word.
            has_game = status.rules == self.intake.rules_of(state.game)
            self.reception.admit(sender, status._replace(touched=status.touched and has_game))
        self._note(sender, status)

    def read(self, letters: Mapping[str, bytes]) -> bool:
        """Takes the mailbox's letters, by their writers. Returns whether our own is among them."""
        self._timing.advance()
        readable = self.mail.open(letters)
        for writer, status, under in readable:
            self.intake.consider(writer, Peer(status), status, partial(_may_write, writer, under))
            self._follow()
            self._note(writer, status)
        return any(writer == self.me for writer, _, _ in readable)

    # What time does.

    def tick(self) -> float:
        """Returns when it next has work. That is infinity at a settled table with no clock."""
        self._timing.advance()
        self._follow()
        if self.intake.wants_seat and self.seat is None and self.is_informed:
            self.reception.take_seat(self.housekeeping.name, self.housekeeping.touched)
        while self._may_act and (self._timing.end_due_time() or self.housekeeping.do_next()):
            self._follow()
        self.exchange.set_knock(self._knock)
        self.exchange.urged = self.timekeeper.overdue if self.timekeeper else []
        return min(self.exchange.flush(lambda: self.status), self._wake_at)

    @property
    def _wake_at(self) -> float:
        peers = (self.exchange.peers[member] for member in self.exchange.contacts)
        moments = [at for peer in peers for at in (peer.silent_at, peer.dispute_at)]
        moments += self.hosting.hosts_at, self.readiness.informed_at, *self.housekeeping.moments
        moments += [self.door.quiet_until] if self.reception.knocks else []
        moments += self.reception.moments
        moments += [self.health.caught_up_at(self.me)] if self.may_have_moved else []
        later = min((at for at in moments if at > self.health.at), default=inf)
        return min(later, self.timekeeper.wake_at if self.timekeeper else inf)

    @property
    def post_at(self) -> float:
        # Our letter must not go out before we have read the others', which may have a newer key.
        at = inf if self.mail.is_collecting else self.mail.post_at(self.hosting.hidden)
        return max(at, self.readiness.informed_at) if at < inf else inf

    @property
    def is_informed(self) -> bool:
        return self.health.at >= self.readiness.informed_at

    @property
    def _may_act(self) -> bool:
        return self.is_informed and not self.may_have_moved

    @property
    def status(self) -> Status:
        # One player declines for all, so a declined page stops introducing itself to the rest.
        state, is_visiting = self.state, self.seat is None and self.door_answer != "declined"
        return Status(
            state.mark if state else NOTHING,
            name=self.housekeeping.name if is_visiting else None,
            touched=self.seat is None and self.housekeeping.touched,
            hidden=self.hosting.hidden,
            subscribed=bool(self.mail.is_subscribed),
            program=self.replica.keys.program,
            rules=self.intake.rules_of(state.game) if state else self.intake.differing_rules,
            slot_keys=self.secrets.slot_keys_due(state, self.seat) if state else None,
            readings=self.timekeeper.readings if self.timekeeper else (),
        )

    @property
    def _knock(self) -> bool:
        """For a seat, or with a seat for the room's nonce."""
        if self.seat is not None:
            return not self.exchange.room_nonce
        # With a key we read the log first, so that we take no seat at a game that we lack.
        return self.intake.wants_seat and bool(self.log or not self.door.key(None))

    def _note(self, member: str, status: Status) -> None:
        self.mail.note(member, status.head)
        if status.program and member in self.others:
            self.housekeeping.programs = {member, *self.housekeeping.programs} & {*self.others}

    def _follow(self) -> None:
        if state := self.state:
            self.exchange.learn_keys()
            self.hosting.follow(state)
            for peer in self.exchange.peers.values():
                peer.make_peace(state.mark)
        self._timing.follow(paused=self.hosting.hidden)

    def _show(self, reaction: Reaction) -> bool:
        now = self._now()
        if now < self._reacted_at.get(reaction.seat, -inf) + REACTION_SECONDS:
            return False
        self._reacted_at[reaction.seat] = now
        self.reactions.append(reaction)
        return True


def _may_write(writer: str, key: str, state: State) -> bool:
    return key == state.access.key or writer in state.members
