// What lies over a recording's pictures: the playhead, the zoom, and the stretch to learn from.

import { learnProfile } from 'stillroom';
import { assets } from './assets.js';
import { byId } from './dom.js';
import { on, say } from './notice.js';
import { seek } from './player.js';
import { state, update, watch } from './state.js';
import { clock } from './text.js';

const ZOOM_SECONDS = 30;
const DRAG_PIXELS = 6; // any less is a click

const timeline = byId('timeline', HTMLElement);
const marker = byId('stretch', HTMLElement);
const slider = byId('seek', HTMLInputElement);
const zoom = byId('zoom', HTMLInputElement);
const fields = [byId('from', HTMLInputElement), byId('to', HTMLInputElement)];

const duration = () => state.recording?.original.duration ?? 1;

/** @returns {[from: number, to: number]} The seconds that the pictures show. */
export const span = () =>
  state.zoomedAt === null ? [0, duration()] : [state.zoomedAt, state.zoomedAt + ZOOM_SECONDS];

/** @param {number} seconds */
function fractionAt(seconds) {
  const [from, to] = span();
  return `${(seconds - from) / (to - from)}`;
}

/** @param {PointerEvent} event */
function secondsAt({ clientX }) {
  const [from, to] = span();
  const { left, width } = timeline.getBoundingClientRect();
  return from + (to - from) * Math.min(Math.max((clientX - left) / width, 0), 1);
}

function followPosition() {
  const { position } = state;
  const page = Math.min(position - (position % ZOOM_SECONDS), duration() - ZOOM_SECONDS);
  update({ zoomedAt: zoom.checked && page >= 0 ? page : null });
  byId('playhead', HTMLElement).style.setProperty('--at', fractionAt(position));
  slider.max = `${duration()}`;
  slider.valueAsNumber = position;
  slider.ariaValueText = byId('clock', HTMLElement).textContent = clock(position);
}

watch(['recording'], () => {
  zoom.checked = false;
  byId('zoom-label', HTMLElement).hidden = duration() <= ZOOM_SECONDS;
});
watch(['recording', 'position'], followPosition);
on(zoom, 'change', followPosition);
on(slider, 'input', () => seek(slider.valueAsNumber));

/** @param {number[]} [stretch] */
function mark(stretch) {
  marker.hidden = !stretch;
  for (const [i, field] of fields.entries()) {
    field.value = stretch?.[i].toFixed(1) ?? '';
    marker.style.setProperty(`--${field.id}`, fractionAt(stretch?.[i] ?? 0));
  }
}

/** Marks the stretch that the room in use came from, even after that room is saved under a name. */
function markLearned() {
  const learned = state.recording?.room;
  mark(learned?.profile === state.room?.profile ? learned?.stretch : undefined);
}
watch(['recording', 'room', 'zoomedAt'], markLearned);

/**
 * Learns a stretch of a recording as its own room.
 * @param {import('./state.js').Recording} recording
 * @param {[from: number, to: number]} stretch
 */
export async function learnStretch(recording, stretch) {
  const profile = await learnProfile(recording.original, { learn: stretch, assets });
  recording.room = {
    name: `This recording, ${stretch.map((t) => t.toFixed(1)).join(' to ')} s`,
    profile,
    stretch,
  };
  return recording.room;
}

/** @param {number[]} ends In either order. */
async function choose(ends) {
  const { recording } = state;
  if (!recording) return;
  const [from, to] = ends.map((seconds) => Math.min(seconds, duration())).sort((a, b) => a - b);
  try {
    if (from === to)
      throw new Error('That stretch is empty. Choose half a second or more within the recording.');
    const room = await learnStretch(recording, [from, to]);
    if (state.recording !== recording) return;
    update({ room });
    say('Learned the noise in that stretch.');
  } finally {
    markLearned();
  }
}

on(byId('stretch-form', HTMLElement), 'submit', (event) => {
  event.preventDefault();
  return choose(fields.map((field) => field.valueAsNumber));
});

/** @type {{ x: number, seconds: number } | null} */
let pressed = null;

/** @param {PointerEvent} event */
const dragged = (event) =>
  pressed && Math.abs(event.clientX - pressed.x) > DRAG_PIXELS
    ? [pressed.seconds, secondsAt(event)].sort((a, b) => a - b)
    : undefined;

on(timeline, 'pointerdown', (event) => {
  if (event.button !== 0) return;
  timeline.setPointerCapture(event.pointerId);
  pressed = { x: event.clientX, seconds: secondsAt(event) };
});
on(timeline, 'pointermove', (event) => dragged(event) && mark(dragged(event)));
on(timeline, 'pointerup', (event) => {
  const stretch = dragged(event);
  return stretch ? choose(stretch) : pressed && seek(pressed.seconds);
});
on(timeline, 'lostpointercapture', (event) => {
  if (!dragged(event)) markLearned();
  pressed = null;
});
on(timeline, 'pointercancel', markLearned);
