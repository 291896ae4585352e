// Opens a chosen or dropped file.

import { readRecording } from './decode.js';
import { runJob } from './job.js';
import { dismiss, on, onFile } from './notice.js';
import { state, update, watch } from './state.js';

/** @type {import('./state.js').Recording | null} */
let opened = null;

/** A file that is refused or cancelled leaves the last one open. @param {File} file */
async function open(file) {
  dismiss();
  update({ source: 'file' });
  update({ recording: null });
  try {
    opened = await runJob('Reading…', ({ signal }) => readRecording(file, signal));
  } finally {
    if (state.source === 'file' && !state.job) update({ recording: opened });
  }
}

watch(['source'], ({ source }) => source === 'file' && update({ recording: opened }));
onFile('file', open);

/** @param {boolean} dropping */
const highlight = (dropping) => document.body.classList.toggle('dropping', dropping);

on(
  document,
  'dragover',
  (event) => highlight(Boolean(event.dataTransfer?.types.includes('Files'))) && event.preventDefault(),
);
on(document, 'dragleave', () => highlight(false));
on(document, 'drop', (event) => {
  const file = event.dataTransfer?.files[0];
  highlight(false);
  if (!file) return;
  event.preventDefault();
  return open(file);
});
