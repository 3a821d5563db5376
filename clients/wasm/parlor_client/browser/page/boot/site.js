// What the builder says of the site, and how the lobby hears of the start: by the events
// `parlor:progress` (0 to 1) and `parlor:failed` (one of the three reasons below).

export const site = JSON.parse(document.getElementById("parlor-site").textContent);
export const HOME = new URL(".", location).href;
export const address = (name) => new URL(site.files[name].url, location).href;

export const NOT_DOWNLOADED = "download";
export const NOT_SUPPORTED = "support";
export const NOT_STARTED = "start";

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// This script runs before the lobby's, so that the downloads do not wait for that.
export const lobbyIsThere = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

let failed = false;

function dispatch(event, detail) {
  document.dispatchEvent(new CustomEvent(`parlor:${event}`, { detail }));
}

export function tell(event, detail) {
  if (!failed) dispatch(event, detail);
}

export function fail(reason, error) {
  console.error(error);
  if (!failed) lobbyIsThere.then(() => dispatch("failed", reason));
  failed = true;
}

// Whoever awaits it goes no further, so the first reason is the one that the player is told.
export function orFail(reason, promise) {
  return promise.catch((error) => {
    fail(reason, error);
    return new Promise(() => {});
  });
}

// The player has been told why, which says more than the exception that follows from it.
function keepTheExplanation(event) {
  if (!failed) return;
  event.stopImmediatePropagation();
  event.preventDefault();
}
addEventListener("error", keepTheExplanation, true);
