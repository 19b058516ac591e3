// The service worker. It keeps one whole build, and a new build takes over once every tab of the
// old one has been closed.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const FILES = "%FILES%".split(" ");
const PREFIX = `inarow ${worker.registration.scope} `;
const CACHE = `${PREFIX}%VERSION%`;

async function keepBuild() {
  const cache = await caches.open(CACHE);
  await cache.addAll(["./", ...FILES].map((file) => new Request(file, { cache: "no-cache" })));
}

async function takeOver() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const url = request.url.split(/[?#]/)[0].replace(/\/index\.html$/, "/");
  const kept = await caches.match(url, { cacheName: CACHE });
  // A copy, since a browser refuses a page whose answer came by a redirect.
  return kept ? new Response(kept.body, kept) : fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(keepBuild()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
