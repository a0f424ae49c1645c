// The service worker. It keeps one whole build of the site, so that files of two never meet.

declare const self: ServiceWorkerGlobalScope;
/** The build fills these in. */
declare const BUILT_FILES: string[];
declare const BUILT_HASH: string;

// Several copies of the site may share an origin.
const PREFIX = `zxforge ${self.registration.scope} `;
const CACHE = PREFIX + BUILT_HASH;

async function install(): Promise<void> {
  const cache = await caches.open(CACHE);
  await cache.addAll(BUILT_FILES.map((file) => new Request(file, { cache: "no-cache" })));
}

async function activate(): Promise<void> {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function answer(request: Request): Promise<Response> {
  const url = new URL(request.url);
  if (url.pathname.endsWith("/")) url.pathname += "index.html";
  const kept = await caches.match(url, { cacheName: CACHE, ignoreSearch: true });
  // Some hosts redirect `index.html`, and a browser will not show a page that says it was.
  return kept ? new Response(kept.body, { headers: kept.headers }) : fetch(request);
}

self.addEventListener("install", (event) => {
  event.waitUntil(install());
});
self.addEventListener("activate", (event) => {
  event.waitUntil(activate());
});
self.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});

export {};
