// Tells Go what to draw, and when.

import { context } from './context.js';
import { all, byId, write } from './dom.js';
import { dry, wet } from './graph.js';
import { attempt } from './notice.js';
import { state, watch } from './state.js';
import { view } from './view.js';

const LIVE_SECONDS = 8;
const LIVE_COLUMNS_AT_A_TIME = 4; // 30 pictures a second
const BASES_MILLISECONDS = 200;

const before = byId('before', HTMLCanvasElement);
const after = byId('after', HTMLCanvasElement);
const times = byId('times', HTMLElement);

for (const axis of all('.frequencies')) view.labelFrequencies(axis);

/** @param {HTMLCanvasElement} canvas */
const clear = (canvas) => canvas.getContext('2d')?.clearRect(0, 0, canvas.width, canvas.height);

/** @param {AbortSignal} signal */
function scroll(signal) {
  const columnSeconds = LIVE_SECONDS / before.width;
  let drawnUntil = context.currentTime;
  const step = () => {
    if (signal.aborted) return;
    const columns = Math.floor((context.currentTime - drawnUntil) / columnSeconds);
    if (columns >= LIVE_COLUMNS_AT_A_TIME) {
      view.drawLive(before, dry, columns, columnSeconds);
      view.drawLive(after, wet, columns, columnSeconds);
      drawnUntil += columns * columnSeconds;
    }
    requestAnimationFrame(step);
  };
  view.labelTimes(times, -LIVE_SECONDS, 0);
  step();
}

watch(['recording', 'microphone', 'from', 'to'], ({ recording, microphone, from, to }, signal) => {
  clear(before);
  times.replaceChildren();
  if (!recording) return microphone && scroll(signal);
  view.labelTimes(times, from, to);
  view.drawRecording(before, { original: recording.original }, from, to);
});

/** The last picture stays, dimmed, while other settings clean the same seconds again. */
let shown = { recording: state.recording, from: 0, to: 0 };

watch(
  ['recording', 'microphone', 'cleaned', 'kept', 'from', 'to'],
  ({ recording, cleaned, kept, from, to }) => {
    if (recording && cleaned)
      view.drawRecording(after, { original: recording.original, cleaned, kept }, from, to);
    else if (!recording || recording !== shown.recording || from !== shown.from || to !== shown.to)
      clear(after);
    shown = { recording, from, to };
  },
);

async function drawBases() {
  const bases = await state.node?.bases();
  if (!bases) return;
  for (const kind of /** @type {const} */ (['noise', 'speech'])) {
    const count = bases[kind].length;
    view.drawBases(byId(`${kind}-bases`, HTMLCanvasElement), bases.hertz, bases[kind]);
    write(`${kind}-count`, count ? `${count} bases, one in each column` : 'None yet');
  }
}

watch(['lessons'], drawBases);
setInterval(
  () => !document.hidden && (state.playing || state.microphone) && attempt(drawBases),
  BASES_MILLISECONDS,
);
