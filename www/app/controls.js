// Ties the plain controls to the state.

import { all, byId } from './dom.js';
import { on } from './notice.js';
import { update, watch } from './state.js';

for (const key of /** @type {const} */ (['source', 'heard'])) {
  for (const radio of byId(key, HTMLElement).querySelectorAll('input')) {
    on(radio, 'change', () => update({ [key]: radio.value }));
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
    slider.ariaValueText = byId(`${key}-value`, HTMLElement).textContent = now[key] + unit;
  });
}

const engine = byId('engine', HTMLSelectElement);
on(engine, 'change', () => update({ engine: /** @type {import('stillroom').Engine} */ (engine.value) }));
watch(['engine', 'busy'], (now) => {
  engine.value = now.engine;
  byId('engine-hint', HTMLElement).textContent = engine.selectedOptions[0].dataset.hint ?? '';
  engine.disabled = now.busy === 'capture';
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
  byId('stage', HTMLElement).dataset.heard = holding ? 'original' : heard;
});

watch(['source', 'recording'], ({ source, recording }) => {
  for (const panel of all('[data-source]')) panel.hidden = panel.dataset.source !== source;
  for (const part of all('[data-recording]')) part.hidden = !recording;
});
