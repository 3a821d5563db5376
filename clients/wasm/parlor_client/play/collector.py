"""Reads mailboxes over a socket of its own, since a room with nobody in it has no other."""

from collections.abc import Callable
from math import inf
from typing import NamedTuple

from parlor_client.platforms.interface import Alarm, Platform
from parlor_client.play.identity import new_token
from parlor_client.play.link import WELCOME_SECONDS
from parlor_client.table.privacy.letters import overflow_token
from parlor_protocol import from_client, from_relay
from parlor_protocol.fields import MalformedError
from parlor_protocol.from_relay import Letter


class Collection(NamedTuple):
    letters: list[Letter]
    push_key: str | None


class Collector:
    def __init__(
        self, platform: Platform, rooms: dict[str, str], done: Callable[[Collection | None], None]
    ) -> None:
        """`rooms` has the key of each. `done` gets None if no relay would answer."""
        collect = from_client.Collect(tuple(rooms), tuple(map(overflow_token, rooms.values())))
        self._hello = from_client.Hello(new_token(platform.random), 0, 0, collect)
        self._done, self._letters = done, list[Letter]()
        self._alarm = Alarm(platform, lambda: self._finish(None))
        self._alarm.set(platform.now() + 2 * WELCOME_SECONDS)
        self._socket = platform.connect(self)

    def cancel(self) -> None:
        self._alarm.set(inf)
        self._socket.close()

    def opened(self) -> None:
        self._socket.send(from_client.encode(self._hello))

    def received(self, frame: str | bytes) -> None:
        try:
            message = from_relay.decode(frame) if isinstance(frame, str) else None
        except MalformedError:
            return
        match message:
            case Letter():
                self._letters.append(message)
            case from_relay.Collected(push_key):
                self._finish(Collection(self._letters, push_key))

    def closed(self, code: int) -> None:
        self._finish(None)

    def _finish(self, collection: Collection | None) -> None:
        self.cancel()
        self._done(collection)
