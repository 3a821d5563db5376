"""Who is at the other end of a socket: from which address, and from which site's page."""

import ipaddress
from collections.abc import Iterable
from urllib.parse import urlsplit

Network = ipaddress.IPv4Network | ipaddress.IPv6Network
_Address = ipaddress.IPv4Address | ipaddress.IPv6Address

_DEFAULT_PORTS = {"http": 80, "https": 443}


def parse_networks(text: str) -> tuple[Network, ...]:
    try:
        return tuple(ipaddress.ip_network(item, strict=False) for item in _items(text))
    except ValueError:
        raise ValueError("expected addresses or networks, such as 10.0.0.0/8,::1") from None


def parse_origins(text: str) -> tuple[str, ...]:
    origins = []
    for item in _items(text):
        origin = item if item == "*" else _origin(item)
        if origin is None:
            raise ValueError("expected * or origins, such as https://play.example.org")
        origins.append(origin)
    return tuple(origins)


def client_address(peer: str, forwarded_for: Iterable[str], proxies: Iterable[Network]) -> str:
    """The address that limits apply to. An IPv6 subscriber has a whole /64, so that is one."""
    address = _address(peer)
    if address is None:
        return peer
    # Each proxy appends whom it heard from. What stands before a stranger, that stranger wrote.
    hops = _items(",".join(forwarded_for))
    while hops and any(address in network for network in proxies):
        earlier = _address(hops.pop())
        if earlier is None:
            break
        address = earlier
    if address.version == 6:
        return str(ipaddress.IPv6Network((int(address), 64), strict=False))
    return str(address)


def is_proxy(peer: str, proxies: Iterable[Network]) -> bool:
    return any((address := _address(peer)) and address in network for network in proxies)


def origin_allowed(origin: str | None, host: str, allowed: tuple[str, ...]) -> bool:
    """Only browsers send an origin. A page on the host that was dialled is always welcome."""
    if origin is None or "*" in allowed:
        return True
    page = _origin(origin)
    if page is None:
        return False
    return page in allowed or page == _origin(f"{page.partition(':')[0]}://{host}")


def _items(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _origin(url: str) -> str | None:
    """One spelling for each origin: lower case, punycode, the port written out, and no path."""
    try:
        parts = urlsplit(url)
        host = (parts.hostname or "").encode("idna").decode()
        port = parts.port or _DEFAULT_PORTS[parts.scheme]
    except (KeyError, ValueError):
        return None
    return f"{parts.scheme}://{host}:{port}" if host and "*" not in host else None


def _address(text: str) -> _Address | None:
    # Some proxies add the port: 192.0.2.1:4711 or [2001:db8::1]:4711.
    if text.startswith("["):
        text = text[1:].partition("]")[0]
    elif text.count(":") == 1:
        text = text.partition(":")[0]
    try:
        address = ipaddress.ip_address(text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
