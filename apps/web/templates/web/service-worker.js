// Lets the client open without a connection. The page always comes from the server if that answers,
// and names its code by release, so nothing kept here can outlive an upgrade.

const RELEASE = "{{ release.base }}";
const FILES = [{% for name in release.files %}"{{ name }}", {% endfor %}].map((name) => RELEASE + name);
const KEPT = ["/icon.svg", "/manifest.webmanifest", ...FILES];

async function keepRelease() {
  const cache = await caches.open(RELEASE);
  await cache.addAll(["/", ...KEPT]);
  await self.skipWaiting();
}

async function dropOtherReleases() {
  for (const name of await caches.keys()) if (name !== RELEASE) await caches.delete(name);
  await self.clients.claim();
  for (const page of await self.clients.matchAll()) page.postMessage({release: RELEASE});
}

async function fetchPage(request) {
  const response = await fetch(request).catch(() => Response.error());
  // A redirect means that the operator has turned the client off.
  if (response.type === "opaqueredirect") await self.registration.unregister();
  const isDown = response.type === "error" || response.status >= 500;
  return (isDown && (await caches.match("/"))) || response;
}

self.addEventListener("install", (event) => event.waitUntil(keepRelease()));
self.addEventListener("activate", (event) => event.waitUntil(dropOtherReleases()));
self.addEventListener("fetch", (event) => {
  const {request} = event;
  const {pathname} = new URL(request.url);
  if (request.mode === "navigate" && pathname === "/") event.respondWith(fetchPage(request));
  else if (KEPT.includes(pathname)) event.respondWith(caches.match(pathname).then((kept) => kept ?? fetch(request)));
});
