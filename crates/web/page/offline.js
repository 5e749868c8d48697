// The static site's service worker, which keeps every file so that the page opens without a network.

/* global importScripts, site, clients, skipWaiting, registration */

// `cargo xtask site` writes this list. Its version changes with any file, and the browser then installs this anew.
importScripts("offline-files.js");

/** Other sites may share the origin, so each cache's name begins with this site's address. */
const PREFIX = `${registration.scope} `;
const CACHE = PREFIX + site.version;

async function keepAll() {
  const cache = await caches.open(CACHE);
  await cache.addAll(site.files.map((file) => new Request(file, { cache: "no-cache" })));
  await skipWaiting();
}

/** The page's measured tables go too, since they came from the old engine. */
async function dropOld() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await clients.claim();
}

async function answer(request) {
  const isIndex = request.url.split("?")[0] === registration.scope;
  const kept = await caches.match(isIndex ? "index.html" : request, { cacheName: CACHE, ignoreSearch: true });
  // A host may redirect index.html to its folder, and a browser opens no page from an answer that was redirected.
  return kept ? new Response(kept.body, { headers: kept.headers }) : fetch(request);
}

addEventListener("install", (event) => event.waitUntil(keepAll()));
addEventListener("activate", (event) => event.waitUntil(dropOld()));
addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
