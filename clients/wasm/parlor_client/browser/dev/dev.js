// Starts Python once, and hands it the game's files whenever they change.

import { functionsIn, installPygame, loadInterpreter, unpack } from "./boot.js";
import "./crypto.js";
import "./pixels.js";
import "./pyodide.asm.js";
import { loadPyodide } from "./pyodide.mjs";

const POLL_MS = 250;
const byId = (id) => document.getElementById(id);
const bytes = async (url) => new Uint8Array(await (await fetch(url)).arrayBuffer());
const runtime = await (await fetch("settings.json")).json();
let workbench;

function report(id, text) {
  byId(id).textContent = text;
  byId(id).hidden = !text;
}

function failed(error) {
  const python = workbench && error?.name === "PythonError";
  report("error", python ? workbench.failed() : String(error));
}

// As the page's boot/python.js does, on the runtime that a site with this game would have.
async function startPython() {
  const names = [...runtime.names, "client.zip"];
  const files = Object.fromEntries(await Promise.all(names.map(async (name) => [name, await bytes(name)])));
  const interpreter = WebAssembly.compile(files["pyodide.asm.wasm"]);
  const library = files["python_stdlib.zip"].buffer;
  const pyodide = await loadInterpreter({ loadPyodide, lock: runtime.lock, interpreter, library });
  const quickStart = pyodide.pyimport("quick_start.client");
  quickStart.expect(JSON.stringify(runtime.modules));
  quickStart.provide_by((name) => files[name]);
  const rest = functionsIn(() => files["pygame-rest.wasm"]);
  installPygame(pyodide, files[runtime.modules.pygame].buffer, rest);
  unpack(pyodide.FS, files["client.zip"].buffer, "/parlor/assets");
  return pyodide.pyimport("parlor_client.browser.dev.workbench").Workbench();
}

async function follow(shown) {
  const game = await fetch("game.json").then((response) => response.json()).catch(() => null);
  // The game has come to need more of the library, or less. The address keeps the position.
  if (game && game.runtime !== runtime.version) return location.reload();
  const archive = game && game.version !== shown && (await bytes("game.zip").catch(() => null));
  report("state", game ? "" : "parlor dev has stopped. Start it again, and this page carries on.");
  setTimeout(follow, POLL_MS, archive ? game.version : shown);
  if (!archive) return;
  report("error", "");
  report("faults", game.faults.join("\n"));
  byId("picture").src = `picture.svg?${game.version}`;
  try {
    workbench.load(game.name, game.folder, archive);
  } catch (error) {
    failed(error); // At once, ahead of anything that the old code raises.
  }
}

addEventListener("error", (event) => failed(event.error ?? event.message));
addEventListener("unhandledrejection", (event) => failed(event.reason));

workbench = await startPython();
follow(null);
