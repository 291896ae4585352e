// The bundled clips, and the first button's short tour.

import { load } from './assets.js';
import { byId } from './dom.js';
import { on } from './notice.js';
import { edited, show, state, update, watch } from './state.js';
import { learnStretch } from './stretches.js';
import { view } from './view.js';
import { work } from './work.js';

const LEAD_SECONDS = 3; // each clip starts with this much noise alone
const START_SECONDS = 2; // playing starts just before the voice
const TOUR_SECONDS = 5.8; // where in the clip the tour turns the cleaning on

/**
 * @param {string} place
 * @param {string} title
 */
function open(place, title) {
  return work(
    { kind: 'Reading', place, title },
    async ({ signal }) => {
      const path = `clips/${place}.mp3`;
      const original = view.decodeClip(new Uint8Array(await load(path)));
      if (!original) throw new Error(`The example ${path} is damaged.`);
      const learned = await learnStretch(original, [0, LEAD_SECONDS], signal);
      return { recording: { name: title, original }, learned };
    },
    // A choice that the visitor made meanwhile has taken the null away.
    (clip) => edited(place, { ...clip, room: state.sheets[place]?.room === null ? clip.learned : undefined }),
  );
}

for (const button of byId('examples', HTMLElement).querySelectorAll('button')) {
  const example = button.value;
  // An example has its own room, and the visitor's voice is not in it.
  state.sheets[example] = { room: null, voice: null, focus: 'focus' in button.dataset || undefined };
  watch(['place', 'cue'], ({ place, recording, reading }) => {
    if (place === example && !recording && !reading)
      return open(place, `${button.firstChild?.textContent}example`);
  });
  on(button, 'click', () => {
    if (state.place === example && state.recording && state.position > 0) update({ started: !state.playing });
    else
      show({ example, started: true, position: START_SECONDS, mix: state.touring ? 'cleaned' : state.mix });
  });
  watch(['place', 'playing'], ({ place, playing }) => {
    button.ariaPressed = `${place === example}`;
    button.classList.toggle('playing', place === example && playing);
  });
}

// The tour plays the original, then switches to the cleaned sound unless the visitor has taken over.
on(byId('tour', HTMLElement), 'click', () => {
  show({ source: 'examples', started: true, position: START_SECONDS, touring: true, mix: 'original' });
  byId('stage', HTMLElement).scrollIntoView({ block: 'nearest' });
});
on(byId('heard', HTMLElement), 'click', () => update({ touring: false }));
watch(['position'], ({ touring, position }) => {
  if (touring && position >= TOUR_SECONDS) update({ touring: false, mix: 'cleaned' });
});
