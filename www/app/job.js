// The one slow job at a time, with its progress bar and its cancel button.

import { byId } from './dom.js';
import { on } from './notice.js';
import { state, update, watch } from './state.js';

const progress = byId('job-progress', HTMLProgressElement);
let current = new AbortController();

/**
 * Runs a task in place of the one before. It rejects as soon as it is cancelled, even if the task cannot stop.
 * @template T
 * @param {string} job
 * @param {(control: { signal: AbortSignal, onProgress: (fraction: number) => void }) => Promise<T>} task
 * @returns {Promise<T>}
 */
export async function runJob(job, task) {
  current.abort();
  current = new AbortController();
  const { signal } = current;
  progress.removeAttribute('value');
  update({ job });
  try {
    return await new Promise((resolve, reject) => {
      signal.onabort = () => reject(signal.reason);
      task({ signal, onProgress: (fraction) => progress.setAttribute('value', `${fraction}`) }).then(
        resolve,
        reject,
      );
    });
  } finally {
    if (current.signal === signal) update({ job: null });
  }
}

/**
 * Lets the page answer its visitor, and ends a job that has been cancelled. It waits for a message,
 * since a hidden tab's timers crawl.
 * @param {AbortSignal} signal
 */
export async function breathe(signal) {
  const { port1, port2 } = new MessageChannel();
  await new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
  port1.close();
  signal.throwIfAborted();
}

on(byId('cancel', HTMLElement), 'click', () => {
  byId(state.recording ? 'play' : 'file', HTMLElement).focus(); // the button is about to go
  current.abort();
});
watch(['source', 'recording'], () => current.abort());
watch(['job'], ({ job }) => {
  byId('job', HTMLElement).hidden = !job;
  byId('job-name', HTMLElement).textContent = job;
});
