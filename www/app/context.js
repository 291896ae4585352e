// The page's audio context, which runs only while there is sound.

import { on } from './notice.js';
import { state, watch } from './state.js';

const MAX_SAMPLE_RATE = 192000;
const IDLE_MILLISECONDS = 2000;

// The device's own rate needs no resampler, but the engine has a highest one.
const native = new AudioContext();
export const context = native.sampleRate > MAX_SAMPLE_RATE ? new AudioContext({ sampleRate: 48000 }) : native;

/** The iPhone's silent switch mutes all but a 'playback' session, and such a session opens no microphone. */
export function chooseSession() {
  if (navigator.audioSession) navigator.audioSession.type = state.listening ? 'auto' : 'playback';
}

const wanted = () => state.started || state.listening;

// Safari lets sound start only during a click, so this cannot wait for a clip to load.
watch(['started', 'listening'], (_, signal) => {
  chooseSession();
  if (wanted()) context.resume();
  else setTimeout(() => signal.aborted || context.suspend(), IDLE_MILLISECONDS);
});
on(document, 'click', () => wanted() && context.resume()); // after an interruption, such as a phone call
