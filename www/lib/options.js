/** @import { Options, Profile } from './types/index.js' */
/** @import { Kind } from './protocol.js' */
import { StillroomError } from './errors.js';
import { LIMIT, TAU } from './protocol.js';

/**
 * @param {unknown} condition
 * @param {string} message
 * @returns {asserts condition}
 */
export function demand(condition, message) {
  if (!condition) throw new StillroomError('invalid-option', message);
}

/**
 * @param {string} name
 * @param {number | undefined} value
 * @param {typeof TAU} range
 */
function readNumber(name, value, { defaultValue, minValue, maxValue }) {
  const number = value ?? defaultValue;
  demand(
    typeof number === 'number' && number >= minValue && number <= maxValue,
    `${name} must be a number from ${minValue} to ${maxValue}, not the ${typeof value} ${value}.`,
  );
  return number;
}

/**
 * @param {unknown} on whether other talkers are to be removed, by focus or by a voice
 * @param {string | undefined} engine
 */
export function readFocus(on, engine) {
  demand(
    !on || (engine ?? 'live') === 'live',
    `The ${engine} engine cannot tell one talker from another: use the live engine for focus or a voice.`,
  );
  return Boolean(on);
}

/**
 * The engine's name is checked by the module, which holds the table of engines.
 * @param {Options} options
 * @returns {import('./protocol.js').Settings}
 */
export function readSettings({ engine, tau, limit, focus }) {
  return {
    engine: String(engine ?? 'live'),
    tau: readNumber('tau', tau, TAU),
    limit: readNumber('limit', limit, LIMIT),
    focus: readFocus(focus, engine),
  };
}

/** Far above any profile or voice; it keeps a wrongly chosen file out of the module's memory. */
const MAX_STORED_BYTES = 1 << 20;

/**
 * Returns a copy, which the caller's later writes cannot change.
 * @param {Kind} kind
 * @param {Profile | null | undefined} stored
 * @param {string} [engine]
 */
export function readStored(kind, stored, engine) {
  if (stored == null) return null;
  readFocus(kind === 'voice', engine);
  demand(
    ArrayBuffer.isView(stored) || stored[Symbol.toStringTag] === 'ArrayBuffer',
    `A ${kind} must be a Uint8Array or an ArrayBuffer. JSON and localStorage keep neither: store it as base64.`,
  );
  if (stored.byteLength > MAX_STORED_BYTES) {
    throw new StillroomError(`${kind}-damaged`, `This is not a ${kind}: it has ${stored.byteLength} bytes.`);
  }
  const bytes = ArrayBuffer.isView(stored)
    ? new Uint8Array(stored.buffer, stored.byteOffset, stored.byteLength)
    : new Uint8Array(stored);
  return bytes.slice();
}

/** @param {Options} options */
export function readLearned({ profile, voice, engine }) {
  return { profile: readStored('profile', profile), voice: readStored('voice', voice, engine) };
}
