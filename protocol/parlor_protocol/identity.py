"""Ids are hashes, so they need no registry and outlive every server."""

import hashlib

ID_BYTES = 16
"""The size of a secret, a nonce, a member id and a room id. As text, each is lower-case hex."""


def member_id(secret: str) -> str:
    """The public id of whoever holds `secret`."""
    return _digest(b"parlor member" + bytes.fromhex(secret))


def room_id(host: str, nonce: str) -> str:
    """The id of a room. Only its host can make the relay compute it, so only it can rebuild."""
    return _digest(b"parlor room" + bytes.fromhex(host) + bytes.fromhex(nonce))


def shared_room_id(nonce: str) -> str:
    """The id of a room with owners instead of a host. Whoever shows the nonce is one of them."""
    return _digest(b"parlor shared room" + bytes.fromhex(nonce))


def overflow_id(room: str, token: str) -> str:
    """The id of a mailbox that takes what no longer fits into the room's own."""
    return _digest(b"parlor overflow" + bytes.fromhex(room) + bytes.fromhex(token))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).digest()[:ID_BYTES].hex()
