// Loads both WebAssembly modules, then starts the page's parts.

import { preload } from 'stillroom';
import { assets } from './assets.js';
import { byId } from './dom.js';
import { attempt } from './notice.js';

attempt(async () => {
  await Promise.all([preload({ assets }), import('./view.js')]);
  await import('./studio.js');
  byId('studio', HTMLElement).inert = false;
  byId('tour', HTMLButtonElement).disabled = false;
});
