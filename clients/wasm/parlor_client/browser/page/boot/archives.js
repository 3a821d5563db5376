// The archives that a start does without: pygame, each game, what builder/on_demand.py lists, and
// the rest of the library.
//
// Python imports from them as from any other, and an import cannot await. So they are fetched
// ahead of need, and only an import that comes sooner holds the page up, for one request.

import { fetchPatiently, keptCopy, uncheckedCopy } from "./downloads.js";
import { NOT_DOWNLOADED, address, fail, site } from "./site.js";

export const PYGAME_REST = "pygame-rest.wasm";
const ON_DEMAND = [...new Set(Object.values(site.modules)), PYGAME_REST].filter((name) => site.files[name]);
const underWay = new Map();
const arrived = new Map();

function accept(name, bytes) {
  if (bytes.length !== site.files[name].size) throw new Error(`${name} did not arrive`);
  arrived.set(name, bytes);
}

const bytesOf = async (response) => new Uint8Array(await response.arrayBuffer());
const find = async (name) => (await keptCopy(name)) ?? fetchPatiently(address(name));

export async function fetchAhead(name) {
  if (arrived.has(name)) return;
  if (!underWay.has(name)) underWay.set(name, find(name).then(bytesOf));
  accept(name, await underWay.get(name).finally(() => underWay.delete(name)));
}

export async function fetchTheRest() {
  for (const name of ON_DEMAND) await fetchAhead(name).catch(console.info);
}

// Not every browser lets a service worker answer `fetchNow`, and there may be no network.
export function takeWhatIsKept() {
  const take = async (name) => arrived.has(name) || accept(name, await bytesOf(await uncheckedCopy(name)));
  return Promise.allSettled(ON_DEMAND.map(take));
}

function fetchNow(name) {
  const request = new XMLHttpRequest();
  request.open("GET", address(name), false);
  request.overrideMimeType("text/plain; charset=x-user-defined"); // A character for each byte.
  request.send();
  const text = request.responseText;
  accept(name, new Uint8Array(text.length).map((_, index) => text.charCodeAt(index)));
}

export function archiveNow(name) {
  // A second try may reach another server, as in `fetchPatiently`.
  for (let tries = 3; !arrived.has(name); ) {
    try {
      fetchNow(name);
    } catch (error) {
      if (--tries) continue;
      fail(NOT_DOWNLOADED, error);
      throw error;
    }
  }
  return arrived.get(name);
}
