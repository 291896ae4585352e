// The hosted site's entry: the page, and the service worker that keeps it offline.

import './main.js';
import { attempt, say } from './notice.js';

const reload = () => location.reload();

attempt(async () => {
  const workers = navigator.serviceWorker;
  // Without one (a private window, a plain http page) the site still works online.
  const registration = await workers?.register('sw.js').catch(() => null);
  if (!registration) return;

  const update = () => {
    if (!registration.waiting) return reload(); // another tab has let the new version in
    workers.addEventListener('controllerchange', reload);
    registration.waiting.postMessage('take over');
  };
  const offerUpdate = () => {
    if (registration.waiting && workers.controller) say('A new version is ready.', ['Reload', update]);
  };
  const followInstall = () => registration.installing?.addEventListener('statechange', offerUpdate);
  registration.addEventListener('updatefound', followInstall);
  followInstall();
  offerUpdate();
});
