/** @import { ErrorCode } from './types/index.js' */

export class StillroomError extends Error {
  name = 'StillroomError';

  /**
   * @param {ErrorCode} code
   * @param {string} message
   * @param {ErrorOptions} [options]
   */
  constructor(code, message, options) {
    super(message, options);
    this.code = code;
  }
}

/**
 * @param {string} message
 * @param {unknown} [cause]
 */
export function abortError(message, cause) {
  return Object.defineProperties(new DOMException(message, 'AbortError'), {
    code: { value: 'aborted' },
    cause: { value: cause },
  });
}

/** @param {import('./types/index.js').StillroomError} error */
export function errorEvent(error) {
  return Object.assign(new CustomEvent('error', { detail: error }), {
    code: error.code,
    message: error.message,
  });
}
