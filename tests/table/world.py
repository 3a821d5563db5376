"""People at browsers, with real sessions, on one simulated relay."""

from random import Random

from parlor_client.games import GAMES
from parlor_client.games.queries import terms_for
from parlor_client.links.hand_over import fragment_for, seat_in
from parlor_client.links.invites import Invite
from parlor_client.play.arrival import Arrival
from parlor_client.play.hand_over import offer_seat
from parlor_client.play.identity import inherited, local_ticket
from parlor_client.play.session import Session
from parlor_client.storage.saves import Saves
from parlor_client.table.log.entries import Choose, Move, Setup
from parlor_client.table.wire.messages import encode
from parlor_protocol import frames
from tests.table.relay import Relay
from tests.table.virtual import Clock, FickleStorage, Tab

MOMENT = 0.4
"""Long enough for any exchange, and too short for any repeat."""


class Person:
    def __init__(self, world, way_in, storage=None, name="", setup=None):
        """`way_in` is a ticket, or an invite. With a `setup`, the person creates that room."""
        self.world, self.storage = world, storage or FickleStorage()
        self.session, self.news, self._name = None, [], name
        if isinstance(way_in, Invite):
            self.tab = world.tab(self.storage)
            self.arrival = Arrival(self.tab, way_in, setup, self._arrived)
            self.member = self.arrival.member
        else:
            self._open(way_in)

    @property
    def table(self):
        return self.session and self.session.table

    @property
    def state(self):
        return self.table and self.table.state

    @property
    def seat(self):
        return self.table and self.table.seat

    @property
    def moves(self):
        return "".join(self.state.moves)

    @property
    def invite(self):
        return Invite.to(self.session.ticket.room)

    @property
    def saved_ticket(self):
        return Saves(self.storage).ticket(self.member)

    @property
    def view(self):
        return self.table.secrets.view(self.state, self.seat)

    def act(self, kind, *details):
        self.session.act(kind(self.seat, *details))
        self.world.run()

    def reload(self):
        self.tab.kill()
        self._open(self.saved_ticket)

    def duplicate(self):
        """Goes on in a copy of the tab, and returns the older tab's session."""
        older = self.session
        older.on_change = lambda: None
        self._open(self.saved_ticket)
        return older

    def hand_over_link(self):
        offer_seat(self.session)
        return fragment_for(self.session.ticket, self.table.log)

    def forge(self, status, to=frames.EVERYONE):
        """Sends what only a modified client would: a `Status`, or any bytes."""
        payload = status if isinstance(status, bytes) else encode(status)
        channel, key = self.table.exchange.channel, self.table.door.key(self.state)
        is_for_all = to == frames.EVERYONE
        frame = channel.to_all(key, payload) if is_for_all else channel.to_one(to, payload)
        self.session.link.send(to, frame)
        self.world.run()

    def _arrived(self):
        if self.arrival.ticket:
            self.session = self.arrival.enter(self._name, self._changed)
            if self.world.touches:
                self.session.touch()

    def _open(self, ticket):
        self.member, self.tab = ticket.member, self.world.tab(self.storage)
        self.session = Session(self.tab, ticket, self._changed)
        self._changed()

    def _changed(self):
        if self.table:
            self.news += self.table.take_news()
        self.world.on_change()


class World:
    def __init__(self, seed=0, clock=None):
        self.random, self.clock = Random(seed), clock or Clock()
        self.relay = Relay(self.clock)
        self.on_change = lambda: None
        self.touches = True
        """Whether those who arrive are people, who touch their pages."""

    def run(self, seconds=MOMENT):
        self.clock.run(seconds)

    def tab(self, storage=None):
        return Tab(self.clock, self.relay, self.random, storage or FickleStorage())

    def create(self, game="four-in-a-row", name="den", storage=None, terms=None):
        setup = Setup(game, terms or terms_for(GAMES[game]))
        return self._arrive(Invite(name), storage, "Host", setup)

    def join(self, way_in="den", storage=None):
        """By a name or an `Invite`."""
        invite = Invite(way_in) if isinstance(way_in, str) else way_in
        return self._arrive(invite, storage, "Guest")

    def open_link(self, fragment, wait=MOMENT):
        """A hand-over link, on a new device."""
        ticket, log = seat_in(fragment)
        ticket = inherited(ticket, self.random) if ticket.heir_key else ticket
        Saves(storage := FickleStorage()).take_in(ticket, log)
        person = Person(self, ticket, storage)
        self.run(wait)
        return person

    def pair(self, moves="", terms=None):
        """Two at Four in a Row. The creator has started, and these moves are played."""
        host, guest = self.create(terms=terms), self.join()
        host.act(Choose, 0, True)
        play(moves, host, guest)
        return host, guest

    def company(self, game, seats, room="den", clock=None, **options):
        """A full table, the creator first."""
        terms = terms_for(GAMES[game], seats, **options)._replace(clock=clock)
        people = [self.create(game, room, terms=terms)]
        people += (self.join(room) for _ in range(seats - 1))
        self.run(3)
        return people

    def lose(self, condition):
        """From now on payloads are lost if `condition(sent)`."""
        self.relay.delays = lambda sent: [] if condition(sent) else [0]

    def mend(self):
        self.lose(lambda sent: False)

    def _arrive(self, invite, storage, name, setup=None):
        person = Person(self, invite, storage, name, setup)
        self.run()
        return person


def against_computer(world, game, terms=None):
    return local_ticket(world.random, Setup(game, terms or terms_for(GAMES[game])), "easy")


def play(moves, *people):
    """Each move is made by whoever's turn it is."""
    for move in moves:
        mover = next(person for person in people if person.state.to_move == person.seat)
        mover.act(Move, move)
