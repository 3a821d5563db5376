// Keeps a copy of Python's memory with the client and pygame imported, for later visits to start from.
//
// It is never a copy of this page's Python. A worker makes it from the site's files alone, and a
// worker can reach neither `localStorage` nor the document. So it holds nothing of the player's.

import { checksum } from "./checksum.js";
import { HOME, address, site } from "./site.js";

const SNAPSHOTS = `parlor snapshot ${HOME}`;
// Pyodide sets itself up by what the browser can do, which an update may change.
const SNAPSHOT = `${HOME}?${new URLSearchParams({ release: site.release, in: navigator.userAgent })}`;

export async function readSnapshot() {
  const kept = await globalThis.caches?.match(SNAPSHOT, { cacheName: SNAPSHOTS });
  if (!kept) return;
  const [bytes, layout] = [await kept.arrayBuffer(), kept.headers.get("layout")];
  const isWhole = (await checksum(bytes, layout)) === kept.headers.get("checksum");
  if (!isWhole) throw new Error("The snapshot is damaged");
  return { bytes, layout: JSON.parse(layout) };
}

export async function forgetSnapshot() {
  await globalThis.caches?.delete(SNAPSHOTS).catch(console.info);
}

export async function keepSnapshot(interpreter) {
  if (!globalThis.caches || !globalThis.Worker) return; // There are no caches over plain http.
  const addresses = Object.fromEntries(Object.keys(site.files).map((name) => [name, address(name)]));
  const { maxTouchPoints } = navigator;
  const worker = new Worker(address("snapshot_worker.js"), { type: "module" });
  worker.postMessage({ site, addresses, interpreter: await interpreter, maxTouchPoints });
  const made = new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => (data.error ? reject(data.error) : resolve(data));
    worker.onerror = (event) => {
      event.preventDefault(); // The game goes on, and so the page has no error.
      reject(event.message);
    };
  });
  const { body, headers } = await made.finally(() => worker.terminate());
  await forgetSnapshot();
  await (await caches.open(SNAPSHOTS)).put(SNAPSHOT, new Response(body, { headers }));
}
