// Heavy work runs in the worklet of an OfflineAudioContext that never renders. That gives a thread of its
// own where a Worker cannot: from a CDN, under a strict Content-Security-Policy, and from file://.

/** @import { Assets } from './assets.js' */
/** @import { Guards } from './waiting.js' */
import { load, locate, makeNode, withDictionary } from './assets.js';
import { link } from './link.js';
import { demand, readSettings, readStored } from './options.js';
import { BACKGROUND_PROCESSOR } from './protocol.js';
import { guarded, once } from './waiting.js';

/** @typedef {import('./link.js').Caller<import('./worklet/job.js').Job>} Job */

/** @type {Map<string, Promise<ReturnType<typeof link>>>} */
const threads = new Map();
let lastJob = 0;

/**
 * Runs `work` with an instance of the module, whose memory is freed afterwards.
 * @template T
 * @param {Assets} assets
 * @param {Guards} guards
 * @param {(job: Job) => Promise<T>} work
 */
export async function inBackground(assets, guards, work) {
  const call = await guarded(guards, () =>
    once(threads, `${assets.wasm} ${assets.worklet}`, async () => {
      const context = new OfflineAudioContext(1, 1, 48000);
      const module = await load(context, assets);
      const options = { processorOptions: { module } };
      return link(makeNode(assets, () => new AudioWorkletNode(context, BACKGROUND_PROCESSOR, options)));
    }),
  );
  const id = ++lastJob;
  try {
    return await work((method, ...args) => guarded(guards, () => call('run', id, method, ...args)));
  } finally {
    call('end', id);
  }
}

/** @type {typeof import('./types/index.js').preload} */
export async function preload(options = {}) {
  const assets = locate(options.assets);
  const settings = await guarded({ signal: options.signal }, () => withDictionary(readSettings(options)));
  // The browser compiles a function when it first runs, and shares the result between threads.
  await inBackground(assets, { signal: options.signal }, async (job) => {
    await job('open', settings, 48000, 1);
    await job('warmUp');
  });
}

/**
 * @param {import('./protocol.js').Kind} kind
 * @param {import('./types/index.js').Profile} stored
 * @param {import('./types/index.js').LoadOptions} options
 */
export async function check(kind, stored, { assets, signal } = {}) {
  const bytes = readStored(kind, stored);
  demand(bytes, `There is no ${kind} to check.`);
  await inBackground(locate(assets), { signal }, (job) => job('check', kind, bytes));
}

/** @type {typeof import('./types/index.js').checkProfile} */
export const checkProfile = (profile, options) => check('profile', profile, options);

/** @type {typeof import('./types/index.js').checkVoice} */
export const checkVoice = (voice, options) => check('voice', voice, options);
