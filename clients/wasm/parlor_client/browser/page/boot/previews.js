// How each saved game last looked: its row in the lobby, and a picture of its board. splash.js shows
// them until Python has read the saves. They are taken from the page, and nothing depends on them.

const PREVIEW = "parlor.preview.";
export const SAVE = "parlor.log.";
const PICTURES_KEPT = 5; // They share the storage with the saves, at about 30 KB each.
const PICTURE_WIDTH = 400;

export const byId = (id) => document.getElementById(id);
export const membersUnder = (prefix) =>
  Object.keys(localStorage).flatMap((key) => (key.startsWith(prefix) ? [key.slice(prefix.length)] : []));

// Storage may be blocked or full, and an address may be mistyped. Python has the last word.
export function attempt(step) {
  try {
    return step();
  } catch (error) {
    console.info(error);
  }
}

// It may have a `title`, `details`, whether it `waits` for the player, `leftAt` and a `picture`.
export function previewOf(member) {
  return attempt(() => JSON.parse(localStorage.getItem(PREVIEW + member))) ?? {};
}

function update(member, changes) {
  if (!localStorage.getItem(SAVE + member)) return;
  localStorage.setItem(PREVIEW + member, JSON.stringify({ ...previewOf(member), ...changes }));
}

export function roomInAddress() {
  const [, spelt] = /^#(?:room\/\w+\/)?([^/]+)$/.exec(location.hash) ?? [];
  return spelt && decodeURIComponent(spelt);
}

function pictureOfBoard() {
  const board = byId("canvas");
  // Where a device is passed round, the next to look may be somebody who must not see this hand.
  if (!board.offsetWidth || "forOnePlayer" in byId("table").dataset) return null;
  const width = Math.min(board.width, PICTURE_WIDTH);
  const size = { width, height: (width * board.height) / board.width };
  const small = Object.assign(document.createElement("canvas"), size);
  const context = Object.assign(small.getContext("2d"), { imageSmoothingQuality: "high" });
  context.drawImage(board, 0, 0, small.width, small.height);
  return small.toDataURL("image/jpeg", 0.6);
}

function noteTable() {
  const member = sessionStorage.getItem("parlor.seat");
  if (!member || !byId("table").matches("[data-mode=play]:not([hidden])")) return;
  const [game, room] = [byId("table-title").textContent, roomInAddress()];
  const { title = room ?? game, details = room ? [game] : [] } = previewOf(member);
  const waits = Boolean(room) && byId("turn").matches(".mine");
  update(member, { title, details, waits, leftAt: Date.now(), picture: pictureOfBoard() });
  const pictured = membersUnder(PREVIEW).filter((each) => previewOf(each).picture);
  pictured.sort((one, other) => previewOf(other).leftAt - previewOf(one).leftAt);
  for (const each of pictured.slice(PICTURES_KEPT)) update(each, { picture: null });
}

// The rows are those of browser/screens/lobby.py.
function noteRows() {
  for (const row of byId("unfinished-list").children) {
    const [title, , ...details] = [...row.querySelectorAll("bdi")].map((each) => each.textContent);
    const member = row.querySelector("[data-do=CONTINUE]")?.dataset.detail;
    if (details.length) update(member, { title, details, waits: row.matches(".waits") });
  }
}

function forgetWhatIsGone() {
  for (const member of membersUnder(PREVIEW)) {
    if (!localStorage.getItem(SAVE + member)) localStorage.removeItem(PREVIEW + member);
  }
}

// Call it before Python listens too, so that a table is seen before it is cleared away.
export function keepPreviews() {
  const leaving = () => attempt(noteTable);
  document.addEventListener("visibilitychange", () => document.hidden && leaving());
  addEventListener("pagehide", () => document.hidden || leaving());
  addEventListener("popstate", leaving);
  for (const way of ["leave", "onward"]) byId(way).addEventListener("click", leaving);
  const lobbyChanges = new MutationObserver(() => [forgetWhatIsGone, noteRows].forEach(attempt));
  lobbyChanges.observe(byId("unfinished-list"), { childList: true });
  lobbyChanges.observe(byId("lobby"), { attributeFilter: ["hidden"] });
}
