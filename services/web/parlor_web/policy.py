"""Where the page may connect to: its relay's address, and the content security policy to match.

The builder and the web service both use this, so a finished site can be pointed elsewhere at start.
"""

import base64
import hashlib
import html
import re
from urllib.parse import urlsplit

from parlor_web.errors import SiteError

PLACEHOLDERS = (
    '<meta http-equiv="Content-Security-Policy" content="">\n<meta name="parlor-relay" content="">'
)

_POLICY = re.compile(r'(<meta http-equiv="Content-Security-Policy" content=")([^"]*)')
_RELAY = re.compile(r'(<meta name="parlor-relay" content=")([^"]*)')
_SCRIPT = '<script(?: type="module"[^>]*)?>'
_SCHEMES = {"ws": "ws", "wss": "wss", "http": "ws", "https": "wss"}


def relay_address(text: str) -> str:
    """The WebSocket address that an operator means: `https://a.example` is `wss://a.example/ws`."""
    url = urlsplit(text.strip())
    if url.scheme not in _SCHEMES or not url.hostname or url.port == 0:
        raise ValueError("expected an address like wss://relay.example.org/ws")
    if "@" in url.netloc or url.fragment:
        raise ValueError("the address is public, and can hold no user, password or fragment")
    host = url.netloc.lower().encode("idna").decode()
    if not re.fullmatch(r"([\w.-]+|\[[0-9a-f:.]+\])(:\d+)?", host):
        raise ValueError("that is not a host name")
    path = "/ws" if url.path in ("", "/") else url.path
    return url._replace(scheme=_SCHEMES[url.scheme], netloc=host, path=path).geturl()


def pointed_at(page: str, relay_url: str) -> str:
    """`page`, using the relay at `relay_url`, or on its own origin if that is empty."""
    for tag, content in ((_RELAY, html.escape(relay_url)), (_POLICY, _policy(page, relay_url))):
        found = _find(tag, page)
        page = page[: found.start(2)] + content + page[found.end(2) :]
    return page


def policy_header(page: str) -> str:
    """The page's own policy, with the one rule that only a header can carry."""
    return f"{_find(_POLICY, page)[2]}; frame-ancestors 'none'"


def _find(tag: re.Pattern[str], page: str) -> re.Match[str]:
    if found := tag.search(page):
        return found
    raise SiteError("index.html was not made by `parlor build`")


def _policy(page: str, relay_url: str) -> str:
    sources = {
        "default-src": ["'self'"],
        # Emscripten evaluates the JavaScript that SDL embeds, so 'wasm-unsafe-eval' is not enough.
        "script-src": ["'self'", "'unsafe-eval'", *_hashes(_SCRIPT, page)],
        "style-src": _hashes("<style>", page),
        "img-src": ["'self'", "data:"],
        "connect-src": ["'self'", *([_source(relay_url)] if relay_url else [])],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'none'"],
    }
    return "; ".join(" ".join([name, *values]) for name, values in sources.items())


def _hashes(opening_tag: str, page: str) -> list[str]:
    bodies = re.findall(rf"{opening_tag}(.*?)</(?:script|style)>", page, re.DOTALL)
    digests = (hashlib.sha256(body.encode()).digest() for body in bodies)
    return [f"'sha256-{base64.b64encode(digest).decode()}'" for digest in digests]


def _source(relay_url: str) -> str:
    url = urlsplit(relay_url)
    # A policy cannot name an IPv6 address, or a host with an underscore.
    nameable = re.fullmatch(r"[a-z0-9.:-]+", url.netloc)
    return f"{url.scheme}://{url.netloc}" if nameable else f"{url.scheme}:"
