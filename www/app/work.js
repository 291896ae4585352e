// Work in flight. A job belongs to one sheet, and goes on while the visitor looks at another.

import { state, update } from './state.js';

/** @typedef {{ signal: AbortSignal, onProgress: (fraction: number) => void }} Control */

/**
 * Runs a task in place of any of the same kind and place. The state changes as `finish` says, in the same
 * step as the job ends. A job that is stopped changes nothing, and rejects at once even if its task goes on.
 * @template T
 * @param {import('./state.js').Job} what
 * @param {(control: Control) => Promise<T>} task
 * @param {(outcome: T) => Partial<typeof state>} finish
 * @returns {Promise<T>}
 */
export function work(what, task, finish) {
  return new Promise((resolve, reject) => {
    const life = new AbortController();
    const { signal } = life;
    const end = (changes = {}) => update({ ...changes, jobs: state.jobs.filter((each) => each !== job) });
    const stop = (/** @type {unknown} */ reason = undefined) => {
      life.abort(reason);
      end();
      reject(signal.reason);
    };
    const job = { ...what, stop };
    const earlier = state.jobAt(job.kind, job.place);
    update({ jobs: [job, ...state.jobs] });
    earlier?.stop();
    const onProgress = (/** @type {number} */ done) => {
      job.done = done;
      update({});
    };
    task({ signal, onProgress })
      .then((outcome) => {
        signal.throwIfAborted();
        end(finish(outcome));
        resolve(outcome);
      })
      .catch(stop);
  });
}

/**
 * Goes through a buffer in pieces, and lets the page answer its visitor between them. It waits for a
 * message, since a hidden tab's timers crawl.
 * @param {AudioBuffer} buffer
 * @param {Control} control
 * @param {(firstFrame: number, frames: number) => void} step
 */
export async function inPieces({ length, numberOfChannels }, { signal, onProgress }, step) {
  const frames = Math.floor(2 ** 19 / numberOfChannels);
  for (let at = 0; at < length; at += frames) {
    step(at, Math.min(frames, length - at));
    onProgress(at / length);
    const { port1, port2 } = new MessageChannel();
    await new Promise((resolve) => {
      port1.onmessage = resolve;
      port2.postMessage(null);
    });
    port1.close();
    signal.throwIfAborted();
  }
}
