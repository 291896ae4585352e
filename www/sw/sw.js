// Keeps the site offline. Each version has its own cache, filled completely or not at all. A new
// one waits until the visitor accepts it or closes the site.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// Sites in other folders of this origin share its caches.
const family = `stillroom ${worker.registration.scope} `;
const cacheName = family + VERSION;

async function install() {
  const responses = await Promise.all(
    Object.entries(FILES).map(async ([path, hash]) => {
      const isPage = path.endsWith('.html'); // it carries its hash, since a host may add to it
      const response = await fetch(path, { cache: 'no-cache', integrity: isPage ? '' : hash });
      const content = await response.blob();
      if (!response.ok || (isPage && !(await content.text()).includes(hash))) {
        throw new Error(`The host does not have this version’s ${path}.`);
      }
      // A copy forgets any redirect, which a browser would refuse in answer to a navigation.
      return { path, copy: new Response(content, response) };
    }),
  );
  const cache = await caches.open(cacheName);
  await Promise.all(responses.map(({ path, copy }) => cache.put(path, copy)));
}

async function dropOlderVersions() {
  const older = (await caches.keys()).filter((name) => name.startsWith(family) && name !== cacheName);
  await Promise.all(older.map((name) => caches.delete(name)));
}

/** @param {Request} request */
async function respond(request) {
  const { origin, pathname } = new URL(request.url);
  return (
    (await caches.match(origin + pathname.replace(/\/$/, '/index.html'), { cacheName, ignoreVary: true })) ??
    fetch(request)
  );
}

worker.addEventListener('install', (event) => event.waitUntil(install()));
worker.addEventListener('activate', (event) =>
  event.waitUntil(dropOlderVersions().then(() => worker.clients.claim())),
);
worker.addEventListener('message', () => worker.skipWaiting());
worker.addEventListener('fetch', (event) => event.respondWith(respond(event.request)));
