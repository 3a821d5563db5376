"""Decides whom to tell where this page stands, and when.

A seat sends its own entries to everyone at once. Seats then tell each other their heads, and repeat
that every second while the heads differ. Whoever hears of a head that it lacks fetches the rest.
Spectators only listen, and ask one seat at a time when they find a gap.
"""

from collections import defaultdict
from collections.abc import Callable
from math import inf

from parlor_client.table.clocks.connection_health import ConnectionHealth
from parlor_client.table.privacy.channel import Channel
from parlor_client.table.privacy.door import Door
from parlor_client.table.sync.notices import Fault
from parlor_client.table.sync.outbox import Outbox, with_excerpt
from parlor_client.table.sync.peers import Peer
from parlor_client.table.sync.replica import Replica
from parlor_client.table.wire.messages import NOTHING, Status, encode
from parlor_protocol.frames import EVERYONE

REPEAT_SECONDS = 1.0
_GATHER_SECONDS = 0.05
"""For each other seat. Entries that come within this time are acknowledged together."""
_CONTACTS_PAUSE = 0.01
_LONGEST_QUIET = 30.0


class Exchange:
    def __init__(
        self,
        replica: Replica,
        health: ConnectionHealth,
        channel: Channel,
        door: Door,
        now: Callable[[], float],
    ) -> None:
        self._replica, self._health, self._now = replica, health, now
        self.channel, self.door = channel, door
        self._me = replica.keys.member
        self.outbox = Outbox(now)
        self.peers: dict[str, Peer] = defaultdict(Peer)
        self.owners: frozenset[str] = frozenset()
        """Those present who have shown the relay that they have a seat, or have had one."""
        self.room_nonce: str | None = None
        self._knock = False
        self.urged: list[str] = []
        """Those who are asked for a sign of life, although they hold our head."""
        self._changed_at = now()
        """When somebody last came or went, or we began to knock."""
        self._contacts: tuple[object, list[str]] = None, []
        self._announced = NOTHING, -inf, REPEAT_SECONDS

    @property
    def contacts(self) -> list[str]:
        """Those present whose logs we hear. Ours may be too old to show that they have a seat."""
        replica, present = self._replica, self._health.present
        if self._contacts[0] != (source := (replica.log, self.owners, present)):  # Asked for often.
            known = self.owners.union(replica.others if replica.log else replica.keys.company)
            self._contacts = source, [who for who in present if who in known and who != self._me]
        return self._contacts[1]

    def set_knock(self, knock: bool) -> None:
        if knock != self._knock:
            self._knock, self._changed_at = knock, self._now()

    def forget_absent(self) -> None:
        self._changed_at = self._now()
        for member in self.peers.keys() - self._health.present.keys():
            del self.peers[member]
        present = set(self._health.present)
        self.door.keep_only(present, self._replica.state, self._now())
        self.channel.keep_only(present)

    def learn_keys(self) -> None:
        """A seat's key is the one in the log, whatever a frame in its name says."""
        for who in filter(None, state.seats if (state := self._replica.state) else ()):
            if who.public_key and who.member in self._health.present:
                self.channel.public_keys[who.member] = who.public_key

    def ask_everybody(self) -> None:
        for peer in self.peers.values():
            peer.status, peer.has_answered = None, False

    def tell_everybody(self) -> None:
        for peer in self.peers.values():
            peer.told, peer.has_answered = None, False

    def holds_our_head(self, member: str) -> bool:
        log, status = self._replica.log, member in self.peers and self.peers[member].status
        return bool(log and status and status.head == log.head)

    def shows_no_log(self, member: str) -> bool:
        """Two members who have no seat cannot reach each other through a relay."""
        status = self.peers[member].status
        return status.head == NOTHING if status else member not in self.owners

    @property
    def is_shut_out(self) -> bool:
        """By every seat that is here. One that shows no log may have been put out with us."""
        seats = (who for who in self.contacts if who in self._replica.others)
        faults = {self.peers[who].fault for who in seats if not self.shows_no_log(who)}
        return faults == {Fault.SHUT_OUT}

    @property
    def wake_at(self) -> float:
        return min(self._due())[0]

    def flush(self, status: Callable[[], Status]) -> float:
        """Sends what is due, and returns when more will be.

        `status` gives what is the same for every receiver.
        """
        # Each message uses up some of the allowance, which may put the next one off.
        while (first := min(due := self._due()))[0] <= (now := self._now()):
            if any(member == EVERYONE and at <= now for at, member in due):
                self.broadcast(status())
            else:
                self._tell(first[1], status())
        if not self._may_broadcast:
            self._replica.unsent = None  # Whoever comes later will fetch them.
        return first[0]

    def broadcast(self, status: Status) -> None:
        log, now, after = self._replica.log, self._now(), self._replica.unsent
        if not (log and self._may_broadcast):
            return
        status = status._replace(name=None, touched=False)
        payload = encode(with_excerpt(status, log, after) if after else status)
        frame = self.channel.to_all(log.state.access.key, payload)
        self.outbox.send(EVERYONE, frame, copies=len(self._health.present) - 1)
        head, _, quiet = self._announced
        quiet = min(2 * quiet, _LONGEST_QUIET) if head == status.head else REPEAT_SECONDS
        self._announced, self._replica.unsent = (status.head, now, quiet), None
        for peer in (self.peers[member] for member in self.contacts if after):
            peer.told, peer.told_at, peer.asked_at = status.head, now, max(peer.asked_at, now)
            peer.unanswered_since = min(peer.unanswered_since, now)

    @property
    def _may_broadcast(self) -> bool:
        has_key = (state := self._replica.state) and state.access.key
        return bool(has_key) and self._me in self.owners and len(self._health.present) > 1

    @property
    def _takes_part(self) -> bool:
        """One who has just left a seat still has that to tell."""
        return self._replica.seat is not None or self._me in self.owners

    def _due(self) -> list[tuple[float, str]]:
        """When each receiver is next to hear from us."""
        contacts, free_at = self.contacts, self.outbox.free_at
        due = [(self._broadcast_at(contacts), EVERYONE)]
        for member, peer in self.peers.items():
            if peer.request:
                # In turn, so that one who asks without end cannot starve the rest.
                is_contact = member in contacts
                pause = _CONTACTS_PAUSE if is_contact else _GATHER_SECONDS
                is_for_play = is_contact and not peer.request.fetch
                due.append((max(peer.told_at + pause, free_at(is_for_play)), member))
        due += ((max(at, free_at()), member) for member, at in self._questions(contacts).items())
        # In a shuffle, the next pass answers the last, and a slow phone has no time for more.
        if (log := self._replica.log) and self._takes_part and not log.state.is_shuffling:
            for member in contacts:
                if (peer := self.peers[member]).told != log.head:
                    gathered_at = peer.told_at + _GATHER_SECONDS * len(contacts)
                    due.append((max(gathered_at, free_at()), member))
        return due

    def _broadcast_at(self, contacts: list[str]) -> float:
        log = self._replica.log
        if not (log and self._may_broadcast):
            return inf
        if self._replica.unsent:
            return self.outbox.free_at()
        # Spectators acknowledge nothing. So one seat says where the log ends, ever more rarely.
        is_watched = len(self._health.present) > len(contacts) + 1
        seats = (who for who in log.state.members if who in self.owners)
        if not is_watched or self._me != min(seats, default=""):
            return inf
        head, at, quiet = self._announced
        return max(at + (quiet if head == log.head else REPEAT_SECONDS), self.outbox.free_at(False))

    def _questions(self, contacts: list[str]) -> dict[str, float]:
        """Whom we have something to ask, and from when on."""
        if self._takes_part:
            return {who: self._ask_again_at(who) for who in contacts if self._has_question_for(who)}
        if not (sources := self._sources(contacts)):
            return {}
        # Spectators ask one seat at a time, and each begins with a different one.
        first = int(self._me[:4], 16) % len(sources)
        source = min(sources[first:] + sources[:first], key=lambda who: self.peers[who].asked_at)
        awaited = (who for who in contacts if self.peers[who].unanswered_since < inf)
        return {source: max(map(self._ask_again_at, (source, *awaited)))}

    def _ask_again_at(self, member: str) -> float:
        """One who has no seat may wait at the door for hours, and so asks ever more rarely."""
        peer = self.peers[member]
        if self._replica.seat is not None or peer.unanswered_since < inf:
            return peer.asked_at + REPEAT_SECONDS
        waited = peer.asked_at - max(self._changed_at, peer.changed_at)
        return peer.asked_at + min(max(waited / 4, REPEAT_SECONDS), _LONGEST_QUIET)

    def _has_question_for(self, member: str) -> bool:
        is_unsure = self._health.missed(member) > 0 or member in self.urged
        is_new = not self.peers[member].has_answered
        return is_unsure or is_new or self._knock or not self.holds_our_head(member)

    def _sources(self, contacts: list[str]) -> list[str]:
        """The seats that a spectator has something to ask."""
        log, peers = self._replica.log, self.peers
        if ahead := [member for member in contacts if peers[member].fetch(log)]:
            return ahead
        seats = (member for member in contacts if log and member in log.state.members)
        is_shut_out = any((status := peers[member].status) and status.door for member in seats)
        # A page that has lost its seat in a race does not tell us that it has gone over.
        may_be_astray = any(peers[member].fault is Fault.DIFFERS for member in contacts)
        if self._knock or is_shut_out or may_be_astray or not log:
            return contacts
        # Every seat lists the spectators, and has to be told our name and shown that we may watch.
        return [member for member in contacts if not peers[member].has_answered]

    def _tell(self, member: str, status: Status) -> None:
        peer, log, now = self.peers[member], self._replica.log, self._now()
        state, request = self._replica.state, peer.request
        peer.request = None
        if state and not self.door.admits(member, state):
            status = Status(status.head, door=self.door.answer(member, state))
        elif log and request and request.fetch:
            status = with_excerpt(status, log, request.fetch)
        if log and request and request.knock and member in log.state.members:
            status = status._replace(room_nonce=self.room_nonce)
        peer.told, peer.told_at = status.head, now
        is_outside = state and (member not in state.members or self.shows_no_log(member))
        if is_outside and self.is_shut_out:
            status = Status(NOTHING)  # Our log is of the past, and must not look like the room's.
        if member in self.contacts:
            fetch = peer.fetch(log) if log or peer.log else NOTHING
            status = status._replace(
                refuses=bool(peer.fault), proof=self.door.proof_for(member, state)
            )
            # Answers ask nothing back at once, or two pages that disagree would never stop.
            if now >= self._questions(self.contacts).get(member, inf):
                status = status._replace(asks=True, fetch=fetch, knock=self._knock)
                peer.asked_at, peer.unanswered_since = now, min(peer.unanswered_since, now)
        self.outbox.send(member, self.channel.to_one(member, encode(status)))
