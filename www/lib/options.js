/** @import { Options, Profile } from './types/index.js' */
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
 * The engine's name is checked by the module, which holds the table of engines.
 * @param {Options} options
 * @returns {import('./protocol.js').Settings}
 */
export function readSettings({ engine, tau, limit }) {
  return {
    engine: String(engine ?? 'live'),
    tau: readNumber('tau', tau, TAU),
    limit: readNumber('limit', limit, LIMIT),
  };
}

/** Far above any profile; it keeps a wrongly chosen file out of the module's memory. */
const MAX_PROFILE_BYTES = 1 << 20;

/**
 * Returns a copy, which the caller's later writes cannot change.
 * @param {Profile | null | undefined} profile
 */
export function readProfile(profile) {
  if (profile == null) return null;
  demand(
    profile instanceof ArrayBuffer || ArrayBuffer.isView(profile),
    'A profile must be a Uint8Array or an ArrayBuffer. JSON and localStorage keep neither: store it as base64.',
  );
  if (profile.byteLength > MAX_PROFILE_BYTES) {
    throw new StillroomError('profile-damaged', `This is not a profile: it has ${profile.byteLength} bytes.`);
  }
  const bytes = ArrayBuffer.isView(profile)
    ? new Uint8Array(profile.buffer, profile.byteOffset, profile.byteLength)
    : new Uint8Array(profile);
  return bytes.slice();
}
