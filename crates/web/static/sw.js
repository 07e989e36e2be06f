// Keeps one whole build of the site for use offline.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// `cargo xtask web` fills these in.
const BUILD = "__BUILD__";
const FILES = "__FILES__".split(" ");

// Copies of the site under other paths share this origin's caches.
const SCOPE = worker.registration.scope;
const CACHE = `${SCOPE} ${BUILD}`;

async function install() {
  const cache = await caches.open(CACHE);
  // What is in the build's own folder never changes, so the copy just loaded will do.
  const request = (/** @type {string} */ file) =>
    new Request(file, { cache: file.startsWith(BUILD) ? "default" : "no-cache" });
  await cache.addAll(FILES.map(request));
  const page = await (await cache.match("./"))?.text();
  if (!page?.includes(BUILD)) {
    await caches.delete(CACHE);
    throw new Error("The page on the server belongs to another build.");
  }
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(`${SCOPE} `) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** Takes over, unless another tab, which may be in the middle of a game, needs the old build. */
async function takeOver() {
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  if (tabs.filter((tab) => fileAt(tab.url) === SCOPE).length <= 1) await worker.skipWaiting();
}

/** @param {string} url */
function fileAt(url) {
  return url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
}

/** @param {Request} request */
async function answer(request) {
  const kept = await caches.match(fileAt(request.url), { cacheName: CACHE, ignoreVary: true });
  return kept ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});
