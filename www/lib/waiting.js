import { abortError, StillroomError } from './errors.js';

/**
 * What may end a wait: the caller's signal, the signal of the object that waits (whose reason is
 * the error), and a context that closes, since its worklet will never answer.
 * @typedef {{ signal?: AbortSignal, life?: AbortSignal, context?: BaseAudioContext }} Guards
 */

/** @param {Guards} guards */
export function throwIfEnded({ signal, life, context }) {
  if (signal?.aborted) throw abortError('The call was aborted.', signal.reason);
  life?.throwIfAborted();
  if (context?.state === 'closed') throw new StillroomError('context-closed', 'The audio context is closed.');
}

/**
 * Starts `work` and waits for it, unless a guard ends the wait first.
 * @template T
 * @param {Guards} guards
 * @param {() => Promise<T>} work
 * @returns {Promise<T>}
 */
export async function guarded(guards, work) {
  throwIfEnded(guards);
  const listening = new AbortController();
  try {
    return await new Promise((resolve, reject) => {
      const check = () => {
        try {
          throwIfEnded(guards);
        } catch (error) {
          reject(error);
        }
      };
      const options = { signal: listening.signal };
      guards.signal?.addEventListener('abort', check, options);
      guards.life?.addEventListener('abort', check, options);
      guards.context?.addEventListener('statechange', check, options);
      work().then(resolve, reject);
    });
  } finally {
    listening.abort();
    throwIfEnded(guards); // the truer cause of a failure, and never a success after an abort
  }
}

/** Returns a function that runs tasks one after another, in the order of the calls. */
export function queue() {
  let last = Promise.resolve();
  return (/** @type {() => Promise<void>} */ task) => {
    last = last.then(task, task);
    return last;
  };
}

/**
 * Shares one attempt among all who ask for a key, and forgets it if it fails.
 * @template K, V
 * @param {{ get(key: K): Promise<V> | undefined, set(key: K, value: Promise<V>): void, delete(key: K): void }} cache
 * @param {K} key
 * @param {() => Promise<V>} attempt
 */
export function once(cache, key, attempt) {
  let result = cache.get(key);
  if (!result) {
    result = attempt();
    cache.set(key, result);
    result.catch(() => cache.delete(key));
  }
  return result;
}
