// Fetches the site's files, and checks that each is whole.

import { HOME, NOT_DOWNLOADED, NOT_SUPPORTED, address, orFail, pause, site, tell } from "./site.js";

export const WASM = "pyodide.asm.wasm";
const FILES = `parlor files ${HOME}`;
const RETRY_AFTER_MS = [200, 500, 1000];
const NEARLY = 0.9; // The rest is mostly zeros, and takes about a round trip.

// During a rolling update, a request may reach a server that does not have this release yet.
export async function fetchPatiently(url) {
  for (const wait of RETRY_AFTER_MS) {
    const response = await fetch(url).catch(() => null);
    if (response?.ok) return response;
    await pause(wait);
  }
  return fetch(url);
}

// What sw.js has kept, by a shorter way than through it.
export async function uncheckedCopy(name) {
  if (!navigator.serviceWorker?.controller) return;
  return caches.match(address(name), { cacheName: FILES, ignoreVary: true });
}

// A damaged copy is dropped, to be fetched.
export async function keptCopy(name) {
  const copy = await uncheckedCopy(name).catch(console.info); // Storage may be blocked.
  const content = await copy?.clone().blob().catch(console.info);
  if (!copy || content?.size === site.files[name].size) return copy;
  await (await caches.open(FILES)).delete(address(name), { ignoreVary: true });
}

// Files that share the network all arrive late. So `later` waits until the interpreter is nearly
// there, and arrives while the processor is busy with that.
export function download(later) {
  const total = [WASM, ...later].reduce((sum, name) => sum + site.files[name].size, 0);
  let received = 0;
  let percent = 0;
  let beginLater;
  const nearlyThere = new Promise((resolve) => (beginLater = resolve));

  async function count(name, response) {
    const reader = response.body.getReader();
    let size = 0;
    for (let chunk; !(chunk = await reader.read()).done; ) {
      size += chunk.value.length;
      received += chunk.value.length;
      if (received > NEARLY * site.files[WASM].size) beginLater();
      const now = Math.floor(40 * Math.min(received / total, 1)) * 2;
      if (now > percent) tell("progress", (percent = now) / 100);
    }
    // Some hosts answer for a missing file with their front page.
    if (size !== site.files[name].size) throw new Error(`${name} has the wrong size`);
  }

  async function get(name) {
    const kept = await keptCopy(name);
    if (kept && name === WASM) beginLater();
    if (name !== WASM) await nearlyThere;
    // Only for what comes by `fetch` does a browser keep the machine code that it has made of it.
    const response = (name !== WASM && kept) || (await fetchPatiently(address(name)));
    if (!response.ok) throw new Error(`${name}: HTTP ${response.status}`);
    const complete = kept || orFail(NOT_DOWNLOADED, count(name, response.clone()));
    if (name !== WASM) return Promise.resolve(complete).then(() => response);
    // This one is compiled as it arrives, which takes a type that not every host knows.
    const headers = { "content-type": "application/wasm" };
    const typed = response.headers.get("content-type") === headers["content-type"];
    return typed ? response : new Response(response.body, { headers });
  }

  return new Map([WASM, ...later].map((name) => [name, orFail(NOT_DOWNLOADED, get(name))]));
}

export async function compile(response) {
  try {
    return await WebAssembly.compileStreaming(response);
  } catch (error) {
    const refused = error instanceof WebAssembly.CompileError;
    return orFail(refused ? NOT_SUPPORTED : NOT_DOWNLOADED, Promise.reject(error));
  }
}
