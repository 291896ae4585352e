// The hosted site's entry: the page, and the service worker that keeps it offline.

import './main.js';
import { attempt, say } from './notice.js';

attempt(async () => {
  // Without one (a private window, a plain http page) the site still works online.
  const registration = await navigator.serviceWorker?.register('sw.js').catch(() => null);
  if (!registration) return;
  const offerUpdate = () => {
    if (!registration.waiting || !navigator.serviceWorker.controller) return;
    say('A new version is ready. Close any other Stillroom tabs, then reload.', [
      'Reload',
      () => location.reload(),
    ]);
  };
  const followInstall = () => registration.installing?.addEventListener('statechange', offerUpdate);
  registration.addEventListener('updatefound', followInstall);
  followInstall();
  offerUpdate();
});
