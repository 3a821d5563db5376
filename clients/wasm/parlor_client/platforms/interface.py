"""All that the client needs from the world. A browser provides it; so do asyncio and the tests."""

from collections.abc import Callable, Hashable
from math import inf
from random import Random
from typing import Protocol

Cancel = Callable[[], None]

NO_ANSWER = 1006
"""WebSocket's code for a socket that ended with no close frame."""


class Socket(Protocol):
    def send(self, frame: str | bytes) -> None: ...

    def close(self) -> None:
        """Lets what was sent go out first. The listener hears nothing more."""


class SocketListener(Protocol):
    def opened(self) -> None: ...

    def received(self, frame: str | bytes) -> None: ...

    def closed(self, code: int) -> None:
        """Also comes, with no `opened` before it, when the relay cannot be reached."""


class Storage(Protocol):
    """Text by key. Every method may raise `OSError`: storage can be full or blocked."""

    def get(self, key: str) -> str | None: ...

    def set(self, key: str, value: str) -> None: ...

    def remove(self, key: str) -> None: ...

    def keys(self) -> list[str]: ...


class Crypto(Hashable, Protocol):
    """From a library: Ed25519, X25519 and XChaCha20-Poly1305. Keys and signatures are hex."""

    def public_key(self, private_key: str) -> str: ...

    def sign(self, private_key: str, message: str) -> str: ...

    def verify(self, public_key: str, message: str, signature: str) -> bool: ...

    def shared_secret(self, private_key: str, public_key: str) -> str | None:
        """From two signing keys. None if the public one is no true key."""

    def multiply(self, scalar: int, point: bytes) -> bytes | None:
        """Eight times the product, on the Edwards curve. The scalar is below the group's order.

        None if the point is off the curve, of small order, or not in its canonical encoding.
        """

    def encrypt(self, key: str, nonce: bytes, data: bytes, context: bytes) -> bytes: ...

    def decrypt(self, key: str, nonce: bytes, data: bytes, context: bytes) -> bytes | None:
        """None unless all four are as they were."""


class Platform(Protocol):
    """Its callbacks come later, never from inside the call that set them up."""

    @property
    def storage(self) -> Storage: ...

    @property
    def random(self) -> Random: ...

    @property
    def crypto(self) -> Crypto: ...

    def now(self) -> float:
        """Seconds on a clock that never goes back."""

    def epoch_ms(self) -> int: ...

    def call_later(self, delay: float, callback: Callable[[], None]) -> Cancel: ...

    def connect(self, listener: SocketListener) -> Socket: ...


class Alarm:
    """One timer that can be moved."""

    def __init__(self, platform: Platform, callback: Callable[[], None]) -> None:
        self._platform, self._callback = platform, callback
        self._at = inf
        self._cancel: Cancel | None = None

    def set(self, at: float) -> None:
        """Infinity turns it off."""
        if at == self._at:
            return
        if self._cancel:
            self._cancel()
        self._at, self._cancel = at, None
        if at != inf:
            delay = max(0.0, at - self._platform.now())
            self._cancel = self._platform.call_later(delay, self._ring)

    def bring_forward(self, at: float) -> None:
        self.set(min(at, self._at))

    def _ring(self) -> None:
        self._at, self._cancel = inf, None
        self._callback()
