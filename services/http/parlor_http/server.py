"""uvicorn on a socket that is already bound."""

import contextlib
import functools
import socket
from collections.abc import Iterator

import uvicorn
from starlette.types import ASGIApp

from parlor_http.bounded_http import BoundedHttp, Upgrade
from parlor_http.connections import ConnectionCounter

_BACKLOG = 4096
_LAST_REQUESTS = 2
"""Seconds that HTTP requests get to finish when the server stops."""
_KERNEL_UNREAD = 64 * 1024
_KERNEL_UNSENT = 16 * 1024


class Server(uvicorn.Server):
    def __init__(
        self,
        app: ASGIApp,
        bound: socket.socket,
        counter: ConnectionCounter,
        upgrade: Upgrade | None = None,
    ) -> None:
        """Starts to listen, or raises an `OSError`. WebSockets go to `upgrade`, past ASGI."""
        config = uvicorn.Config(
            app,
            http=functools.partial(BoundedHttp, counter, upgrade),  # type: ignore[arg-type]
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            backlog=_BACKLOG,
            timeout_graceful_shutdown=_LAST_REQUESTS,
        )
        super().__init__(config)
        self.socket = bound
        # Connections inherit these. The kernel would hold megabytes each way for every one, and
        # hide from us who is behind.
        bound.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _KERNEL_UNREAD)
        if hasattr(socket, "TCP_NOTSENT_LOWAT"):
            bound.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, _KERNEL_UNSENT)
        bound.listen(_BACKLOG)

    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Leaves signals to the caller: uvicorn would stop listening before a relay has drained."""
        yield
