/** @import { Reply } from './protocol.js' */
import { StillroomError } from './errors.js';
import { transferables } from './protocol.js';

/**
 * Calls a method of a `T` that lives in the worklet.
 * @template {Record<keyof T, (...args: any[]) => unknown>} T
 * @typedef {<M extends keyof T & string>(method: M, ...args: Parameters<T[M]>) => Promise<Awaited<ReturnType<T[M]>>>} Caller
 */

/**
 * The page's end of a processor's port.
 * @param {AudioWorkletNode} node
 * @param {Record<string, (detail: any) => void>} [events] listeners for what the processor sends unasked
 * @returns {(method: string, ...args: unknown[]) => Promise<any>}
 */
export function link(node, events = {}) {
  /** @type {Map<number, { resolve(result: unknown): void, reject(error: Error): void }>} */
  const pending = new Map();
  let lastId = 0;

  node.port.onmessage = (/** @type {MessageEvent<Reply>} */ { data }) => {
    if ('event' in data) return events[data.event]?.(data.detail);
    const request = pending.get(data.id);
    pending.delete(data.id);
    if (data.failure) request?.reject(new StillroomError(data.failure.code, data.failure.message));
    else request?.resolve(data.result);
  };
  node.addEventListener('processorerror', () => {
    const error = new StillroomError('engine-failed', 'The browser stopped the audio worklet.');
    for (const request of pending.values()) request.reject(error);
    events.failure?.(error);
  });

  return (method, ...args) =>
    new Promise((resolve, reject) => {
      pending.set(++lastId, { resolve, reject });
      node.port.postMessage({ id: lastId, method, args }, transferables(args));
    });
}
