"""What an operator can set on every server. docs/configuration.md explains each value."""

from dataclasses import dataclass

from parlor_http.peers import Network


@dataclass(frozen=True, kw_only=True)
class HttpSettings:
    trusted_proxies: tuple[Network, ...] = ()
    max_sockets: int = 20_000
    max_sockets_per_address: int = 1000
