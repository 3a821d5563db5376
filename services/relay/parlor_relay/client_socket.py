"""Decodes what a socket sends, and hands each message to whoever deals with it."""

import time
from dataclasses import dataclass, replace

from parlor_http.connections import Slot
from parlor_http.handshake import ClientInfo
from parlor_protocol import from_client, from_relay
from parlor_protocol.closes import Close
from parlor_protocol.fields import MalformedError
from parlor_protocol.identity import ID_BYTES
from parlor_protocol.names import BadNameError
from parlor_relay.admission.hellos import Hellos
from parlor_relay.admission.sockets import Sockets
from parlor_relay.backends.interface import Backend
from parlor_relay.connection import Connection
from parlor_relay.mailboxes.service import Mailboxes
from parlor_relay.rooms import ReserveRequest
from parlor_relay.router import Router
from parlor_relay.routes import Presence
from parlor_relay.settings import Settings
from parlor_relay.transport.websocket import framed_message

_RESERVE_COST = 20
"""In messages: it rewrites the room and sends everybody a roster."""

_PONG = framed_message(from_relay.Pong())


@dataclass(frozen=True, slots=True)
class Relay:
    """The parts that all sockets share."""

    settings: Settings
    backend: Backend
    sockets: Sockets
    hellos: Hellos
    router: Router
    mailboxes: Mailboxes


class ClientSocket(Connection):
    __slots__ = ("_client", "_left", "_opened_at", "_presence", "_relay", "_said_hello", "_slot")

    def __init__(self, relay: Relay, client: ClientInfo, slot: Slot) -> None:
        self._opened_at = now = time.monotonic()
        super().__init__(relay.settings, *relay.sockets.register(client, now), now)
        self._relay, self._slot, self._client = relay, slot, client
        self._presence: Presence | None = None
        """From the hello until the member leaves or the socket closes."""
        self._said_hello = self._left = False

    def on_open(self) -> None:
        self._relay.sockets.admit(self, self._client)
        del self._client

    def on_binary(self, data: bytes) -> None:
        if self._presence is None:
            self.close(Close.BAD_MESSAGE, "say hello first")
        elif len(data) < ID_BYTES:
            self.close(Close.BAD_MESSAGE, "a binary frame starts with a member id")
        elif self.has_spoken:
            self._relay.router.forward(self._presence, data)
        else:
            self.has_spoken = True
            self._relay.hellos.hear_first_frame(self._presence, data)

    def on_text(self, data: bytes) -> None:
        try:
            message = from_client.decode(data.decode())
        except from_client.BadVersionError as error:
            self.close(Close.BAD_VERSION, str(error))
        except BadNameError as error:
            self.close(Close.BAD_NAME, str(error))
        except MalformedError as error:
            self.close(Close.BAD_MESSAGE, str(error))
        except UnicodeDecodeError:
            self.close(Close.BAD_MESSAGE, "text must be UTF-8")
        else:
            self._act(message)

    def on_flood(self, senders: set[bytes]) -> None:
        if self._presence:
            self._relay.router.stop_flood(self._presence, senders)

    def on_close(self, reason: Close | None) -> None:
        self._relay.sockets.dismiss(self, Close.LEFT if self._left else reason)
        self._dismiss()

    def on_gone(self) -> None:
        self._slot.release()
        self._relay.sockets.forget()

    def check_time(self, now: float) -> None:
        if (
            not (self._said_hello or self._left)
            and now - self._opened_at > self._relay.settings.hello_seconds
        ):
            self.close(Close.NO_HELLO)
        else:
            super().check_time(now)

    def _dismiss(self) -> None:
        presence, self._presence = self._presence, None
        if presence:
            self._relay.hellos.dismiss(presence, for_good=self._left)

    def _greet(self, hello: from_client.Hello) -> None:
        relay, self._said_hello = self._relay, True
        if isinstance(hello.intent, from_client.Collect):
            relay.mailboxes.reads.take(self, hello.intent)
        else:
            self._presence = relay.hellos.greet(self, hello, hello.intent)
            relay.hellos.advance(self.quota)

    def _reserve(self, presence: Presence, wanted: ReserveRequest) -> None:
        self.charge(_RESERVE_COST)
        is_shared = wanted.owns or (presence.routes and presence.routes.room.shared)
        if wanted.reserved and not is_shared:  # The host takes a place too.
            guests = wanted.reserved[: self._relay.settings.max_room_members - 1]
            wanted = replace(wanted, reserved=guests)
        self._relay.router.reserve(presence, wanted)

    def _act(self, message: from_client.Message | None) -> None:
        relay = self._relay
        match message:
            case from_client.Pong() | None:
                pass
            case _ if self._left:
                pass
            case from_client.Ping():
                self.write(_PONG)
            case from_client.Hello() if not self._said_hello:
                self._greet(message)
            case from_client.Post() | from_client.Subscribe() if self._presence:
                relay.mailboxes.writes.take(self._presence, message)
            case from_client.Reserve() if self._presence:
                self._reserve(self._presence, ReserveRequest.of(message))
            case from_client.Leave():
                self._left = True
                self._dismiss()
                # Only then, so that a host who has seen this finds the name free on any relay.
                relay.backend.settle(lambda: self.close(Close.LEFT))
            case _:
                self.close(Close.BAD_MESSAGE, "say hello first, and once")
