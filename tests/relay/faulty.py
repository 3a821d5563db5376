"""`parlor` with mistakes that a test switches on, by making a file with the method's name.

A mistake is made once. One that is made for a socket is made only for the `VICTIM`'s.
"""

import functools
import os
from pathlib import Path

from parlor.main import main
from parlor_relay.admission.hellos import Hellos
from parlor_relay.admission.matches import Matches
from parlor_relay.backends.memory import MemoryBackend
from parlor_relay.backends.redis.cluster.lanes import Lanes
from parlor_relay.client_socket import ClientSocket
from parlor_relay.connection import Connection
from parlor_relay.limits.quotas import Quotas
from parlor_relay.router import Router

VICTIM = "127.0.1.1"
METHODS = {
    ClientSocket: ("on_open", "on_text", "on_binary", "on_close", "check_time"),
    Hellos: ("_ask", "_refuse"),
    Matches: ("entered", "sweep"),
    Quotas: ("forget_idle",),
    Router: ("refresh_older_than", "room_changed", "relays_alive", "backend_lost", "backend_back"),
    MemoryBackend: ("expire",),
    Lanes: ("_review",),
}


def faulty(method, switch):
    @functools.wraps(method)
    def call(*arguments, **options):
        owners = (getattr(each, "connection", each) for each in arguments)
        addresses = {each.quota.address for each in owners if isinstance(each, Connection)}
        if addresses <= {VICTIM} and switch.exists():
            switch.unlink()
            if method.__name__ in ("on_open", "on_close"):
                method(*arguments)  # They begin by counting the socket, which cannot go wrong.
            raise ZeroDivisionError(switch.name)
        return method(*arguments, **options)

    return call


if __name__ == "__main__":
    for owner, names in METHODS.items():
        for name in names:
            switch = Path(os.environ["SWITCHES"], f"{owner.__name__}.{name}")
            setattr(owner, name, faulty(getattr(owner, name), switch))
    main()
