// Keeps the ticket page loadable with no connection. The tickets are in src/tickets/wallet.ts.

declare const self: ServiceWorkerGlobalScope;
/** The page's script and styles, from the build. Their hashes make each release a new worker. */
declare const ASSETS: string[];

const PAGE = "/tickets";
const FILES = [PAGE, "/icon.svg", ...ASSETS];
const CACHE = ASSETS.join();

async function keepFiles() {
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((path) => new Request(path, { cache: "no-cache" })));
  await self.skipWaiting();
}

async function dropOlderReleases() {
  const older = (await caches.keys()).filter((name) => name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
}

self.addEventListener("install", (event) => event.waitUntil(keepFiles()));
self.addEventListener("activate", (event) => event.waitUntil(dropOlderReleases()));

self.addEventListener("fetch", (event) => {
  // One page serves both addresses; it reads the event from the URL.
  const path = new URL(event.request.url).pathname.replace(/^\/events\/[^/]+\/tickets$/, PAGE);
  if (!FILES.includes(path)) return;
  const kept = caches.match(path, { cacheName: CACHE, ignoreVary: true });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});

export {};
