// Opens a chosen or dropped file.

import { readRecording } from './decode.js';
import { runJob } from './job.js';
import { dismiss, on, onFile, warn } from './notice.js';
import { state, update, watch } from './state.js';

/** @type {import('./state.js').Recording | null} */
let opened = null;

/** A file that is refused or cancelled leaves the last one open. @param {File} file */
async function open(file) {
  dismiss();
  update({ source: 'file' });
  update({ recording: null }); // apart, since a change of source brings back its last recording
  try {
    opened = await runJob('Reading…', ({ signal }) => readRecording(file, signal));
    if (opened.caveat) warn(opened.caveat);
  } finally {
    if (state.source === 'file' && !state.job) update({ recording: opened });
  }
}

watch(['source'], ({ source }) => source === 'file' && update({ recording: opened }));
onFile('file', open);

/** @param {boolean} dropping */
const highlight = (dropping) => document.body.classList.toggle('dropping', dropping);

on(document, 'dragover', (event) => {
  if (!event.dataTransfer?.types.includes('Files')) return;
  event.preventDefault();
  highlight(true);
});
on(document, 'dragleave', () => highlight(false));
on(document, 'drop', (event) => {
  const file = event.dataTransfer?.files[0];
  highlight(false);
  if (!file) return;
  event.preventDefault();
  return open(file);
});
