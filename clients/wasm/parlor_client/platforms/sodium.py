"""The client's `Crypto` outside a browser, from libsodium."""

from functools import lru_cache

from nacl import bindings
from nacl.exceptions import CryptoError
from nacl.signing import SigningKey, VerifyKey


class Sodium:
    def public_key(self, private_key: str) -> str:
        return bytes(_signing_key(private_key).verify_key).hex()

    def sign(self, private_key: str, message: str) -> str:
        return _signing_key(private_key).sign(bytes.fromhex(message)).signature.hex()

    def verify(self, public_key: str, message: str, signature: str) -> bool:
        try:
            key = VerifyKey(bytes.fromhex(public_key))
            key.verify(bytes.fromhex(message), bytes.fromhex(signature))
        except (CryptoError, ValueError):
            return False
        return True

    def shared_secret(self, private_key: str, public_key: str) -> str | None:
        try:
            theirs = VerifyKey(bytes.fromhex(public_key)).to_curve25519_public_key()
            ours = _signing_key(private_key).to_curve25519_private_key()
            return bindings.crypto_scalarmult(bytes(ours), bytes(theirs)).hex()
        except (CryptoError, ValueError):
            return None

    def multiply(self, scalar: int, point: bytes) -> bytes | None:
        if int.from_bytes(point, "little") % 2**255 >= 2**255 - 19:
            return None  # Addition would take this second spelling of a point, and pages do not.
        try:
            for _ in range(3):
                point = bindings.crypto_core_ed25519_add(point, point)
            return bindings.crypto_scalarmult_ed25519_noclamp(scalar.to_bytes(32, "little"), point)
        except CryptoError:
            return None

    def encrypt(self, key: str, nonce: bytes, data: bytes, context: bytes) -> bytes:
        encrypt = bindings.crypto_aead_xchacha20poly1305_ietf_encrypt
        return encrypt(data, context, nonce, bytes.fromhex(key))

    def decrypt(self, key: str, nonce: bytes, data: bytes, context: bytes) -> bytes | None:
        decrypt = bindings.crypto_aead_xchacha20poly1305_ietf_decrypt
        try:
            return decrypt(data, context, nonce, bytes.fromhex(key))
        except (CryptoError, ValueError):
            return None


@lru_cache(maxsize=4096)
def _signing_key(private_key: str) -> SigningKey:
    return SigningKey(bytes.fromhex(private_key))
