// The bundled clips, and the first button's short tour.

import { load } from './assets.js';
import { byId } from './dom.js';
import { freshNode } from './graph.js';
import { on } from './notice.js';
import { play, toggle } from './player.js';
import { state, update, watch } from './state.js';
import { learnStretch } from './timeline.js';
import { view } from './view.js';

const LEAD_SECONDS = 3; // each clip starts with this much noise alone
const START_SECONDS = 2; // playing starts just before the voice
const TOUR_SECONDS = 5.8; // where in the clip the tour turns the cleaning on

const buttons = [...byId('examples', HTMLElement).querySelectorAll('button')];
let [chosen] = buttons;

/** @type {Map<HTMLButtonElement, import('./state.js').Recording>} */
const clips = new Map();

/** @param {HTMLButtonElement} button */
async function decode(button) {
  const path = `clips/${button.value}.mp3`;
  const original = view.decodeClip(new Uint8Array(await load(path)));
  if (!original) throw new Error(`The example ${path} is damaged.`);
  const clip = { name: `${button.firstChild?.textContent}example`, original, loop: true };
  await learnStretch(clip, [0, LEAD_SECONDS]);
  if (!clips.has(button)) clips.set(button, clip);
}

/** Shows a clip. Returns false if the visitor moved on while it loaded. @param {HTMLButtonElement} button */
async function open(button) {
  chosen = button;
  if (!clips.has(button)) await decode(button);
  if (chosen !== button || state.source !== 'examples') return false;
  update({ recording: clips.get(button) });
  await freshNode;
  return state.recording === clips.get(button);
}

watch(['source'], ({ source }) => source === 'examples' && open(chosen));

for (const button of buttons) {
  const shown = () => clips.get(button) === state.recording;
  on(button, 'click', async () => {
    if (shown() && state.position > 0) toggle();
    else if (await open(button)) play(START_SECONDS);
  });
  watch(['recording', 'playing'], ({ playing }) => {
    button.ariaPressed = `${shown()}`;
    button.classList.toggle('playing', shown() && playing);
  });
}

// The tour plays the original, then switches to the cleaned sound unless the visitor has taken over.
let touring = false;
on(byId('heard', HTMLElement), 'click', () => {
  touring = false;
});
watch(['position', 'source'], ({ position, source }) => {
  if (!touring || (source === 'examples' && position < TOUR_SECONDS)) return;
  touring = false;
  update({ heard: 'cleaned' });
});
on(byId('tour', HTMLElement), 'click', async () => {
  update({ source: 'examples' });
  if (!(await open(chosen))) return;
  update({ heard: 'original' });
  play(START_SECONDS);
  touring = true;
  byId('stage', HTMLElement).scrollIntoView({ block: 'nearest' });
});
