// Signatures and encryption for the client, on lower-case hex. Unlike WebCrypto, they are synchronous
// and need no HTTPS.

import { xchacha20poly1305 } from "@noble/ciphers/chacha.js";
import { ed25519, x25519 } from "@noble/curves/ed25519.js";
import { bytesToHex, bytesToNumberLE, hexToBytes } from "@noble/curves/utils.js";
import { sha512 } from "@noble/hashes/sha2.js";

const { Point } = ed25519;

// noble has a table for signing and one for checking. Smaller ones take half as long to make and
// serve about as well, and now is the time for it, while the page waits for the interpreter.
Point.BASE.precompute(4, false).multiplyUnsafe(3n);

// Programs check signatures with libsodium, and a cheat must not be able to make one on which they
// and pages disagree. `ed25519.verify` would allow that, even with `zip215: false`: it multiplies
// its equation by the cofactor, and takes an R of small order. So these are libsodium's checks.
function verifies(publicKey, message, signature) {
  if (signature.length !== 128) return false;
  const [r, s] = [signature.slice(0, 64), signature.slice(64)];
  const key = Point.fromHex(publicKey); // Throws unless it is a point, in its canonical encoding.
  const hash = Point.Fn.create(bytesToNumberLE(sha512(hexToBytes(r + publicKey + message))));
  const sB = Point.BASE.multiplyUnsafe(bytesToNumberLE(hexToBytes(s))); // Throws unless s < L.
  const expected = sB.subtract(key.multiplyUnsafe(hash));
  return !key.isSmallOrder() && !expected.isSmallOrder() && expected.toHex() === r;
}

// As in libsodium, the key must lie in the subgroup of prime order.
function agree(seed, publicKey) {
  const key = Point.fromHex(publicKey);
  if (key.isSmallOrder() || !key.isTorsionFree()) return "";
  const ours = ed25519.utils.toMontgomerySecret(hexToBytes(seed));
  return bytesToHex(x25519.getSharedSecret(ours, ed25519.utils.toMontgomery(key.toBytes())));
}

const cipher = (...parts) => xchacha20poly1305(...parts.map((part) => hexToBytes(part)));

const isHex = (text) => typeof text === "string" && !/[^0-9a-f]/.test(text);

globalThis.parlorCrypto = {
  publicKey: (seed) => bytesToHex(ed25519.getPublicKey(hexToBytes(seed))),
  sign: (seed, message) => bytesToHex(ed25519.sign(hexToBytes(message), hexToBytes(seed))),
  verify(publicKey, message, signature) {
    try {
      return [publicKey, message, signature].every(isHex) && verifies(publicKey, message, signature);
    } catch {
      return false;
    }
  },
  sharedSecret(seed, publicKey) {
    try {
      return isHex(publicKey) ? agree(seed, publicKey) : "";
    } catch {
      return "";
    }
  },
  multiply(scalar, point) {
    try {
      const cleared = Point.fromHex(point).clearCofactor();
      return cleared.is0() ? "" : cleared.multiplyUnsafe(BigInt(scalar)).toHex();
    } catch {
      return "";
    }
  },
  encrypt: (key, nonce, data, context) => bytesToHex(cipher(key, nonce, context).encrypt(hexToBytes(data))),
  decrypt(key, nonce, data, context) {
    try {
      return bytesToHex(cipher(key, nonce, context).decrypt(hexToBytes(data)));
    } catch {
      return null;
    }
  },
};
