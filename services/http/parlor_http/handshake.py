"""Answers a request to open a WebSocket."""

import traceback
from dataclasses import dataclass

from websockets.datastructures import Headers
from websockets.http11 import Request
from websockets.server import ServerProtocol

PATH = "/ws"

_OF_THE_HANDSHAKE = (b"connection", b"upgrade", b"sec-websocket-key", b"sec-websocket-version")
_LONGEST_VALUE = 256
_MOST_FORWARDED = 1024
"""Characters of X-Forwarded-For, from the end that the proxies wrote."""


@dataclass(frozen=True, slots=True)
class ClientInfo:
    """What a handshake says of who is there."""

    peer: str
    forwarded_for: str
    origin: str | None
    host: str


class Handshake:
    """The library sees only the headers that it needs, so cookies of any size cost it nothing."""

    def __init__(self, method: str, url: bytes, headers: list[tuple[bytes, bytes]]) -> None:
        self._headers = headers
        server = ServerProtocol()
        needed = [(name, value) for name, value in headers if name in _OF_THE_HANDSHAKE]
        if url.partition(b"?")[0] != PATH.encode():
            response = server.reject(404, "Not Found\n")
        elif sum(len(value) for _, value in needed) > _LONGEST_VALUE or not all(
            value.isascii() for _, value in needed
        ):
            response = server.reject(400, "That is no WebSocket handshake.\n")
        else:
            fields = Headers((name.decode(), value.decode()) for name, value in needed)
            response = server.accept(Request(PATH, fields, method))
            if server.handshake_exc:
                # They form a cycle, which would keep all that was read until the collector runs.
                traceback.clear_frames(server.handshake_exc.__traceback__)
                server.handshake_exc = None
        server.parser.close()
        self.accepted = response.status_code == 101
        self.response = response.serialize()

    def client_info(self, peer: str) -> ClientInfo:
        def values(wanted: bytes) -> list[str]:
            return [value.decode("latin-1") for name, value in self._headers if name == wanted]

        origin, host = values(b"origin"), values(b"host")
        return ClientInfo(
            peer,
            ",".join(values(b"x-forwarded-for"))[-_MOST_FORWARDED:],
            origin[0][:_LONGEST_VALUE] if origin else None,
            host[0][:_LONGEST_VALUE] if host else "",
        )
