"""The relay's own router, rooms and store of mailboxes, behind simulated sockets.

Each socket keeps its order, as TCP does; what lies between them need not. Left out are the limits
on addresses and rates, which run on the real clock.
"""

import itertools
import weakref
from collections import namedtuple
from dataclasses import replace
from functools import partial

from parlor_client.platforms.interface import NO_ANSWER
from parlor_protocol import frames, from_client, from_relay
from parlor_protocol.closes import Close
from parlor_protocol.identity import member_id
from parlor_protocol.limits import MAX_FRAME_BYTES, MAX_LETTER_BYTES, SILENT_AFTER
from parlor_relay.backends.memory import MemoryBackend
from parlor_relay.mailboxes import formats
from parlor_relay.mailboxes.stores.database import Database
from parlor_relay.mailboxes.stores.interface import RefusedError
from parlor_relay.rooms import MemberRecord, ReserveRequest, RoomRequest
from parlor_relay.router import Router
from parlor_relay.settings import Settings

LATENCY = 0.01
PUSH_KEY = "BP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS6TlzAC8wEqKK6PBru3jl7A8"

Sent = namedtuple("Sent", "at sender receiver payload")


def _unframed(frame):
    """The payload of a WebSocket frame, whose second byte says how long its header is."""
    return frame[{126: 4, 127: 10}.get(frame[1], 2) :]


class Wire:
    """One socket, with the client's end as its `Socket` methods."""

    def __init__(self, relay, tab, listener):
        self.relay, self.tab, self.listener = relay, tab, listener
        self.member = self.presence = None
        self.open, self.silent = True, False
        self._last_arrival = {"up": 0, "down": 0}

    @property
    def room(self):
        """Its id, from the welcome on."""
        return self.presence and self.presence.routes and self.presence.routes.room.id

    def send(self, frame):
        assert len(frame) <= MAX_FRAME_BYTES
        self._carry(lambda: self.open and self.relay.hear(self, frame))

    def close(self):
        self.listener = None
        self._carry(lambda: self.relay.dismiss(self))

    def tell(self, event, *arguments):
        def deliver():
            if self.listener:
                getattr(self.listener, event)(*arguments)

        self._carry(lambda: self.tab.run(deliver), "down")

    def say(self, message):
        self.tell("received", from_relay.encode(message))

    def drop(self, code=NO_ANSWER):
        if self.open:
            self.tell("closed", code)
            self.relay.dismiss(self)

    def go_silent(self):
        self.silent = True
        self.relay.clock.later(SILENT_AFTER, self.drop)

    def _carry(self, arrive, way="up"):
        at = max(self.relay.clock.now + LATENCY + self.tab.lag(), self._last_arrival[way])
        self._last_arrival[way] = at
        self.relay.clock.at(at, lambda: self.silent or arrive())


class _Connection:
    """The router's end of a wire."""

    def __init__(self, wire, serial):
        self._wire, self.serial = wire, serial
        self._notified_at = None
        self.close = wire.drop

    def pass_on(self, sender, frame):
        self._wire.relay.carry(self._wire, _unframed(frame))

    def notify(self, kind, frame):
        """On a cluster, frames may overtake any roster but the first."""
        relay, text = self._wire.relay, _unframed(frame).decode()
        now, is_welcome = relay.clock.now, self._notified_at is None
        due = now if is_welcome else max(now + relay.roster_delay(), self._notified_at)
        if is_welcome or (due == now and self._notified_at < now):
            self._wire.tell("received", text)
        else:
            relay.clock.at(due, lambda: self._wire.open and self._wire.tell("received", text))
        self._notified_at = due

    def may_copy(self, size, copies):
        return True

    can_spare = may_copy

    def make_host(self):
        pass


class _Backend(MemoryBackend):
    @property
    def rooms(self):
        return self._rooms

    def change(self, room, **fields):
        self._save(replace(room, **fields), resync=True)


class Relay:
    def __init__(self, clock):
        self.clock = clock
        self.up = True
        self._redis_back_at, self._back_for = 0, {}
        self.wires, self.sent = [], []
        self.requests = 0
        """How much the relay itself has been asked for, pings aside."""
        self.delays = lambda sent: [0]
        """After how long each copy of a payload arrives. With no copy it is lost."""
        self.roster_delay = lambda: 0
        self._serials = itertools.count()
        self.pushes = []
        """(room, member), for each member who was to be notified and had subscribed."""
        self.push_key = PUSH_KEY
        """None turns push off. Otherwise any endpoint is accepted."""
        self.keeps_letters = True
        """If not, it is as if the store were full."""
        self.lose_mailboxes()
        self.restart()

    @property
    def rooms(self):
        """By id. A room is a frozen value, so look it up again after something has happened."""
        return self._backend.rooms

    def connect(self, tab, listener):
        wire = Wire(self, tab, listener)
        self.wires.append(wire)
        if self.up and self.clock.now >= max(self._redis_back_at, self._back_for.get(tab, 0)):
            wire.tell("opened")
        else:
            wire.drop()
        return wire

    def restart(self):
        for wire in list(self.wires):
            wire.presence = None
            wire.drop()
        self._backend = _Backend(Settings.empty_room_seconds, lambda: self.clock.now)
        self._router = Router(self._backend)
        self._backend.start(self._router, self.clock.soon)

    def lose_mailboxes(self):
        """Subscriptions go with them. Nobody is told."""
        clock = self.clock
        self._mailboxes = Database(None, Settings.max_mailbox_bytes, lambda: clock.now)
        weakref.finalize(self._mailboxes, self._mailboxes._db.close)

    def letters(self, room):
        """What a `Collect` would get."""
        return formats.unpack_letters(room, self._mailboxes.letters(room), self.clock.now)

    def subscription(self, room, member):
        return self._mailboxes.subscription(room, member)

    def flush(self):
        """As when Redis forgets and the relays register their sockets again."""
        self.change_rooms(waiting=False)

    def lose_redis(self, seconds):
        """As if everybody were on a relay of their own."""

        def mend():
            if self.clock.now >= self._redis_back_at:
                self._say_to_all(from_relay.Outage(False))
                self.flush()

        self._redis_back_at = max(self._redis_back_at, self.clock.now + seconds)
        self._say_to_all(from_relay.Outage(True))
        self.clock.at(self._redis_back_at, mend)

    def kill(self, tabs, seconds):
        """The one relay that these tabs can reach. The others hear when its lease lapses."""
        for tab in tabs:
            self._back_for[tab] = self.clock.now + seconds
            tab.wire.drop()
        self.clock.later(5, lambda: self._say_to_all(from_relay.Outage(False)))

    def _say_to_all(self, message):
        for wire in self.wires:
            if wire.room:
                wire.say(message)

    def change_rooms(self, **fields):
        for room in list(self.rooms.values()):
            self._backend.change(room, **fields)

    def hear(self, wire, frame):
        if isinstance(frame, bytes):
            self._forward(wire, frame)
            return
        message = from_client.decode(frame)
        self.requests += not isinstance(message, from_client.Ping)
        match message:
            case from_client.Hello(intent=from_client.Collect(rooms)):
                self._collect(wire, rooms)
            case from_client.Post() as post:
                wire.say(from_relay.Posted(post.number, self._write(wire, self._post, post)))
            case from_client.Subscribe() as wanted:
                wire.say(from_relay.Subscribed(self._write(wire, self._subscribe, wanted)))
            case from_client.Hello() as hello:
                self._greet(wire, hello)
            case from_client.Ping():
                wire.say(from_relay.Pong())
            case from_client.Reserve() as reserve:
                self._router.reserve(wire.presence, ReserveRequest.of(reserve))
            case from_client.Leave():
                wire.tell("closed", Close.LEFT)
                self.dismiss(wire, for_good=True)

    def dismiss(self, wire, for_good=False):
        if wire.open:
            wire.open = False
            self.wires.remove(wire)
        presence, wire.presence = wire.presence, None
        if presence:
            self._router.remove(presence, for_good, note=for_good)

    def carry(self, wire, frame):
        """Takes what the router has passed on towards a wire."""
        if self.clock.now < self._redis_back_at:
            return
        sender, payload = frames.unpack(frame)
        for delay in self.delays(Sent(self.clock.now, sender, wire.member, payload)):
            self.clock.later(delay, partial(self._deliver, wire.room, wire.member, frame))

    def _deliver(self, room, member, frame):
        # To whichever socket the member has by now, so a payload can outlive a reload.
        for wire in self.wires:
            if wire.member == member and wire.room == room:
                wire.tell("received", frame)

    def _forward(self, wire, frame):
        if wire.room in self.rooms:  # It may have closed while the frame was on its way.
            receiver, payload = frames.unpack(frame)
            to_all = receiver == frames.EVERYONE and wire.presence.has_floor
            room = self.rooms[wire.room]
            if not (room.shared or wire.presence.is_host or to_all):
                receiver = room.host
            self.sent.append(Sent(self.clock.now, wire.member, receiver, payload))
        self._router.forward(wire.presence, frame)

    def _collect(self, wire, rooms):
        if self.clock.now < self._redis_back_at:
            wire.drop(Close.UNAVAILABLE)
            return
        for room in dict.fromkeys(rooms):
            for letter in self.letters(room):
                wire.say(letter)
        wire.say(from_relay.Collected(self.push_key))
        wire.drop(Close.LEFT)

    def _write(self, wire, write, request):
        """Whether it was done."""
        room = wire.presence and wire.presence.owned_room
        if not room or self.clock.now < self._redis_back_at:
            return False
        try:
            write(room, wire.member, request)
        except RefusedError:
            return False
        return True

    def _post(self, room, member, post):
        if not post.letter:
            self._mailboxes.delete(room, member, "subscription")
            self._mailboxes.delete(room, member, "letter")
        elif len(post.letter) > MAX_LETTER_BYTES or not self.keeps_letters:
            raise RefusedError
        else:
            value = formats.pack_letter(post.letter, self.clock.now)
            kept = self._mailboxes.put(room, member, "letter", value)
            self.pushes += [(room, one) for one in sorted(kept.subscribers & {*post.notify})]

    def _subscribe(self, room, member, wanted):
        if not wanted.endpoint:
            self._mailboxes.delete(room, member, "subscription")
        elif self.push_key and self.keeps_letters:
            self._mailboxes.put(room, member, "subscription", formats.pack_subscription(wanted))
        else:
            raise RefusedError

    def _greet(self, wire, hello):
        def answered(outcome):
            if wire.open and not presence.routes:
                self._router.turn_away(presence, Close[outcome.upper()])

        wire.member, serial = member_id(hello.secret), next(self._serials)
        member = MemberRecord(
            wire.member, hello.load, hello.attempt, self._backend.relay_id, serial
        )
        wire.presence = presence = self._router.expect(_Connection(wire, serial), member)
        # Everybody has an address of their own.
        arrival = RoomRequest.of(hello.intent, member, wire.member, Settings.max_room_members)
        self._router.enter(presence, arrival, answered)
