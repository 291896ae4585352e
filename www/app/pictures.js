// Tells Go what to draw, and when.

import { context } from './context.js';
import { all, byId } from './dom.js';
import { dry, wet } from './graph.js';
import { attempt } from './notice.js';
import { state, watch } from './state.js';
import { span } from './timeline.js';
import { view } from './view.js';

const LIVE_SECONDS = 8;
const LIVE_COLUMNS_AT_A_TIME = 4; // 30 pictures a second
const BASES_MILLISECONDS = 200;

const before = byId('before', HTMLCanvasElement);
const after = byId('after', HTMLCanvasElement);
const times = byId('times', HTMLElement);

for (const axis of all('.frequencies')) view.labelFrequencies(axis);

watch(['recording', 'microphone'], ({ microphone }) => {
  for (const canvas of [before, after]) canvas.getContext('2d')?.reset();
  if (microphone) view.labelTimes(times, -LIVE_SECONDS, 0);
  else times.replaceChildren();
});

watch(['recording', 'microphone', 'job'], ({ recording, microphone, job }) => {
  byId('blank', HTMLElement).hidden = Boolean(recording || microphone || job);
});

watch(['recording', 'zoomedAt'], ({ recording }) => {
  if (!recording) return;
  view.labelTimes(times, ...span());
  view.drawRecording(before, recording.original, ...span());
});

watch(
  ['recording', 'cleaned', 'zoomedAt'],
  ({ cleaned }) => cleaned && view.drawRecording(after, cleaned, ...span()),
);

watch(['microphone'], ({ microphone }) => {
  const columnSeconds = LIVE_SECONDS / before.width;
  let drawnUntil = context.currentTime;
  const scroll = () => {
    if (!microphone || state.microphone !== microphone) return;
    const columns = Math.floor((context.currentTime - drawnUntil) / columnSeconds);
    if (columns >= LIVE_COLUMNS_AT_A_TIME) {
      view.drawLive(before, dry, columns, columnSeconds);
      view.drawLive(after, wet, columns, columnSeconds);
      drawnUntil += columns * columnSeconds;
    }
    requestAnimationFrame(scroll);
  };
  scroll();
});

async function drawBases() {
  const bases = await state.node?.bases();
  if (!bases) return;
  for (const kind of /** @type {const} */ (['noise', 'speech'])) {
    const count = bases[kind].length;
    view.drawBases(byId(`${kind}-bases`, HTMLCanvasElement), bases.hertz, bases[kind]);
    byId(`${kind}-count`, HTMLElement).textContent = count
      ? `${count} bases, one in each column`
      : 'None yet';
  }
}

watch(['lessons'], drawBases);
setInterval(
  () => !document.hidden && (state.playing || state.microphone) && attempt(drawBases),
  BASES_MILLISECONDS,
);
