// The level meters and the speech indicator.

import { byId } from './dom.js';
import { state, watch } from './state.js';

const AT_REST = { inputDb: -100, outputDb: -100, speech: 0, reductionDb: 0, load: 0 };

/** @param {import('stillroom').Stats} stats */
function show({ inputDb, outputDb, speech, reductionDb }) {
  const indicator = byId('speech', HTMLElement);
  byId('input-level', HTMLMeterElement).value = inputDb;
  byId('output-level', HTMLMeterElement).value = outputDb;
  byId('reduction', HTMLElement).textContent = `${Math.round(reductionDb)} dB removed`;
  indicator.textContent = indicator.classList.toggle('on', speech > 0.5) ? 'Speech' : 'No speech';
}

watch(['node'], ({ node }) =>
  node?.addEventListener('stats', ({ detail }) => {
    if (node === state.node && (state.playing || state.microphone)) show(detail);
  }),
);
watch(['playing', 'microphone'], () => show(AT_REST));
