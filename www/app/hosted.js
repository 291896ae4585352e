// The hosted site's entry: the page, and the service worker that keeps it offline.

import './main.js';
import { load } from './assets.js';
import { byId, save } from './dom.js';
import { attempt, on } from './notice.js';

const reload = () => location.reload();

// A link's own download goes around the service worker, and so fails offline.
on(byId('one-file', HTMLElement), 'click', async (event) => {
  event.preventDefault();
  save(new Blob([await load('stillroom.html')], { type: 'text/html' }), 'stillroom.html');
});

attempt(async () => {
  const workers = navigator.serviceWorker;
  // Without one (a private window, a plain http page) the site still works online.
  const registration = await workers?.register('sw.js').catch(() => null);
  if (!registration) return;

  on(byId('reload', HTMLElement), 'click', () => {
    if (!registration.waiting) return reload(); // another tab has let the new version in
    workers.addEventListener('controllerchange', reload);
    registration.waiting.postMessage('take over');
  });
  const offerUpdate = () => {
    if (registration.waiting && workers.controller) byId('update', HTMLElement).hidden = false;
  };
  const followInstall = () => registration.installing?.addEventListener('statechange', offerUpdate);
  registration.addEventListener('updatefound', followInstall);
  followInstall();
  offerUpdate();
});
