// Loads both WebAssembly modules, then starts the page's parts.

import { preload } from 'stillroom';
import { assets } from './assets.js';
import { byId } from './dom.js';
import { attempt } from './notice.js';

attempt(async () => {
  const tour = byId('tour', HTMLButtonElement);
  try {
    await Promise.all([preload({ assets }), import('./view.js')]);
    await import('./studio.js');
  } finally {
    tour.textContent = 'Hear the difference';
  }
  byId('studio', HTMLElement).inert = tour.disabled = false;
});
