// What the page's side and the worklet's side agree on.

export const LIVE_PROCESSOR = 'stillroom';
export const BACKGROUND_PROCESSOR = 'stillroom-background';

export const TAU = { defaultValue: 5, minValue: 0, maxValue: 20 };
export const LIMIT = { defaultValue: 100, minValue: 0, maxValue: 100 };

// Bits of the `switches` parameter. Unlike a message, a parameter is sure to reach the next quantum,
// even when an OfflineAudioContext starts to render at once.
export const BYPASS = 1;
export const REPORT_STATS = 2;

/** @typedef {{ code: import('./types/index.js').ErrorCode, message: string }} Failure */
/** @typedef {{ id: number, method: string, args: unknown[] }} Request */
/** @typedef {{ id: number, result?: unknown, failure?: Failure } | { event: string, detail: unknown }} Reply */
/** @typedef {{ engine: string, tau: number, limit: number }} Settings */

/**
 * What the page may ask of a live processor.
 * @typedef {object} LiveMethods
 * @property {(settings: Settings, frames: number, room: Float32Array | null) => number} start returns the latency
 * @property {(room: Float32Array | null) => void} setRoom
 * @property {() => import('./types/index.js').Bases} bases
 * @property {(samples: Float32Array) => Promise<Float32Array>} record resolves once it has filled the samples
 * @property {() => void} stopRecording
 * @property {() => void} close
 */

/**
 * The memory under a message's samples, so that it is moved and not copied.
 * @param {unknown} value
 * @returns {ArrayBuffer[]}
 */
export function transferables(value) {
  return [value]
    .flat()
    .flatMap((item) => (item instanceof Float32Array ? [/** @type {ArrayBuffer} */ (item.buffer)] : []));
}
