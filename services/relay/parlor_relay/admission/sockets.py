"""Lets sockets in, keeps count of them, and sees them out."""

import itertools
import logging

from parlor_http import peers
from parlor_http.handshake import ClientInfo
from parlor_http.warnings import ThrottledWarnings
from parlor_protocol.closes import Close
from parlor_relay import metrics
from parlor_relay.connection import Connection
from parlor_relay.limits.quotas import Quota, Quotas
from parlor_relay.settings import Settings

log = logging.getLogger("parlor.relay")

SWEEPS_A_SECOND = 10
"""A sweep looks at one share of the sockets, so that pings go out thinly spread."""

_SETTING_BEHIND = {
    Close.BAD_ORIGIN: "--allowed-origins",
    Close.FRAME_TOO_BIG: "--max-frame-bytes",
    Close.RELAY_FULL: "--max-sockets",
    Close.SLOW_READER: "--max-queued-bytes",
    Close.TOO_FAST: "--max-messages-per-second, --max-bytes-per-second",
    Close.TOO_MANY_FAILED_JOINS: "--max-failed-joins-per-minute",
    Close.TOO_MANY_ROOMS: "--max-rooms-per-minute",
    Close.TOO_MANY_SOCKETS: "--max-sockets-per-address",
}


class Sockets:
    def __init__(self, settings: Settings, now: float) -> None:
        self.draining = False
        self.connected = 0
        """Those that are closing as well."""
        self._settings = settings
        self._quotas = Quotas(settings, now)
        self._serials = itertools.count()
        self._shares: list[set[Connection]] = [set() for _ in range(SWEEPS_A_SECOND)]
        self._sweeps = itertools.cycle(self._shares)
        self._warnings = ThrottledWarnings(log)

    def count_open(self) -> int:
        return sum(map(len, self._shares))

    def register(self, client: ClientInfo, now: float) -> tuple[int, Quota]:
        """A serial number for a new socket, and the quota of its address."""
        proxies = self._settings.trusted_proxies
        address = peers.client_address(client.peer, [client.forwarded_for], proxies)
        return next(self._serials), self._quotas.of(address, now)

    def admit(self, connection: Connection, client: ClientInfo) -> None:
        settings = self._settings
        self.connected += 1
        connection.quota.sockets += 1
        self._shares[connection.serial % SWEEPS_A_SECOND].add(connection)
        if not peers.origin_allowed(client.origin, client.host, settings.allowed_origins):
            connection.close(Close.BAD_ORIGIN)
        elif self.draining:
            connection.close(Close.DRAINING)
        elif connection.quota.sockets > settings.max_sockets_per_address:
            connection.close(Close.TOO_MANY_SOCKETS)
        elif self.count_open() > settings.max_sockets:
            connection.close(Close.RELAY_FULL)

    def dismiss(self, connection: Connection, reason: Close | None) -> None:
        """As soon as it begins to close, or those just turned away would keep others out."""
        connection.quota.sockets -= 1
        self._shares[connection.serial % SWEEPS_A_SECOND].remove(connection)
        name = reason.name.lower() if reason else metrics.BY_CLIENT
        metrics.CLOSES.labels(name).inc()
        fields = {"reason": name, "address": connection.quota.address}
        setting = reason and _SETTING_BEHIND.get(reason)
        if not (
            setting and self._warnings.warn(name, "refused a socket", **fields, setting=setting)
        ):
            log.debug("socket closed", extra=fields)

    def forget(self) -> None:
        self.connected -= 1

    def sweep(self, now: float) -> None:
        for connection in list(next(self._sweeps)):
            connection.guarded(connection.check_time, now)
        self._quotas.forget_idle(now)

    def start_draining(self) -> list[Connection]:
        """Lets nobody else in, and returns the open sockets, oldest first."""
        self.draining = True
        return sorted(itertools.chain(*self._shares), key=lambda connection: connection.serial)
