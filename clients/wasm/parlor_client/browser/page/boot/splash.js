// What the page shows until Python is there: Your games, and at the door the room's name and the
// board as it was left.

import { SAVE, attempt, byId, membersUnder, previewOf, roomInAddress } from "./previews.js";
import { lobbyIsThere } from "./site.js";

const CONTINUE = "#continue/";
const LONGEST_NAME = 80;
const atTheDoor = [];

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function showAtTheDoor() {
  const continued = location.hash.startsWith(CONTINUE) && location.hash.slice(CONTINUE.length);
  const room = roomInAddress();
  const { title, picture } = previewOf(continued || attempt(() => sessionStorage["parlor.seat"]));
  const name = continued ? title : room;
  if (name) {
    const heading = make("h2", { dir: "auto", translate: false }, name.slice(0, LONGEST_NAME));
    heading.style.overflowWrap = "anywhere";
    atTheDoor.push(heading);
  }
  // A seated tab may have been given the link to something else.
  if (picture && (continued || !location.hash || room === title)) {
    const image = make("img", { src: picture, alt: "", id: "kept-board" });
    image.style.cssText = "width: 100%; max-height: 60vh; object-fit: contain; opacity: 0.6";
    atTheDoor.push(image);
  }
  byId("door-name").before(...atTheDoor);
}

// Python starts with whatever the address says.
function continueGame(member) {
  history.pushState(null, "", CONTINUE + member);
  parlorLobby.waitAtTheDoor();
  attempt(showAtTheDoor);
}

// As browser/screens/lobby.py will draw it. With no preview it is empty, and only keeps the room free.
function row({ member, title, details = [], waits }) {
  const { say } = parlorWords;
  if (!title) return make("li");
  const line = (texts) => make("small", {}, ...texts.map((text) => make("bdi", {}, text)));
  const standing = waits ? say("Your turn") : "…"; // The others may have moved since.
  const words = make("p", {}, make("bdi", {}, title), " ", line([standing]), " ", line(details));
  const onclick = () => continueGame(member);
  const button = make("button", { className: waits ? "primary" : "", onclick }, say("Continue"));
  return make("li", { className: waits ? "waits" : "" }, words, make("div", { className: "line" }, button));
}

function showYourGames() {
  const games = membersUnder(SAVE).map((member) => ({ member, leftAt: 0, ...previewOf(member) }));
  // As in play/overview.py: the longest wait comes first, and then the others, newest first.
  const place = ({ waits, leftAt }) => (waits ? leftAt : Number.MAX_SAFE_INTEGER - leftAt);
  byId("unfinished-list").append(...games.sort((one, other) => place(one) - place(other)).map(row));
  byId("unfinished").hidden = !games.length;
}

export async function beginSplash() {
  attempt(showAtTheDoor);
  if (location.hash) return; // By the time that the lobby shows, there may be other games.
  await Promise.all([parlorWords.ready, lobbyIsThere]);
  attempt(showYourGames);
}

export function endSplash() {
  for (const element of atTheDoor) element.remove();
}
