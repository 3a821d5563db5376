// Keeps the last few releases, for playing offline, and shows notifications.
//
// A release is a page and the files that it names, each named after its content. A page is kept
// only once all of its files are, so old and new cannot mix. Of its languages, only the visitor's is.

const HOME = self.registration.scope;
const PAGES = `parlor pages ${HOME}`;
const FILES = `parlor files ${HOME}`;
const TABLES = `parlor tables ${HOME}`;
const SEATS = `parlor seats ${HOME}`;
const RELEASES_KEPT = 3;
const PATIENCE_MS = 3000;

const pageKey = (release) => `${HOME}?release=${release}`;
const tabKey = (id) => `${HOME}?tab=${id}`;
const allTabs = () => self.clients.matchAll({ type: "window", includeUncontrolled: true });
const filesNamedIn = (html) =>
  [...new Set(html.match(/assets\/[0-9a-f]{16}\/[\w.-]+/g))].map((path) => HOME + path);
const isOfAnotherLanguage = (url, own) => (url.match(/\/language-([\w-]+)\.\w+$/)?.[1] ?? own) !== own;
const isOptional = (url) => url.endsWith("/sodium.js"); // It only makes a shuffle faster.

let nextPage = null;
let keeping = Promise.resolve();
let noting = Promise.resolve();

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const url = request.url.split(/[?#]/)[0];
  if (request.method !== "GET") return;
  if (request.mode === "navigate" && (url === HOME || url === `${HOME}index.html`)) {
    event.respondWith(page(request));
  } else if (url.startsWith(`${HOME}assets/`)) {
    event.respondWith(kept(FILES, url).then((file) => file ?? fetch(request)));
  }
});

self.addEventListener("message", (event) => {
  if (event.data.keep) {
    // One at a time, or one call's tidying would delete the files that another is adding.
    keeping = keeping.then(() => keepRelease(event.data.language)).catch(console.info);
    event.waitUntil(keeping);
  } else if ("seat" in event.data) {
    noting = noting.then(() => noteSeat(event.source.id, event.data.seat)).catch(console.info);
    event.waitUntil(noting);
  } else if (event.data.serveNext) {
    const found = kept(PAGES, pageKey(event.data.serveNext));
    event.waitUntil(found.then((page) => event.ports[0].postMessage(Boolean((nextPage = page)))));
  }
});

self.addEventListener("push", (event) => event.waitUntil(notify(event.data.json().room)));

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openTable(event.notification.data));
});

// A push names only a room. What to say about it was left here by browser/device/push.py.
async function notify(room) {
  const saved = await kept(TABLES, `${HOME}?room=${room}`);
  if (!saved) return; // The player has left that table.
  const { title, options } = await saved.json();
  const tabs = await tabsAt(options.data);
  if (tabs.some(({ visibilityState }) => visibilityState === "visible")) return;
  await self.registration.showNotification(title, options);
}

// A tab at another table is left alone, since a clock may be running there.
async function openTable(table) {
  const [tab] = await tabsAt(table);
  return tab ? tab.focus() : self.clients.openWindow(table.address);
}

// We see only the address that a tab was opened with, and a sleeping tab answers no message. So
// each tab tells us its seat beforehand.
async function noteSeat(id, seat) {
  const seats = await caches.open(SEATS);
  const open = (await allTabs()).map((tab) => tabKey(tab.id));
  for (const key of await seats.keys()) if (!open.includes(key.url)) await seats.delete(key);
  await seats.put(tabKey(id), new Response(seat));
}

async function tabsAt({ member }) {
  await noting;
  const tabs = await allTabs();
  const seats = await Promise.all(tabs.map(async ({ id }) => (await kept(SEATS, tabKey(id)))?.text()));
  return tabs.filter((_, index) => seats[index] === member);
}

function kept(cacheName, url) {
  return caches.match(url, { cacheName, ignoreVary: true }).catch(() => undefined);
}

// The network comes first, so that a returning player gets a new release at once.
async function page(request) {
  const asked = nextPage;
  nextPage = null;
  if (asked) return asked;

  const fresh = fetch(request);
  fresh.catch(() => {});
  const latest = await latestPage().catch(() => undefined);
  if (!latest) return fresh;
  return new Promise((resolve) => {
    setTimeout(resolve, PATIENCE_MS, latest);
    fresh.then(
      (response) => resolve(response.status < 500 ? response : latest),
      () => resolve(latest),
    );
  });
}

async function latestPage() {
  const keys = await (await caches.open(PAGES)).keys();
  return keys.length ? kept(PAGES, keys.at(-1)) : undefined;
}

// The page has just loaded all of this, so it comes from the browser's own cache.
async function keepRelease(language) {
  const [pages, files] = await Promise.all([caches.open(PAGES), caches.open(FILES)]);
  const response = await fetch(HOME, { cache: "force-cache" });
  const html = await response.clone().text();
  const settings = html.match(/id="parlor-site">(.*?)<\/script>/);
  if (!response.ok || !settings) return;
  const site = JSON.parse(settings[1]);
  const sizes = new Map(Object.values(site.files).map(({ url, size }) => [HOME + url, size]));

  for (const url of filesNamedIn(html)) {
    if (isOptional(url) || isOfAnotherLanguage(url, language) || (await kept(FILES, url))) continue;
    const file = await fetch(url, { cache: "force-cache" });
    const { size } = await file.clone().blob();
    if (!file.ok || size !== (sizes.get(url) ?? size)) throw new Error(`${url} did not arrive`);
    await files.put(url, file);
  }
  await pages.put(pageKey(site.release), response);
  await forgetOldReleases(pages, files);
}

async function forgetOldReleases(pages, files) {
  const keys = await pages.keys();
  for (const key of keys.slice(0, -RELEASES_KEPT)) await pages.delete(key, { ignoreVary: true });
  const texts = await Promise.all((await pages.matchAll()).map((page) => page.text()));
  const needed = filesNamedIn(texts.join());
  for (const key of await files.keys()) {
    if (!needed.includes(key.url)) await files.delete(key, { ignoreVary: true });
  }
}
