"""A bare client of the relay's protocol, with no table behind it."""

import asyncio
import secrets

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed
from websockets.frames import BINARY, TEXT, Frame

from parlor_protocol import frames, from_client, from_relay
from parlor_protocol.identity import member_id
from tests.support.processes import until


def token():
    """A new secret or nonce, or a room name that no other test uses."""
    return secrets.token_hex(16)


class Client:
    """Keeps what it receives, and answers pings. Make one with `Clients`."""

    def __init__(self, socket, secret):
        self.socket = socket
        self.secret = secret
        self.id = member_id(secret)
        self.rosters = []
        self.frames = []
        """(sender, payload)"""
        self.outages = []
        self.mail = []
        """What the relay has said about mailboxes."""
        self.resyncs = self.pings = self.pongs = 0
        self.answers_pings = True
        self.reader = asyncio.create_task(self._read())

    @property
    def roster(self):
        return self.rosters[-1]

    @property
    def is_open(self):
        return not self.reader.done()

    async def say(self, message):
        await self.socket.send(from_client.encode(message))

    async def hello(self, intent, load=1, attempt=1):
        await self.say(from_client.Hello(self.secret, load, attempt, intent))

    async def send(self, payload, to=frames.EVERYONE):
        await self.socket.send(frames.pack(to, payload))

    async def send_at_once(self, *messages):
        """Text and binary frames in one write, so that the relay reads them in one turn."""
        kinds = ((TEXT, m.encode()) if isinstance(m, str) else (BINARY, m) for m in messages)
        self.socket.transport.write(b"".join(Frame(*kind).serialize(mask=True) for kind in kinds))

    async def answer(self):
        """The welcome, or the code that the socket was closed with instead."""
        await until(lambda: self.rosters or not self.is_open, "an answer to the hello")
        return self.rosters[0] if self.rosters else self.socket.close_code

    async def receive(self):
        await until(lambda: self.frames, "a frame")
        return self.frames.pop(0)

    async def sees(self, *members):
        """Waits for a roster with exactly these clients."""
        wanted = {member.id for member in members}
        await until(lambda: self.rosters and set(self.roster.present) == wanted, "the roster")

    async def heard(self):
        """Returns when the relay has read everything that was sent so far."""
        before = self.pongs
        await self.say(from_client.Ping())
        await until(lambda: self.pongs > before, "a pong")

    async def closed(self):
        await until(lambda: not self.is_open, "the socket to close")
        return self.socket.close_code

    async def drop(self):
        """Vanishes without a closing handshake."""
        if not self.socket.connection_lost_waiter.done():
            self.socket.transport.abort()
        await self.reader

    async def _read(self):
        try:
            async for data in self.socket:
                if isinstance(data, bytes):
                    self.frames.append(frames.unpack(data))
                    continue
                match from_relay.decode(data):
                    case from_relay.Roster() as roster:
                        self.rosters.append(roster)
                    case from_relay.Resync():
                        self.resyncs += 1
                    case from_relay.Outage(ongoing):
                        self.outages.append(ongoing)
                    case from_relay.Pong():
                        self.pongs += 1
                    case from_relay.Ping():
                        self.pings += 1
                        if self.answers_pings:
                            await self.say(from_client.Pong())
                    case message:
                        self.mail.append(message)
        except ConnectionClosed:
            await self.socket.wait_closed()


class Clients:
    """Makes clients, and drops them all at the end of its `async with`."""

    def __init__(self):
        self._made = []

    async def __aenter__(self):
        return self

    async def __aexit__(self, *error):
        for client in self._made:
            await client.drop()

    async def connect(self, relay, secret=None, **options):
        """An open socket that has said nothing. `options` go to websockets' `connect`."""
        socket = await connect(
            relay.ws_url, proxy=None, ping_interval=None, open_timeout=None, **options
        )
        self._made.append(Client(socket, secret or token()))
        return self._made[-1]

    async def hello(self, relay, intent, secret=None, load=1, attempt=1, **options):
        client = await self.connect(relay, secret, **options)
        await client.hello(intent, load, attempt)
        return client

    async def enter(self, *arguments, **options):
        """As `hello`, and has been welcomed."""
        client = await self.hello(*arguments, **options)
        answer = await client.answer()
        assert isinstance(answer, from_relay.Roster), f"refused with {answer}"
        return client

    async def refusal(self, *arguments, **options):
        """As `hello`, and returns the close code."""
        return await (await self.hello(*arguments, **options)).answer()

    async def pair(self, host_relay, guest_relay, capacity=None, game="chess"):
        """A host and a guest in a new room. `host.create` is the intent that made it."""
        create = from_client.Create(token(), game, token(), capacity)
        host = await self.enter(host_relay, create)
        host.create = create
        guest = await self.enter(guest_relay, from_client.Join(create.name))
        await host.sees(host, guest)
        return host, guest

    async def table(self, *relays):
        """As `pair`, with a seat on each relay and an open floor."""
        host, *guests = await self.pair(*relays[:2])
        guests += [await self.enter(r, from_client.Join(host.create.name)) for r in relays[2:]]
        for guest in guests:
            await guest.sees(host, *guests)
        seen = {guest: len(guest.rosters) for guest in guests}
        await host.say(from_client.Reserve(tuple(guest.id for guest in guests), open_floor=True))
        await until(lambda: all(len(guest.rosters) > seen[guest] for guest in guests), "the floor")
        return host, *guests


async def exchange(host, guest):
    """Asserts that a message passes each way."""
    there, back = token().encode(), token().encode()
    await guest.send(there)
    await until(lambda: (guest.id, there) in host.frames, "the guest's message")
    await host.send(back, to=guest.id)
    await until(lambda: (host.id, back) in guest.frames, "the host's message")
    host.frames.clear()
    guest.frames.clear()
