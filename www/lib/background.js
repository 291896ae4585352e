// Heavy work runs in the worklet of an OfflineAudioContext that never renders. That gives a thread of its
// own where a Worker cannot: from a CDN, under a strict Content-Security-Policy, and from file://.

/** @import { Assets } from './assets.js' */
/** @import { Guards } from './waiting.js' */
import { load, locate, makeNode } from './assets.js';
import { link } from './link.js';
import { demand, readProfile, readSettings } from './options.js';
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
  const settings = readSettings(options);
  // The browser compiles a function when it first runs, and shares the result between threads.
  await inBackground(locate(options.assets), { signal: options.signal }, async (job) => {
    await job('open', settings, 48000, 1);
    await job('warmUp');
  });
}

/** @type {typeof import('./types/index.js').checkProfile} */
export async function checkProfile(profile, { assets, signal } = {}) {
  const bytes = readProfile(profile);
  demand(bytes, 'There is no profile to check.');
  await inBackground(locate(assets), { signal }, (job) => job('check', bytes));
}
