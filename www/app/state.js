// What the page's parts share, and how they hear of a change.

import { attempt } from './notice.js';

/**
 * @typedef {object} Room A noise profile, with a name.
 * @property {string} name
 * @property {Uint8Array<ArrayBuffer>} profile
 * @property {[from: number, to: number]} [stretch] The seconds of a recording that it was learned from.
 *
 * @typedef {object} Recording An example, a file, or a take from the microphone.
 * @property {string} name
 * @property {AudioBuffer} original
 * @property {boolean} [loop]
 * @property {boolean} [deep] Whether its samples have more than 16 bits.
 * @property {string} [caveat] What was amiss in reading it.
 * @property {Room} [room] The room learned from a stretch of it.
 * @property {{ settings: unknown[], cleaned: AudioBuffer }} [result] The last cleaning.
 */

export const state = {
  source: /** @type {'examples' | 'microphone' | 'file'} */ ('examples'),
  microphone: /** @type {MediaStream | null} */ (null),
  recording: /** @type {Recording | null} */ (null),
  /** The recording as cleaned with the present settings. */
  cleaned: /** @type {AudioBuffer | null} */ (null),
  /** What the progress bar stands for. */
  job: /** @type {string | null} */ (null),

  playing: false,
  position: 0,
  /** The second at which the zoomed pictures start. */
  zoomedAt: /** @type {number | null} */ (null),
  heard: /** @type {'original' | 'cleaned' | 'removed'} */ ('cleaned'),
  /** Whether the button for the original is down. */
  holding: false,
  monitoring: false,
  /** What the microphone is taken up with. */
  busy: /** @type {'capture' | 'take' | null} */ (null),

  engine: /** @type {'live' | 'plca' | 'rnr'} */ ('live'),
  tau: 5,
  limit: 100,
  room: /** @type {Room | null} */ (null),
  /** The room last learned from the microphone, until it is saved. */
  captured: /** @type {Room | null} */ (null),
  node: /** @type {import('stillroom').DenoiserNode | null} */ (null),
  /** Counts the profiles that the node has taken up. */
  lessons: 0,
};

/** @typedef {keyof typeof state} Key */

/** @type {{ keys: Key[], run: () => unknown }[]} */
const watchers = [];

/**
 * Calls a listener now, and whenever one of the keys changes.
 * @param {Key[]} keys
 * @param {(now: typeof state) => unknown} listener
 */
export function watch(keys, listener) {
  const run = () => attempt(() => listener(state));
  watchers.push({ keys, run });
  run();
}

/** @param {Partial<typeof state>} changes */
export function update(changes) {
  const changed = /** @type {Key[]} */ (Object.keys(changes)).filter((key) => changes[key] !== state[key]);
  Object.assign(state, changes);
  for (const { keys, run } of watchers) if (keys.some((key) => changed.includes(key))) run();
}
