// Masks cards with libsodium's WebAssembly, which is four times as fast as noble. The builder puts
// the library in the place of this import. The script is large, so only a card game loads it, and
// until it has come crypto.js gives the same results.

import loadSodium from "libsodium-sumo";

const BYTES = 32;
const PRIME = 2n ** 255n - 19n;

const sodium = await loadSodium({ getRandomValue: () => crypto.getRandomValues(new Uint32Array(1))[0] });
if (sodium._sodium_init() < 0) throw new Error("libsodium did not start");
const [scalarAt, pointAt, productAt] = [0, 1, 2].map(() => sodium._malloc(BYTES));

const pairsOf = (hex) => hex.match(/../g) ?? [];
const write = (at, pairs) => sodium.HEAPU8.set(pairs.map((pair) => parseInt(pair, 16)), at);
const read = (at) =>
  Array.from(sodium.HEAPU8.subarray(at, at + BYTES), (byte) => byte.toString(16).padStart(2, "0")).join("");

// The steps are those of platforms/sodium.py.
parlorCrypto.multiply = (scalar, point) => {
  const pairs = pairsOf(point);
  if (pairs.length !== BYTES || BigInt(`0x${[...pairs].reverse().join("")}`) % 2n ** 255n >= PRIME) return "";
  write(pointAt, pairs);
  write(scalarAt, pairsOf(scalar.slice(2).padStart(2 * BYTES, "0")).reverse());
  for (let doublings = 0; doublings < 3; doublings++) {
    if (sodium._crypto_core_ed25519_add(pointAt, pointAt, pointAt)) return "";
  }
  return sodium._crypto_scalarmult_ed25519_noclamp(productAt, scalarAt, pointAt) ? "" : read(productAt);
};
