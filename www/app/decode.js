// Decodes a visitor's file at its own rate, after making sure that it will fit in memory.

import { caveat, refusal } from './faults.js';
import { view } from './view.js';
import { inPieces } from './work.js';

const MAX_MINUTES = 75; // index.html and docs/demo.md state it
const MAX_BYTES = 2e9; // browsers read no more into one buffer
const QUICK_BYTES = 2e8; // a larger file is measured before it is read
const FULL_LENGTH_SAMPLE_RATE = 2 * 48000; // denser recordings get the same memory, so less time
const USUAL_FORMAT = { sampleRate: 48000, channels: 2 };
const LEAD_IN_SECONDS = 0.025; // a codec's own delay, which looks like an offset

/**
 * Asks a media element, which reads only as much of the file as it needs.
 * @param {File} file
 * @returns {Promise<number>} An estimate of the seconds, or 0.
 */
async function measure(file) {
  const audio = Object.assign(new Audio(), { preload: 'metadata', src: URL.createObjectURL(file) });
  await new Promise((resolve) => {
    audio.onerror = audio.onseeked = resolve;
    audio.onloadedmetadata = () => {
      if (Number.isFinite(audio.duration)) resolve(null);
      else audio.currentTime = 1e9; // a browser's own recording states no length, so find its end
    };
  });
  const seconds = Number.isFinite(audio.duration) ? audio.duration : audio.currentTime;
  URL.revokeObjectURL(audio.src);
  audio.removeAttribute('src');
  audio.load();
  return seconds;
}

/**
 * @param {File} file
 * @param {number} seconds
 * @param {{ sampleRate: number, channels: number }} format
 */
function refuseIfLong({ name, size }, seconds, { sampleRate, channels }) {
  const limit = Math.floor(MAX_MINUTES * Math.min(1, FULL_LENGTH_SAMPLE_RATE / (sampleRate * channels)));
  const advice = 'The command line takes any length.';
  if (seconds > limit * 60 + 1) {
    const reason = limit < MAX_MINUTES ? ` at ${sampleRate / 1000} kHz with ${channels} channels` : '';
    throw new Error(
      `“${name}” is about ${Math.ceil(seconds / 60)} minutes long, and this page’s limit is ${limit} minutes${reason}. ${advice}`,
    );
  }
  if (size > MAX_BYTES)
    throw new Error(`“${name}” is larger than this page’s limit of ${MAX_BYTES / 1e9} GB. ${advice}`);
}

/**
 * Puts silence before a sound.
 * @param {AudioBuffer} buffer
 * @param {number} seconds
 */
function delayed(buffer, seconds) {
  const { sampleRate, numberOfChannels } = buffer;
  const lead = Math.round(seconds * sampleRate);
  const whole = new AudioBuffer({ sampleRate, numberOfChannels, length: lead + buffer.length });
  for (let c = 0; c < numberOfChannels; c++) whole.copyToChannel(buffer.getChannelData(c), c, lead);
  return whole;
}

/**
 * @param {File} file
 * @param {import('./work.js').Control} control
 * @returns {Promise<import('./state.js').Recording>}
 */
export async function readRecording(file, control) {
  if (file.size > QUICK_BYTES) refuseIfLong(file, await measure(file), USUAL_FORMAT);
  const bytes = await file.arrayBuffer();
  control.signal.throwIfAborted();
  const header = view.readHeader(new Uint8Array(bytes));
  const format = header.sampleRate ? header : USUAL_FORMAT;
  refuseIfLong(file, header.offset + (header.seconds || (await measure(file))), format);
  if (format.sampleRate < 8000 || format.sampleRate > 192000) {
    throw new Error(
      `“${file.name}” is sampled at ${format.sampleRate} Hz. Stillroom works from 8 to 192 kHz.`,
    );
  }
  const decoded = await new OfflineAudioContext(1, 1, format.sampleRate).decodeAudioData(bytes).catch(() => {
    throw new Error(`“${file.name}” ${refusal(header)}`);
  });
  refuseIfLong(file, decoded.duration, format); // the length measured may be an estimate
  if (header.steps) {
    await inPieces(decoded, control, (at, frames) => view.restoreSteps(decoded, header.steps, at, frames));
  }
  const original = header.offset > LEAD_IN_SECONDS ? delayed(decoded, header.offset) : decoded;
  return { name: file.name, original, deep: header.deep, caveat: caveat(header, decoded.duration) };
}
