/** @import { Failure, Request } from '../protocol.js' */
import { StillroomError } from '../errors.js';
import { transferables } from '../protocol.js';

/**
 * @param {unknown} error
 * @returns {Failure}
 */
export function describe(error) {
  return error instanceof StillroomError
    ? { code: error.code, message: error.message }
    : { code: 'engine-failed', message: `The engine failed: ${error}` };
}

/**
 * Answers the page's calls of an object's methods.
 * @param {MessagePort} port
 * @param {any} target
 */
export function serve(port, target) {
  port.onmessage = async (/** @type {MessageEvent<Request>} */ { data: { id, method, args } }) => {
    try {
      const result = await target[method](...args);
      port.postMessage({ id, result }, transferables(result));
    } catch (error) {
      port.postMessage({ id, failure: describe(error) });
    }
  };
}
