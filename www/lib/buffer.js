/** @import { Job } from './background.js' */
/** @import { Kind } from './protocol.js' */
/** @import { RangeOptions } from './types/index.js' */
import { locate, withDictionary } from './assets.js';
import { inBackground } from './background.js';
import { demand, readLearned, readSettings } from './options.js';
import { guarded } from './waiting.js';

/** The samples in one message: few enough that copying them never holds up the page. */
const CHUNK_SAMPLES = 1 << 17;

/**
 * Copies frames out, one channel after another. Past the buffer's end they are silent.
 * @param {AudioBuffer} buffer
 * @param {number} start
 * @param {number} frames
 */
function readPlanes(buffer, start, frames) {
  const planes = new Float32Array(frames * buffer.numberOfChannels);
  for (let channel = 0; channel < buffer.numberOfChannels && start < buffer.length; channel++) {
    buffer.copyFromChannel(planes.subarray(channel * frames, (channel + 1) * frames), channel, start);
  }
  return planes;
}

/**
 * The reverse of `readPlanes`. Frames before the buffer's start are dropped.
 * @param {AudioBuffer} buffer
 * @param {number} start
 * @param {Float32Array<ArrayBuffer>} planes
 */
function writePlanes(buffer, start, planes) {
  const frames = planes.length / buffer.numberOfChannels;
  const skip = Math.max(0, -start);
  for (let channel = 0; channel < buffer.numberOfChannels; channel++) {
    buffer.copyToChannel(
      planes.subarray(channel * frames + skip, (channel + 1) * frames),
      channel,
      start + skip,
    );
  }
}

/**
 * @param {Job} job
 * @param {Kind} kind
 * @param {AudioBuffer} buffer
 * @param {RangeOptions['learn']} range
 */
async function learn(job, kind, buffer, range = [0, buffer.duration]) {
  const [from, to] = Array.isArray(range) ? range : [];
  demand(
    typeof from === 'number' && typeof to === 'number' && from >= 0 && to > from,
    `learn must be [from, to] in seconds, with from before to, not ${JSON.stringify(range)}.`,
  );
  demand(from < buffer.duration, `learn starts at ${from} s, but the audio ends at ${buffer.duration} s.`);
  const start = Math.round(from * buffer.sampleRate);
  const frames = Math.min(Math.round(to * buffer.sampleRate), buffer.length) - start;
  await job('checkCapture', kind, frames / buffer.sampleRate);
  return job('learn', kind, readPlanes(buffer, start, frames), buffer.sampleRate, buffer.numberOfChannels);
}

/** @param {AudioBuffer} buffer */
function demandBuffer(buffer) {
  demand(buffer instanceof AudioBuffer, 'The audio must be an AudioBuffer, as decodeAudioData returns.');
}

/**
 * @param {Kind} kind
 * @param {AudioBuffer} buffer
 * @param {RangeOptions} options
 */
async function learnFrom(kind, buffer, options = {}) {
  const assets = locate(options.assets);
  demandBuffer(buffer);
  return inBackground(assets, { signal: options.signal }, (job) => learn(job, kind, buffer, options.learn));
}

/** @type {typeof import('./types/index.js').learnProfile} */
export const learnProfile = (buffer, options) => learnFrom('profile', buffer, options);

/** @type {typeof import('./types/index.js').learnVoice} */
export const learnVoice = (buffer, options) => learnFrom('voice', buffer, options);

/** @type {typeof import('./types/index.js').denoiseBuffer} */
export async function denoiseBuffer(buffer, options = {}) {
  const assets = locate(options.assets);
  const settings = readSettings(options);
  const given = readLearned(options);
  demandBuffer(buffer);
  demand(!(given.profile && options.learn), 'Give either learn or profile, not both.');
  const { length, numberOfChannels, sampleRate } = buffer;

  const guards = { signal: options.signal };
  return inBackground(assets, guards, async (job) => {
    const latency = await job(
      'open',
      await guarded(guards, () => withDictionary(settings)),
      sampleRate,
      numberOfChannels,
    );
    const profile = options.learn ? await learn(job, 'profile', buffer, options.learn) : given.profile;
    if (profile) await job('set', 'profile', profile);
    if (given.voice) await job('set', 'voice', given.voice);

    const result = new AudioBuffer({ length, numberOfChannels, sampleRate });
    const total = length + latency;
    const step = Math.ceil(CHUNK_SAMPLES / numberOfChannels);
    const send = (/** @type {number} */ start) => {
      if (start >= total) return null;
      const cleaned = job(
        'clean',
        readPlanes(buffer, start, Math.min(step, total - start)),
        numberOfChannels,
      );
      cleaned.catch(() => {}); // it is never awaited if the chunk before it fails
      return cleaned;
    };
    // The next chunk is always queued, so the thread never waits for the page.
    for (let start = 0, chunk = send(0); chunk; start += step) {
      const next = send(start + step);
      writePlanes(result, start - latency, await chunk);
      options.onProgress?.(Math.min(1, (start + step) / total));
      chunk = next;
    }
    return result;
  });
}
