// Keeps the whole recording cleaned with the present settings, for its picture and its download.

import { denoiseBuffer } from 'stillroom';
import { assets } from './assets.js';
import { byId } from './dom.js';
import { runJob } from './job.js';
import { on } from './notice.js';
import { state, update, watch } from './state.js';

const SETTLE_MILLISECONDS = 120; // a dragged slider starts one cleaning, not twenty

async function clean(wait = 0) {
  const { recording, engine, tau, limit, room } = state;
  const settings = [engine, tau, limit, room?.profile];
  if (recording && !recording.result?.settings.every((value, i) => value === settings[i])) {
    recording.result = undefined; // an hour of sound is too much to hold twice
    update({ cleaned: null });
    const cleaned = await runJob('Cleaning…', async (control) => {
      await new Promise((settled) => setTimeout(settled, wait));
      return denoiseBuffer(recording.original, {
        engine,
        tau,
        limit,
        profile: room?.profile,
        assets,
        ...control,
      });
    });
    recording.result = { settings, cleaned };
  }
  update({ cleaned: recording?.result?.cleaned ?? null });
}

watch(['recording', 'engine', 'room'], () => clean());
watch(['tau', 'limit'], () => clean(SETTLE_MILLISECONDS));
on(byId('clean', HTMLElement), 'click', () => {
  byId('play', HTMLElement).focus(); // the button is about to go
  return clean();
});

watch(['recording', 'cleaned', 'job'], ({ source, recording, cleaned, job }) => {
  const outcome = cleaned ? 'Cleaned, and ready to download.' : (job ?? '');
  byId('outcome', HTMLElement).textContent = source === 'file' ? outcome : '';
  byId('stopped', HTMLElement).hidden = !recording || Boolean(cleaned || job);
  byId('stage', HTMLElement).classList.toggle('stale', Boolean(recording && !cleaned));
});
