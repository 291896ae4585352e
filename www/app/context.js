// The page's audio context, which runs only while there is sound.

import { on } from './notice.js';
import { state, watch } from './state.js';

const MAX_SAMPLE_RATE = 192000;
const IDLE_MILLISECONDS = 2000;

// The device's own rate needs no resampler, but the engine has a highest one.
const native = new AudioContext();
export const context = native.sampleRate > MAX_SAMPLE_RATE ? new AudioContext({ sampleRate: 48000 }) : native;

let timer = 0;

function followSound() {
  clearTimeout(timer);
  if (state.playing || state.microphone) context.resume();
  else timer = setTimeout(() => context.suspend(), IDLE_MILLISECONDS);
}

watch(['playing', 'microphone'], followSound);

// Safari first lets sound start only during a click, and a clip may still have to load.
on(document, 'click', () => {
  context.resume();
  followSound();
});
