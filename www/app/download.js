// Names the recording, and saves the cleaned one as a WAV file.

import { byId, save } from './dom.js';
import { breathe, runJob } from './job.js';
import { on } from './notice.js';
import { state, watch } from './state.js';
import { clock, stem } from './text.js';
import { view } from './view.js';

const SAMPLES_AT_A_TIME = 1 << 19;

const button = byId('download', HTMLButtonElement);

on(button, 'click', async () => {
  const { recording, cleaned } = state;
  if (!recording || !cleaned) return;
  const float = Boolean(recording.deep);
  const frames = Math.floor(SAMPLES_AT_A_TIME / cleaned.numberOfChannels);
  const wav = await runJob('Saving…', async ({ signal, onProgress }) => {
    const parts = [new Blob([view.wavHeader(cleaned, float)])];
    for (let at = 0; at < cleaned.length; at += frames) {
      parts.push(new Blob([view.wavFrames(cleaned, float, at, frames)]));
      onProgress(at / cleaned.length);
      await breathe(signal);
    }
    return new Blob(parts, { type: 'audio/wav' });
  });
  save(wav, `${stem(recording.name)} (cleaned).wav`);
});

watch(['cleaned'], ({ cleaned }) => {
  button.disabled = !cleaned;
});

watch(['recording'], ({ recording }) => {
  if (!recording) return;
  const { duration, sampleRate, numberOfChannels } = recording.original;
  const channels = ['mono', 'stereo'][numberOfChannels - 1] ?? `${numberOfChannels} channels`;
  byId('recording-name', HTMLElement).textContent = recording.name;
  byId('recording-format', HTMLElement).textContent =
    `${clock(duration)} · ${sampleRate / 1000} kHz · ${channels}`;
});
