// Stretches of the recording: one to learn the noise from, and any to leave untouched.

import { learnProfile } from 'stillroom';
import { assets } from './assets.js';
import { byId, make, write } from './dom.js';
import { advise, on, say } from './notice.js';
import { edited, state, update, watch } from './state.js';
import { moment, parseTime, range, time } from './text.js';
import { work } from './work.js';

/** @import { Stretch } from './state.js' */

const ADVICE = {
  'capture-silent': 'That stretch is silent. Choose one with noise in it.',
  'capture-speech': 'That stretch has too much speech. Choose one with noise alone.',
  'capture-too-short': 'That stretch is too short. Choose half a second or more.',
  'capture-too-long': 'That stretch is longer than ten minutes. A few seconds are enough.',
};

const fields = [byId('from', HTMLInputElement), byId('to', HTMLInputElement)];

export const keeping = () => state.tool === 'keep' && state.source !== 'examples';

/** The stretch that the room in use comes from, even after that room is saved under a name. */
export function learnedStretch() {
  const { learning, sheet, room } = state;
  return learning?.stretch ?? (sheet.learned?.profile === room?.profile ? sheet.learned?.stretch : undefined);
}

/**
 * Learns a stretch as a room.
 * @param {AudioBuffer} buffer
 * @param {Stretch} stretch
 * @param {AbortSignal} signal
 */
export async function learnStretch(buffer, stretch, signal) {
  const profile = await learnProfile(buffer, { learn: stretch, assets, signal }).catch(advise(ADVICE));
  return { name: `This recording, ${range(stretch)}`, profile, stretch };
}

/** Adds a stretch to those left untouched, joined with any that it meets. @param {Stretch} stretch */
function keep([from, to]) {
  const apart = state.kept.filter(([start, end]) => end < from || start > to);
  const ends = [from, to, ...state.kept.filter((each) => !apart.includes(each)).flat()];
  /** @type {Stretch[]} */
  const kept = [...apart, [Math.min(...ends), Math.max(...ends)]];
  update(edited(state.place, { kept: kept.sort(([a], [b]) => a - b) }));
}

/** Does with a stretch what the visitor's tool says. @param {number[]} ends In either order. */
export async function chooseStretch(ends) {
  const { recording, place, duration } = state;
  if (!recording) return;
  /** @type {Stretch} */
  const stretch = [Math.min(...ends), Math.min(Math.max(...ends), duration)];
  if (stretch[0] >= duration) throw new Error(`That stretch is past the end, at ${time(duration)}.`);
  if (stretch[0] === stretch[1]) throw new Error('That stretch is empty.');
  if (keeping()) return keep(stretch);
  await work(
    { kind: 'Learning', place, stretch },
    ({ signal }) => learnStretch(recording.original, stretch, signal),
    (learned) => edited(place, { learned, room: learned }),
  );
  if (state.place === place) say(`Learned the noise from ${range(stretch)}.`);
}

on(byId('stretch-form', HTMLElement), 'submit', (event) => {
  event.preventDefault();
  return chooseStretch(fields.map(({ value }) => parseTime(value)));
});

watch(['recording', 'room', 'learning', 'dragged', 'tool'], ({ source, dragged }) => {
  const stretch = dragged ?? (keeping() ? undefined : learnedStretch());
  for (const [i, field] of fields.entries()) field.value = stretch ? moment(stretch[i]) : '';
  byId('tool', HTMLElement).hidden = source === 'examples';
  write('stretch-submit', keeping() ? 'Add' : 'Learn');
  write(
    'stretch-hint',
    keeping()
      ? 'Drag over a stretch to leave it as it is, such as music.'
      : 'To learn the noise, drag over a stretch with no voice.',
  );
});

watch(['kept'], ({ kept, place }) => {
  const chips = kept.map((stretch) => {
    const chip = make(
      'button',
      { type: 'button', ariaLabel: `Untouched, ${range(stretch)}: remove` },
      `Untouched, ${range(stretch)}`,
    );
    on(chip, 'click', () => {
      update(edited(place, { kept: kept.filter((each) => each !== stretch) }));
      byId('stretch-submit', HTMLElement).focus(); // the chip has gone
    });
    return chip;
  });
  byId('kept', HTMLElement).replaceChildren(...chips);
});
