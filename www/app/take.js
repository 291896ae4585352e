// Records the microphone as it is, then plays that back through the denoiser, so that speakers cannot howl.

import { readRecording } from './decode.js';
import { byId } from './dom.js';
import { on } from './notice.js';
import { play } from './player.js';
import { state, update, watch } from './state.js';
import { clock } from './text.js';

const MAX_SECONDS = 120;

const button = byId('record', HTMLButtonElement);
const label = button.textContent;

/** @type {MediaRecorder | null} */
let recorder = null;
/** @type {import('./state.js').Recording | null} */
let take = null;

/**
 * Resolves when the visitor stops, the time is up, or the microphone goes.
 * @param {MediaStream} microphone
 * @returns {Promise<Blob>}
 */
async function record(microphone) {
  const started = new MediaRecorder(microphone, { audioBitsPerSecond: 256_000 });
  started.start();
  recorder = started;
  let left = MAX_SECONDS;
  const tick = () => {
    button.textContent = `Stop and play (${clock(left)})`;
    if (left-- === 0) started.stop();
  };
  const timer = setInterval(tick, 1000);
  tick();
  update({ busy: 'take' });
  const { data } = await new Promise((resolve) => started.addEventListener('dataavailable', resolve));
  clearInterval(timer);
  button.textContent = label;
  update({ busy: null });
  return data;
}

on(button, 'click', async () => {
  if (state.busy || !state.microphone) return recorder?.stop();
  const sound = await record(state.microphone);
  if (sound.size === 0) throw new Error('Nothing was recorded. Record for a second or more.');
  take = await readRecording(new File([sound], 'Your voice', { type: sound.type }));
  if (state.source !== 'microphone') return;
  update({ microphone: null, recording: take });
  play();
  byId('play', HTMLElement).focus();
});

watch(['source'], ({ source }) => source === 'microphone' && update({ recording: take }));
watch(['busy'], ({ busy }) => {
  button.disabled = busy === 'capture';
});
