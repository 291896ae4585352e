// Names the recording, and saves the cleaned one as a WAV file.

import { byId, save, write } from './dom.js';
import { onPress } from './notice.js';
import { edited, state, watch } from './state.js';
import { clock, stem } from './text.js';
import { view } from './view.js';
import { inPieces, work } from './work.js';

const button = byId('download', HTMLButtonElement);

// What is saved is what the page showed at the click, whatever the visitor does next.
onPress(button, async () => {
  const { place, recording, cleaned, kept } = state;
  if (!recording || !cleaned) return;
  const { original, name, deep = false } = recording;
  const parts = [new Blob([view.wavHeader(cleaned, deep)])];
  await work(
    { kind: 'Saving', place },
    (control) =>
      inPieces(cleaned, control, (at, frames) =>
        parts.push(new Blob([view.wavFrames({ original, cleaned, kept }, deep, at, frames)])),
      ),
    () => edited(place, { downloaded: true }),
  );
  save(new Blob(parts, { type: 'audio/wav' }), `${stem(name)} (cleaned).wav`);
});

watch(['cleaned'], ({ cleaned }) => {
  button.disabled = !cleaned;
});

/** @param {AudioBuffer} buffer */
function describe({ duration, sampleRate, numberOfChannels }) {
  const channels = ['mono', 'stereo'][numberOfChannels - 1] ?? `${numberOfChannels} channels`;
  return `${clock(duration)} · ${sampleRate / 1000} kHz · ${channels}`;
}

watch(['recording', 'reading'], ({ recording, reading }) => {
  write('recording-name', recording?.name ?? reading?.title ?? '');
  write('recording-format', recording ? describe(recording.original) : '');
  write('caveat', recording?.caveat ?? '');
});
