// What the page's side and the worklet's side agree on.

export const LIVE_PROCESSOR = 'stillroom';
export const BACKGROUND_PROCESSOR = 'stillroom-background';

/** The most that Web Audio carries on one connection. */
export const MAX_CHANNELS = 32;

export const TAU = { defaultValue: 5, minValue: 0, maxValue: 20 };
export const LIMIT = { defaultValue: 100, minValue: 0, maxValue: 100 };

// Bits of the `switches` parameter. Unlike a message, a parameter is sure to reach the next quantum,
// even when an OfflineAudioContext starts to render at once.
export const BYPASS = 1;
export const FOCUS = 2;
export const REPORT_STATS = 4;

export const REPORTS_A_SECOND = 10;

/** What can be learned: a room's noise, and the user's voice. */
export const KINDS = /** @type {const} */ (['profile', 'voice']);
/** @typedef {(typeof KINDS)[number]} Kind */

/** @typedef {{ code: import('./types/index.js').ErrorCode, message: string }} Failure */
/** @typedef {{ id: number, method: string, args: unknown[] }} Request */
/** @typedef {{ id: number, result?: unknown, failure?: Failure } | { event: string, detail: unknown }} Reply */
/** @typedef {{ engine: string, tau: number, limit: number, focus: boolean, dictionary?: Uint8Array }} Settings */

/**
 * What the page may ask of a live processor.
 * @typedef {object} LiveMethods
 * @property {(settings: Settings, frames: number) => number} start returns the latency
 * @property {(kind: Kind, prepared: Float32Array | null) => void} setPrepared
 * @property {() => import('./types/index.js').Bases} bases
 * @property {(samples: Float32Array) => Promise<Float32Array>} record resolves once it has filled the samples
 * @property {() => void} stopRecording
 * @property {() => void} excuseGap the context was suspended, so the time that has passed was no overload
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
