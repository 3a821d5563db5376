// Starts a Python of its own, imports the client and pygame, and hands its memory to snapshot.js.

import { checksum } from "./checksum.js";
import { takeSnapshot } from "./memory.js";

async function makeSnapshot({ site, addresses, interpreter, maxTouchPoints }) {
  navigator.maxTouchPoints = maxTouchPoints; // Pyodide knows an iPad by this, which a worker lacks.

  async function bytes(name) {
    const content = await (await fetch(addresses[name], { cache: "force-cache" })).arrayBuffer();
    if (content.byteLength !== site.files[name].size) throw new Error(`${name} did not arrive`);
    return content;
  }

  const [{ loadPyodide }, , library, client, wheel] = await Promise.all([
    ...["pyodide.mjs", "pyodide.asm.js"].map((name) => import(addresses[name])),
    ...["python_stdlib.zip", "parlor.apk", site.modules.pygame].map(bytes),
  ]);
  const runtime = { loadPyodide, lock: site.lock, interpreter, library };
  const { parts, layout } = await takeSnapshot(runtime, wheel, (pyodide) => {
    const quickStart = pyodide.pyimport("quick_start.client");
    quickStart.load(new Uint8Array(client), JSON.stringify(site.modules));
    quickStart.prepare_snapshot();
  });
  const body = new Blob(parts);
  const headers = { layout: JSON.stringify(layout) };
  headers.checksum = await checksum(await body.arrayBuffer(), headers.layout);
  return { body, headers };
}

onmessage = ({ data }) =>
  makeSnapshot(data).then(postMessage, (error) => postMessage({ error: String(error) }));
