// What lies over a recording's pictures: the playhead, the zoom, and the marks of its stretches.

import { byId, make, write } from './dom.js';
import { attend, on } from './notice.js';
import { state, update, watch, ZOOM_SECONDS } from './state.js';
import { chooseStretch, keeping, learnedStretch } from './stretches.js';
import { clock } from './text.js';

const DRAG_PIXELS = 6; // any less is a click

const timeline = byId('timeline', HTMLElement);
const slider = byId('seek', HTMLInputElement);
const zoom = byId('zoom', HTMLInputElement);

/** @param {number} seconds */
const fractionAt = (seconds) => `${(seconds - state.from) / (state.to - state.from)}`;

/** @param {PointerEvent} event */
function secondsAt({ clientX }) {
  const { left, width } = timeline.getBoundingClientRect();
  return state.from + (state.to - state.from) * Math.min(Math.max((clientX - left) / width, 0), 1);
}

/** @param {number} position */
const seek = (position) => update({ position, cue: state.cue + 1 });

on(slider, 'input', () => seek(slider.valueAsNumber));
watch(['position', 'duration', 'zoomed'], ({ position, duration }) => {
  byId('playhead', HTMLElement).style.setProperty('--at', fractionAt(position));
  slider.max = `${duration}`;
  slider.valueAsNumber = position;
  slider.ariaValueText = clock(position);
  write('clock', clock(position));
});

on(zoom, 'change', () => update({ zoomed: zoom.checked }));
watch(['zoomed', 'duration'], ({ zoomed, duration }) => {
  zoom.checked = zoomed;
  byId('zoom-label', HTMLElement).hidden = duration <= ZOOM_SECONDS;
});

/**
 * @param {number[]} stretch
 * @param {boolean} kept
 */
function mark([from, to], kept) {
  const properties = kept ? { className: 'stretch kept' } : { className: 'stretch', id: 'stretch' };
  const marker = make('div', properties, make('span', {}, kept ? 'Untouched' : 'Noise'));
  marker.style.setProperty('--from', fractionAt(from));
  marker.style.setProperty('--to', fractionAt(to));
  return marker;
}

watch(['sheet', 'room', 'learning', 'dragged', 'from', 'to'], ({ kept, dragged }) => {
  const noise = (!keeping() && dragged) || learnedStretch();
  const untouched = keeping() && dragged ? [...kept, dragged] : kept;
  byId('marks', HTMLElement).replaceChildren(
    ...untouched.map((stretch) => mark(stretch, true)),
    ...(noise ? [mark(noise, false)] : []),
  );
});

/** @type {{ x: number, seconds: number } | null} */
let pressed = null;

on(timeline, 'pointerdown', (event) => {
  if (event.button !== 0 || !state.recording) return;
  timeline.setPointerCapture(event.pointerId);
  pressed = { x: event.clientX, seconds: secondsAt(event) };
});
on(timeline, 'pointermove', (event) => {
  if (!pressed) return;
  const ends = [pressed.seconds, secondsAt(event)];
  const far = Math.abs(event.clientX - pressed.x) > DRAG_PIXELS;
  update({ dragged: far ? [Math.min(...ends), Math.max(...ends)] : null });
});
on(timeline, 'pointerup', () => {
  if (!state.dragged) return pressed && seek(pressed.seconds);
  attend(byId('stretch-submit', HTMLElement));
  // Rounded as the fields show it, so that the same times give the same result on the command line.
  return chooseStretch(state.dragged.map((seconds) => Math.round(seconds * 10) / 10));
});
on(timeline, 'lostpointercapture', () => {
  pressed = null;
  update({ dragged: null });
});
