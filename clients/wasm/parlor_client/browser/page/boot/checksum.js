// Of a snapshot. Python would start from damaged memory too, and might then save a damaged game.

export async function checksum(bytes, layout) {
  const parts = [bytes, new TextEncoder().encode(layout)];
  const digests = await Promise.all(parts.map((part) => crypto.subtle.digest("SHA-256", part)));
  return digests.map((digest) => new Uint32Array(digest)).join();
}
