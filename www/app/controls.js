// Ties the plain controls to the state.

import { all, byId, write } from './dom.js';
import { on } from './notice.js';
import { edited, show, state, update, watch } from './state.js';

for (const [id, key] of /** @type {const} */ ([
  ['source', 'source'],
  ['heard', 'mix'],
  ['tool', 'tool'],
])) {
  for (const radio of byId(id, HTMLElement).querySelectorAll('input')) {
    on(radio, 'change', () => (key === 'source' ? show : update)({ [key]: radio.value }));
    watch([key], (now) => {
      radio.checked = radio.value === now[key];
    });
  }
}

for (const [key, unit] of /** @type {const} */ ([
  ['tau', ''],
  ['limit', ' dB'],
])) {
  const slider = byId(key, HTMLInputElement);
  on(slider, 'input', () => update({ [key]: slider.valueAsNumber }));
  watch([key], (now) => {
    slider.valueAsNumber = now[key];
    slider.ariaValueText = now[key] + unit;
    write(`${key}-value`, now[key] + unit);
  });
}

const engine = byId('engine', HTMLSelectElement);
on(engine, 'change', () => update({ engine: /** @type {import('stillroom').Engine} */ (engine.value) }));
watch(['engine', 'capture'], (now) => {
  engine.value = now.engine;
  write('engine-hint', engine.selectedOptions[0].dataset.hint ?? '');
  engine.disabled = Boolean(now.capture);
});

const focus = byId('focus', HTMLInputElement);
on(focus, 'change', () =>
  update({ chosen: { ...state.chosen, focus: focus.checked }, ...edited(state.place, { focus: undefined }) }),
);
watch(['focus', 'voice', 'engine'], (now) => {
  focus.checked = now.focus || Boolean(now.voice);
  focus.disabled = now.engine !== 'live' || Boolean(now.voice);
  const who = now.voice
    ? 'the voice in use'
    : now.focus
      ? 'the voice nearest to the microphone'
      : 'every clear voice';
  write('focus-hint', now.engine === 'live' ? `Keeps ${who}.` : 'Only the live engine tells voices apart.');
});

const hold = byId('hold', HTMLButtonElement);
on(hold, 'pointerdown', () => update({ holding: true }));
on(hold, 'keydown', ({ key }) => [' ', 'Enter'].includes(key) && update({ holding: true }));
on(hold, 'contextmenu', (event) => event.preventDefault()); // a long press on a phone
for (const type of /** @type {const} */ (['pointerup', 'pointerleave', 'pointercancel', 'keyup', 'blur'])) {
  on(hold, type, () => update({ holding: false }));
}
watch(['heard', 'holding'], ({ heard, holding }) => {
  hold.classList.toggle('held', holding);
  byId('stage', HTMLElement).dataset.heard = heard;
});

// A recording's controls take their places while it is still being read, so that nothing jumps.
watch(['source', 'recording', 'reading'], ({ source, recording, reading }) => {
  for (const panel of all('[data-source]')) panel.hidden = panel.dataset.source !== source;
  for (const part of all('[data-recording]')) part.hidden = !recording && !reading;
});
