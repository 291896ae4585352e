// Plays the recording into the sound's path.

import { context } from './context.js';
import { byId } from './dom.js';
import { input } from './graph.js';
import { on } from './notice.js';
import { state, update, watch } from './state.js';

/** @type {AudioBufferSourceNode | null} */
let source = null;

export function play(from = state.position) {
  if (!state.recording) return;
  const { original: buffer, loop } = state.recording;
  const offset = from < buffer.duration ? from : 0;
  const started = new AudioBufferSourceNode(context, { buffer, loop });
  const origin = context.currentTime - offset;
  source?.stop();
  source = started;
  started.connect(input);
  started.start(0, offset);
  started.onended = () => source === started && pause(0);
  update({ playing: true });

  const follow = () => {
    if (source !== started) return;
    const elapsed = context.currentTime - origin;
    update({ position: loop ? elapsed % buffer.duration : Math.min(elapsed, buffer.duration) });
    requestAnimationFrame(follow);
  };
  follow();
}

function pause(position = state.position) {
  source?.stop();
  source = null;
  update({ playing: false, position });
}

export const toggle = () => (state.playing ? pause() : play());

/** @param {number} seconds */
export const seek = (seconds) => (state.playing ? play(seconds) : pause(seconds));

const button = byId('play', HTMLButtonElement);
on(button, 'click', toggle);
watch(['recording'], () => pause(0));
watch(['playing'], ({ playing }) => {
  button.textContent = playing ? 'Pause' : 'Play';
  button.classList.toggle('playing', playing);
});
