// Loads Python, pygame and the client, and runs main.py. The builder joins this folder's modules
// into one script, so no two of them may declare the same name.

import { fetchAhead, fetchTheRest, takeWhatIsKept } from "./archives.js";
import { keepForOffline, noteRelease, returnToEarlierRelease } from "./offline.js";
import { keepPreviews } from "./previews.js";
import { WHEEL, startPython } from "./python.js";
import { NOT_STARTED, NOT_SUPPORTED, address, fail, lobbyIsThere, orFail, pause, tell } from "./site.js";
import { forgetSnapshot } from "./snapshot.js";
import { beginSplash, endSplash } from "./splash.js";

const LONGEST_AT_THE_DOOR_MS = 5000;
const FROM_DOOR_TO_BOARD_MS = 700;

const run = (script) => import(address(script)).catch(console.info);

function fetchTheChosenGame() {
  // Behind a link, the lobby's choice says nothing.
  const chosen = document.querySelector("#lobby:not([hidden]) [name=game]:checked");
  if (chosen) fetchAhead(`game-${chosen.value}.apk`).catch(console.info);
}

async function followTheLobby() {
  await lobbyIsThere;
  document.getElementById("lobby").addEventListener("change", fetchTheChosenGame);
  fetchTheChosenGame();
}

async function startClient() {
  const others = [takeWhatIsKept(), followTheLobby(), beginSplash(), parlorWords.ready];
  const [python] = await Promise.all([startPython(), ...others]);
  const { isRestored } = python;
  window.parlorBoot = { load: fetchAhead, run, isRestored, hasPygame: isRestored };
  keepPreviews();
  try {
    python.start();
  } catch (error) {
    await forgetSnapshot(); // In case that is why, "Try again" does without it.
    throw error;
  }
  endSplash();
  tell("progress", 1);
  return python;
}

// The lobby and the way into a room do without pygame, so the relay answers while it arrives.
async function bringPygame(python) {
  await fetchAhead(WHEEL).then(python.importPygame, console.info);
  parlorBoot.hasPygame = true; // If it did not come, the first board tries again or says why not.
  tell("pygame");
}

// Until then, the network and the processor are wanted for the way to a board.
async function pastTheDoor() {
  const until = performance.now() + LONGEST_AT_THE_DOOR_MS;
  while (!document.getElementById("door").hidden && performance.now() < until) await pause(100);
  await pause(FROM_DOOR_TO_BOARD_MS);
}

async function boot() {
  if (!globalThis.WebAssembly?.instantiateStreaming) return fail(NOT_SUPPORTED, "No WebAssembly");
  // Storage may be blocked or full, and the game runs without it.
  if (await returnToEarlierRelease().catch(() => false)) return location.reload();
  const python = await orFail(NOT_STARTED, startClient());
  await orFail(NOT_STARTED, bringPygame(python));
  noteRelease().catch(console.info);
  await pastTheDoor();
  await fetchTheRest();
  await keepForOffline().catch(console.info);
  if (!python.isRestored) await python.keepSnapshot().catch(console.info);
}

boot();
