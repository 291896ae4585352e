// Keeps the whole recording cleaned with the present settings, for its picture and its download.

import { denoiseBuffer } from 'stillroom';
import { assets } from './assets.js';
import { byId } from './dom.js';
import { on } from './notice.js';
import { edited, SETTINGS, state, update, watch } from './state.js';
import { sentence } from './text.js';
import { work } from './work.js';

const SETTLE_MILLISECONDS = 120; // a dragged slider starts one cleaning, not twenty

watch(['due', 'recording', ...SETTINGS], async ({ due, place, sheet, recording, settings }, signal) => {
  if (!due || !recording) return;
  const wait = sheet.result ? SETTLE_MILLISECONDS : 0;
  update(edited(place, { result: {} })); // an hour of sound is too much to hold twice
  signal.onabort = () => state.jobAt('Cleaning', place)?.stop();
  await work(
    { kind: 'Cleaning', place },
    async (control) => {
      await new Promise((settled) => setTimeout(settled, wait));
      return denoiseBuffer(recording.original, { ...settings, assets, ...control });
    },
    (cleaned) => edited(place, { result: { settings, cleaned } }),
  ).catch(({ name, message }) => {
    const failure = name === 'AbortError' ? 'Not cleaned yet' : sentence(message);
    if (!signal.aborted) update(edited(place, { result: { settings, failure } }));
  });
});

on(byId('clean', HTMLElement), 'click', () => {
  update(edited(state.place, { result: undefined }));
  byId('play', HTMLElement).focus(); // the button has gone
});
