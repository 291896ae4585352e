// Decodes a visitor's file at its own rate, after making sure that it will fit in memory.

import { clock } from './text.js';
import { view } from './view.js';

const MAX_MINUTES = 75; // index.html and docs/demo.md state it
const MAX_BYTES = 2e9; // browsers read no more into one buffer
const FULL_LENGTH_SAMPLE_RATE = 2 * 48000; // denser recordings get the same memory, so less time
const HEADER_BYTES = 1 << 20;
const USUAL_FORMAT = { sampleRate: 48000, channels: 2, bits: 16, chainedFrames: 0 };

/**
 * Throws the reason why the browser would not read a file.
 * @param {File} file
 * @returns {Promise<never>}
 */
async function refuseUnread(file) {
  const start = new Uint8Array(await file.slice(0, HEADER_BYTES).arrayBuffer());
  throw new Error(
    view.readFormat(start)
      ? `This browser cannot decode “${file.name}”. Save it as WAV or MP3, or use the command line.`
      : `“${file.name}” is not audio, or not a kind that this browser can decode.`,
  );
}

/** @param {File} file */
const unknownRate = ({ name }) =>
  `“${name}” does not state a sample rate that this page can read, so it is cleaned at 48 kHz.`;

/**
 * @param {File} file
 * @param {number} found The seconds decoded.
 * @param {number} claimed The seconds that the file states.
 */
function shortfall({ name }, found, claimed) {
  if (found > claimed * 0.98 - 0.25) return undefined;
  return `“${name}” ends at ${clock(found)}, though it claims to last ${clock(claimed)}. It may have been cut short.`;
}

/**
 * Asks a media element, which reads only as much of the file as it needs.
 * @param {File} file
 * @returns {Promise<number>} Seconds.
 */
async function measure(file) {
  const audio = Object.assign(new Audio(), { preload: 'metadata', src: URL.createObjectURL(file) });
  try {
    return await new Promise((resolve, reject) => {
      audio.onerror = () => refuseUnread(file).catch(reject);
      audio.onseeked = () => resolve(audio.currentTime);
      audio.onloadedmetadata = () => {
        if (Number.isFinite(audio.duration)) resolve(audio.duration);
        else audio.currentTime = 1e9; // a browser's own recording states no length, so find its end
      };
    });
  } finally {
    URL.revokeObjectURL(audio.src);
    audio.removeAttribute('src');
    audio.load();
  }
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
 * @param {File} file
 * @param {AbortSignal} [signal]
 * @returns {Promise<import('./state.js').Recording>}
 */
export async function readRecording(file, signal) {
  const seconds = await measure(file);
  refuseIfLong(file, seconds, USUAL_FORMAT);
  const bytes = await file.arrayBuffer();
  signal?.throwIfAborted();
  const stated = view.readFormat(new Uint8Array(bytes));
  const format = stated ?? USUAL_FORMAT;
  refuseIfLong(file, seconds + format.chainedFrames / format.sampleRate, format);
  if (format.sampleRate < 8000 || format.sampleRate > 192000) {
    throw new Error(
      `“${file.name}” is sampled at ${format.sampleRate} Hz. Stillroom works from 8 to 192 kHz.`,
    );
  }
  const original = await new OfflineAudioContext(1, 1, format.sampleRate)
    .decodeAudioData(bytes)
    .catch(() => refuseUnread(file));
  refuseIfLong(file, original.duration, format); // for some streams, the length measured is an estimate
  const caveat = stated ? shortfall(file, original.duration, seconds) : unknownRate(file);
  return { name: file.name, original, deep: format.bits > 16, caveat };
}
