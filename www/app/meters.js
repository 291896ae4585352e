// The level meters, the speech indicator, and the engine's share of the processor.

import { byId, write } from './dom.js';
import { dry, out } from './graph.js';
import { watch } from './state.js';
import { view } from './view.js';

const SILENCE_DB = -100;

/**
 * @param {number} inputDb
 * @param {number} outputDb
 * @param {boolean} speech
 */
function showLevels(inputDb, outputDb, speech) {
  byId('input-level', HTMLMeterElement).value = inputDb;
  byId('output-level', HTMLMeterElement).value = outputDb;
  write('reduction', `${Math.max(0, Math.round(inputDb - outputDb))} dB removed`);
  write('speech', speech ? 'Speech' : 'No speech');
  byId('speech', HTMLElement).classList.toggle('on', speech);
}

watch(['node', 'playing', 'microphone'], ({ node, playing, microphone }, signal) => {
  showLevels(SILENCE_DB, SILENCE_DB, false);
  if (!playing && !microphone) return;
  const follow = (/** @type {CustomEvent<import('stillroom').Stats>} */ { detail }) => {
    showLevels(view.level(dry), view.level(out), detail.speech > 0.5);
    write('load', `Takes ${(100 * detail.load).toFixed(1)}% of one core on this device.`);
  };
  node?.addEventListener('stats', follow, { signal });
});

watch(['engine'], () => write('load', 'Play a sound to measure its load on this device.'));
