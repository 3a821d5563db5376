"""The client's `Platform`, made of a browser's clock, timers, storage and WebSocket."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from random import SystemRandom
from typing import Any

import js
from pyodide.ffi import JsException, create_once_callable, create_proxy, to_js

from parlor_client.platforms.interface import NO_ANSWER, Cancel, SocketListener


class BrowserStorage:
    def __init__(self, name: str) -> None:
        self._name = name

    def get(self, key: str) -> str | None:
        with self._area() as area:
            value = area.getItem(key)
        return value if isinstance(value, str) else None

    def set(self, key: str, value: str) -> None:
        with self._area() as area:
            area.setItem(key, value)

    def remove(self, key: str) -> None:
        with self._area() as area:
            area.removeItem(key)

    def keys(self) -> list[str]:
        with self._area() as area:
            return list(js.Object.keys(area))

    @contextmanager
    def _area(self) -> Iterator[Any]:
        try:
            yield getattr(js, self._name)  # Where storage is blocked, even this throws.
        except (JsException, AttributeError) as error:
            raise OSError(str(error)) from None


class BrowserSocket:
    def __init__(self, platform: "BrowserPlatform", listener: SocketListener) -> None:
        self._listener, self._urls = listener, platform.relay_urls
        self._url = self._urls[0]
        self._urls.rotate()  # Unless this one opens, the next socket tries another.
        try:
            self._socket = js.WebSocket.new(self._url)
        except JsException:  # Such as ws:// from an https:// page.
            self._socket = None
            self._detach = platform.call_later(0, lambda: listener.closed(NO_ANSWER))
            return
        self._socket.binaryType = "arraybuffer"
        handler = create_proxy(self._handle)
        self._socket.onopen = self._socket.onmessage = self._socket.onclose = handler
        self._detach = handler.destroy

    def send(self, frame: str | bytes) -> None:
        if self._socket.readyState == js.WebSocket.OPEN:
            self._socket.send(frame if isinstance(frame, str) else to_js(frame))

    def close(self) -> None:
        if self._socket is not None:
            self._socket.onopen = self._socket.onmessage = self._socket.onclose = None
            self._socket.close()
        self._detach()

    def _handle(self, event: Any) -> None:
        if event.type == "message":
            data = event.data
            self._listener.received(data if isinstance(data, str) else data.to_bytes())
        elif event.type == "open":
            self._urls.clear()
            self._urls.append(self._url)
            self._listener.opened()
        else:
            self._listener.closed(event.code)


class BrowserCrypto:
    """See page/crypto.js."""

    def public_key(self, private_key: str) -> str:
        return str(js.parlorCrypto.publicKey(private_key))

    def sign(self, private_key: str, message: str) -> str:
        return str(js.parlorCrypto.sign(private_key, message))

    def verify(self, public_key: str, message: str, signature: str) -> bool:
        return bool(js.parlorCrypto.verify(public_key, message, signature))

    def shared_secret(self, private_key: str, public_key: str) -> str | None:
        return str(js.parlorCrypto.sharedSecret(private_key, public_key)) or None

    def multiply(self, scalar: int, point: bytes) -> bytes | None:
        return bytes.fromhex(js.parlorCrypto.multiply(hex(scalar), point.hex())) or None

    def encrypt(self, key: str, nonce: bytes, data: bytes, context: bytes) -> bytes:
        return bytes.fromhex(js.parlorCrypto.encrypt(key, nonce.hex(), data.hex(), context.hex()))

    def decrypt(self, key: str, nonce: bytes, data: bytes, context: bytes) -> bytes | None:
        plain = js.parlorCrypto.decrypt(key, nonce.hex(), data.hex(), context.hex())
        return bytes.fromhex(plain) if isinstance(plain, str) else None


class BrowserPlatform:
    crypto = BrowserCrypto()
    storage = BrowserStorage("localStorage")
    random = SystemRandom()

    def __init__(self) -> None:
        self.relay_urls = deque(_relay_urls())

    def now(self) -> float:
        return time.monotonic()

    def epoch_ms(self) -> int:
        return int(time.time() * 1000)

    def call_later(self, delay: float, callback: Callable[[], None]) -> Cancel:
        once = create_once_callable(callback)
        timer = js.setTimeout(once, delay * 1000)

        def cancel() -> None:
            js.clearTimeout(timer)
            once.destroy()

        return cancel

    def connect(self, listener: SocketListener) -> BrowserSocket:
        return BrowserSocket(self, listener)


@cache
def keep_storage() -> None:
    """Asks, once, that the browser not clear saved games by itself. It may refuse."""
    with suppress(AttributeError):  # Over plain http there is nobody to ask.
        js.navigator.storage.persist().catch(lambda _: None)


def _relay_urls() -> list[str]:
    """A site under a path has its relay beside it or at the root, unless it names one."""
    if told := js.document.querySelector("meta[name=parlor-relay]").content:
        return [told]
    addresses = (str(js.URL.new(path, js.location.href).href) for path in ("ws", "/ws"))
    return ["ws" + address.removeprefix("http") for address in addresses]
