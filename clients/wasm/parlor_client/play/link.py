"""Keeps one member connected to some relay, through any number of sockets."""

from abc import ABC, abstractmethod
from math import inf

from parlor_client.platforms.interface import NO_ANSWER, Alarm, Platform, Socket
from parlor_protocol import frames, from_client, from_relay
from parlor_protocol.closes import Comeback, comeback
from parlor_protocol.fields import MalformedError
from parlor_protocol.from_client import Hello
from parlor_protocol.from_relay import Roster
from parlor_protocol.limits import PING_AFTER, SILENT_AFTER

OLD_RELAY = 4199
"""Our own close code for a relay that has no shared rooms. It means to come back later."""
WELCOME_SECONDS = 5.0
PROBE_SECONDS = 2.0
QUIET_SECONDS = PING_AFTER + 2
"""Then we ping. A relay that keeps hearing from us does not, even if nobody answers us."""

# The first and the longest wait. The short cap is what has a game back within seconds of a relay.
_BACK_OFF = {Comeback.SOON: (0.25, 2.0), Comeback.LATER: (4.0, 30.0)}


class LinkListener(ABC):
    @abstractmethod
    def hello(self, attempt: int) -> Hello:
        """What to say first on each socket."""

    @abstractmethod
    def roster(self, roster: Roster) -> None: ...

    def message(self, sender: str, payload: bytes) -> None:  # noqa: B027
        """From another member."""

    def resync(self) -> None:  # noqa: B027
        """Messages may have been lost."""

    def outage(self, ongoing: bool) -> None:  # noqa: B027
        """The servers have cut somebody in the room off."""

    def echo(self) -> None:  # noqa: B027
        """The relay has answered a ping."""

    def posted(self, number: int, kept: bool) -> None:  # noqa: B027
        """The relay has answered a letter."""

    def subscribed(self, accepted: bool) -> None:  # noqa: B027
        """The relay has answered a subscription to pushes."""

    def dropped(self, code: int) -> None:  # noqa: B027
        """The link tries again by itself, unless the code says never to come back."""


class Link:
    def __init__(self, platform: Platform, listener: LinkListener) -> None:
        self._platform, self.listener = platform, listener
        self._alarm = Alarm(platform, self._ring)
        self._socket: Socket | None = None
        self._attempt = self._failures = 0
        self._deadline = inf
        self._stopped = self._pinged = False
        self.online = False
        """From a socket's first roster until its end."""
        self.roster: Roster | None = None
        """The latest, even of a socket that has ended."""
        self.close_code: int | None = None
        """Why the last socket ended, until another is let in."""
        self.interrupted = False
        """Whether a socket has ended, or a relay has had to register us again."""
        self._connect()

    @property
    def ended(self) -> bool:
        return self.close_code is not None and comeback(self.close_code) is Comeback.NEVER

    def send(self, receiver: str, payload: bytes) -> None:
        """Drops the message while offline. The table repeats what matters."""
        if self._socket and self.online:
            self._socket.send(frames.pack(receiver, payload))

    def tell_relay(self, message: from_client.Message) -> None:
        if self._socket and self.online:
            self._socket.send(from_client.encode(message))

    def probe(self) -> None:
        """Finds out now whether the socket lives: the page is back, or the network."""
        if self.online:
            self._ping(PROBE_SECONDS)
        elif not self._socket and not self._stopped:
            self._connect()

    def stop(self) -> None:
        self._stopped = True
        self._hang_up()
        self._alarm.set(inf)

    def opened(self) -> None:
        assert self._socket
        self._socket.send(from_client.encode(self.listener.hello(self._attempt)))
        self._expect_within(WELCOME_SECONDS)

    def received(self, frame: str | bytes) -> None:
        if self.online:
            # The alarm finds the new deadline when it rings, which saves a timer for each frame.
            self._deadline, self._pinged = self._platform.now() + QUIET_SECONDS, False
        try:
            message = frames.unpack(frame) if isinstance(frame, bytes) else from_relay.decode(frame)
        except MalformedError:
            return
        match message:
            case (sender, payload) if self.online:
                self.listener.message(sender, payload)
            case Roster():
                if not self.online:
                    self.online, self._pinged, self._failures = True, False, 0
                    self._expect_within(QUIET_SECONDS)
                self.roster, self.close_code = message, None
                self.listener.roster(message)
            case from_relay.Resync():
                self.interrupted = True
                self.listener.resync()
            case from_relay.Outage(ongoing):
                self.listener.outage(ongoing)
            case from_relay.Posted(number, kept):
                self.listener.posted(number, kept)
            case from_relay.Subscribed(accepted):
                self.listener.subscribed(accepted)
            case from_relay.Pong():
                self.listener.echo()
            case from_relay.Ping():
                self.tell_relay(from_client.Pong())

    def closed(self, code: int) -> None:
        self._hang_up()
        self.close_code, self.interrupted = code, True
        if (when := comeback(code)) is Comeback.NEVER:
            self.stop()
        else:
            first, longest = _BACK_OFF[when]
            wait = min(first * 2 ** min(self._failures, 8), longest)
            self._failures += 1
            # Jitter spreads out the members of a relay that died, who all come back at once.
            self._expect_within(wait * self._platform.random.uniform(0.3, 1))
        self.listener.dropped(code)

    def _connect(self) -> None:
        self._attempt += 1
        self._socket = self._platform.connect(self)
        # A slow network gets more time with each try.
        self._expect_within(min(WELCOME_SECONDS + self._failures, SILENT_AFTER))

    def _ping(self, patience: float) -> None:
        self._pinged = True
        self.tell_relay(from_client.Ping())
        self._expect_within(patience)

    def _hang_up(self) -> None:
        if self._socket:
            self._socket.close()
        self._socket, self.online = None, False

    def _expect_within(self, seconds: float) -> None:
        self._deadline = self._platform.now() + seconds
        self._alarm.set(self._deadline)

    def _ring(self) -> None:
        if self._platform.now() < self._deadline:
            self._alarm.set(self._deadline)
        elif self.online and not self._pinged:
            self._ping(SILENT_AFTER - QUIET_SECONDS)
        elif self._socket:
            self.closed(NO_ANSWER)
        else:
            self._connect()
