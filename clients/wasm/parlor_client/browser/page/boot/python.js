// Brings Python up to where the client is imported: from a snapshot if there is one, else anew.

import { PYGAME_REST, archiveNow, fetchAhead } from "./archives.js";
import { WASM, compile, download } from "./downloads.js";
import { loadFromSnapshot } from "./memory.js";
import { functionsIn, installPygame, loadInterpreter } from "./pyodide.js";
import { NOT_DOWNLOADED, address, orFail, pause, site } from "./site.js";
import { forgetSnapshot, keepSnapshot, readSnapshot } from "./snapshot.js";
import { unpack } from "./zip.js";

export const WHEEL = site.modules.pygame;
const [LIBRARY, CLIENT] = ["python_stdlib.zip", "parlor.apk"];
const SCRIPTS = ["pyodide.mjs", "pyodide.asm.js", "crypto.js"];
const restOfPygame = functionsIn(() => archiveNow(PYGAME_REST));

async function restore(runtime, snapshot) {
  await fetchAhead(WHEEL);
  return loadFromSnapshot(runtime, archiveNow(WHEEL).buffer, restOfPygame, snapshot);
}

async function startAnew(runtime, client) {
  client.then(() => fetchAhead(WHEEL)).catch(console.info); // The network is free from then on.
  const pyodide = await loadInterpreter(runtime);
  const archive = new Uint8Array(await client);
  await pause(0); // A download stalls when its buffer is full, until the page empties that.
  pyodide.pyimport("quick_start.client").load(archive, JSON.stringify(site.modules));
  return pyodide;
}

// What an import calls for a module that is on demand. Python takes a .zip's modules from the
// bytes. The others are unpacked, so that a game finds its files where it would anywhere else.
function provide(pyodide, name) {
  const archive = archiveNow(name);
  if (name === WHEEL) installPygame(pyodide, archive.buffer, restOfPygame);
  if (name.endsWith(".apk")) unpack(pyodide.FS, archive.buffer, "/parlor");
  return archive;
}

export async function startPython() {
  const scripts = SCRIPTS.map((name) => import(address(name)));
  const downloads = download([LIBRARY, CLIENT]);
  const interpreter = compile(downloads.get(WASM));
  const bytes = (name) => orFail(NOT_DOWNLOADED, downloads.get(name).then((file) => file.arrayBuffer()));
  const reading = readSnapshot().catch(console.info);
  const [{ loadPyodide }] = await orFail(NOT_DOWNLOADED, Promise.all(scripts));
  const runtime = { loadPyodide, lock: site.lock, interpreter };

  const snapshot = await reading;
  const restored = snapshot && (await restore(runtime, snapshot).catch(console.info));
  if (!restored) forgetSnapshot(); // If there is one, it is of no use.
  const [library, client] = restored ? [] : [bytes(LIBRARY), bytes(CLIENT)];
  const pyodide = restored ?? (await startAnew({ ...runtime, library }, client));
  pyodide.canvas.setCanvas2D(document.getElementById("canvas"));
  const quickStart = pyodide.pyimport("quick_start.client");
  quickStart.provide_by((name) => provide(pyodide, name));
  return {
    isRestored: Boolean(restored),
    start: () => quickStart.start(),
    importPygame: () => quickStart.import_pygame(),
    keepSnapshot: () => keepSnapshot(interpreter),
  };
}
