// Learns the room from the microphone, with a countdown.

import { byId } from './dom.js';
import { freshNode } from './graph.js';
import { on, say } from './notice.js';
import { state, update, watch } from './state.js';

const SECONDS = 5;

const button = byId('capture', HTMLButtonElement);
const label = button.textContent;
let capture = new AbortController();

/** @param {number} fraction */
function countDown(fraction) {
  button.textContent = `Stay quiet… ${Math.max(1, Math.ceil(SECONDS * (1 - fraction)))}`;
  button.style.setProperty('--done', `${fraction}`);
}

on(button, 'click', async () => {
  if (state.busy) return capture.abort();
  capture = new AbortController();
  update({ busy: 'capture' });
  say('Listening to the room. Stay quiet for five seconds.', ['Cancel', () => capture.abort()]);
  countDown(0);
  try {
    const node = await freshNode;
    const profile = await node.learnNoise({
      seconds: SECONDS,
      onProgress: countDown,
      signal: capture.signal,
    });
    const room = { name: 'Learned from the microphone', profile };
    update({ captured: room, room });
    say('Learned your room. Now talk: listen live, or record.');
  } catch (error) {
    say('Stopped learning the room.');
    throw error;
  } finally {
    button.textContent = label;
    button.style.removeProperty('--done');
    update({ busy: null });
  }
});

watch(['microphone'], () => capture.abort());
watch(['busy'], ({ busy }) => {
  button.disabled = busy === 'take';
});
