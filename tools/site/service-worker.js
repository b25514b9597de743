// Keeps the site's files, so that it opens without a network. Each version has a cache of its own.
// The browser looks for a new one at each visit, and the visit after that gets it.
/* global BUILD, FILES -- assemble.py defines them */

const PREFIX = `jiuqi ${self.registration.scope} `;
const CACHE = PREFIX + BUILD;

async function install() {
  const cache = await caches.open(CACHE);
  // All but the page have a hash in their name, so that a copy of any age will do.
  const requests = FILES.map((name) => new Request(name, { cache: "force-cache" }));
  await cache.addAll([new Request("index.html", { cache: "no-cache" }), ...requests]);
  await self.skipWaiting();
}

// The version before this one stays, for a page of it that is still loading.
async function dropOldVersions() {
  const own = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(own.slice(0, -1).map((name) => caches.delete(name)));
}

/** @param {Request} request */
async function respond(request) {
  const path = new URL(request.url).pathname.slice(
    new URL(self.registration.scope).pathname.length,
  );
  if (path !== "" && path !== "index.html") return (await caches.match(request)) ?? fetch(request);
  const page = await caches.match("index.html", { cacheName: CACHE });
  // A new Response, since a browser refuses one that a host has redirected to the folder.
  return page
    ? new Response(page.body, { headers: { "Content-Type": "text/html" } })
    : fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(dropOldVersions()));
self.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
