// Plays the recording into the sound's path.

import { context } from './context.js';
import { byId } from './dom.js';
import { input, passDry } from './graph.js';
import { on } from './notice.js';
import { state, update, watch } from './state.js';

watch(['playing', 'recording', 'cue', 'kept'], ({ playing, recording, position, kept, source }, signal) => {
  if (!playing || !recording) return passDry([]);
  const [buffer, loop] = [recording.original, source === 'examples'];
  const offset = position < buffer.duration ? position : 0;
  const origin = context.currentTime - offset;
  const player = new AudioBufferSourceNode(context, { buffer, loop });
  player.connect(input);
  player.start(0, offset);
  passDry(kept.map((stretch) => stretch.map((seconds) => seconds - offset)));
  player.addEventListener('ended', () => update({ started: false, position: 0 }), { signal });
  signal.onabort = () => player.stop();

  const follow = () => {
    if (signal.aborted) return;
    const elapsed = context.currentTime - origin;
    update({ position: loop ? elapsed % buffer.duration : Math.min(elapsed, buffer.duration) });
    requestAnimationFrame(follow);
  };
  follow();
});

const button = byId('play', HTMLButtonElement);
on(button, 'click', () => state.recording && update({ started: !state.playing }));
watch(['playing'], ({ playing }) => {
  button.textContent = playing ? 'Pause' : 'Play';
  button.classList.toggle('playing', playing);
});
