// Opens a chosen or dropped file.

import { readRecording } from './decode.js';
import { byId } from './dom.js';
import { attend, on, onFile } from './notice.js';
import { importFile } from './shelf.js';
import { show, state } from './state.js';
import { work } from './work.js';

/** A file that is refused or cancelled leaves the last one open. @param {File} file */
async function open(file) {
  if (/\.stillroom$/i.test(file.name)) return importFile(file, 'room');
  attend(byId('file', HTMLElement));
  const read = work(
    { kind: 'Reading', place: 'file', title: file.name },
    (control) => readRecording(file, control),
    (recording) => ({ sheets: { ...state.sheets, file: { recording } } }),
  );
  state.jobAt('Learning', 'file')?.stop();
  show({ source: 'file' });
  if (byId('stage', HTMLElement).getBoundingClientRect().bottom > innerHeight) {
    byId('source', HTMLElement).scrollIntoView();
  }
  await read;
}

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
