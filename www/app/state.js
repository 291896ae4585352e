// The page's one state. The visitor's choices and the outcomes of jobs are stored; all that follows from
// them is a getter. So no part copies a value for another, and the order of the parts does not matter.

import { attempt } from './notice.js';

/** @typedef {[from: number, to: number]} Stretch In seconds. */

/**
 * @typedef {object} Learned A room or a voice, with a name.
 * @property {string} name
 * @property {Uint8Array<ArrayBuffer>} profile
 * @property {string} [stored] Its text in the browser's storage, if it is saved there.
 * @property {Stretch} [stretch] The part of a recording that it was learned from.
 *
 * @typedef {object} Recording An example, a file, or a take from the microphone.
 * @property {string} name
 * @property {AudioBuffer} original
 * @property {boolean} [deep] Whether its samples have more than 16 bits.
 * @property {string} [caveat] What was amiss in reading it.
 *
 * @typedef {object} Choices
 * @property {Learned | null} room
 * @property {Learned | null} voice
 * @property {boolean} focus
 *
 * @typedef {object} Contents
 * @property {Recording} recording
 * @property {Learned} learned The room learned from a stretch of it.
 * @property {Stretch[]} kept The stretches that are left untouched.
 * @property {{ settings?: object, cleaned?: AudioBuffer, failure?: string }} result The last cleaning.
 * @property {boolean} downloaded
 *
 * @typedef {Partial<Contents & Choices>} Sheet A recording, with the choices that stand in for the visitor's.
 *
 * @typedef {object} Job Work in flight, for the sheet at `place`.
 * @property {'Reading' | 'Learning' | 'Cleaning' | 'Saving' | 'room' | 'voice'} kind The last two are captures.
 * @property {string} place
 * @property {string} [title] The name of what is being read.
 * @property {Stretch} [stretch] What is being learned.
 * @property {number} [done] From 0 to 1, once that is known.
 */

export const ZOOM_SECONDS = 30;

const NONE = /** @type {never[]} */ ([]);

export const state = {
  source: /** @type {'examples' | 'microphone' | 'file'} */ ('examples'),
  example: 'fan',
  /** The take that is shown while the microphone is off. */
  take: '',
  /** By place: an example's name, a take's, or 'file'. */
  sheets: /** @type {Record<string, Sheet | undefined>} */ ({}),
  jobs: /** @type {(Job & { stop(): void })[]} */ ([]),

  engine: /** @type {import('stillroom').Engine} */ ('live'),
  tau: 5,
  limit: 100,
  chosen: /** @type {Choices} */ ({ room: null, voice: null, focus: false }),
  rooms: /** @type {Learned[]} */ ([]),
  voices: /** @type {Learned[]} */ ([]),

  /** Whether the visitor wants the microphone. It is open once `microphone` is set. */
  listening: false,
  device: '',
  microphone: /** @type {MediaStream | null} */ (null),
  monitoring: false,
  taking: false,

  /** Whether the visitor wants the recording played. It is heard once `playing` is true. */
  started: false,
  position: 0,
  /** Counts the jumps of the position. */
  cue: 0,
  zoomed: false,
  /** What a drag over the pictures does. */
  tool: /** @type {'learn' | 'keep'} */ ('learn'),
  /** The stretch under a drag that is not over yet. */
  dragged: /** @type {Stretch | null} */ (null),
  mix: /** @type {'original' | 'cleaned' | 'removed'} */ ('cleaned'),
  /** Whether the button for the original is down. */
  holding: false,
  /** Whether the first button's tour is still playing the original. */
  touring: false,

  /** The denoiser in the sound's path, and what it was made for. */
  path: /** @type {{ node: import('stillroom').DenoiserNode, engine: string, recording: Recording | null } | null} */ (
    null
  ),
  /** Counts the profiles that the node has taken up. */
  lessons: 0,

  get place() {
    if (this.source === 'microphone') return this.listening ? '' : this.take;
    return this.source === 'file' ? 'file' : this.example;
  },
  /** @returns {Sheet} The last file's is out of sight while the next file is read. */
  get sheet() {
    const sheet = this.sheets[this.place];
    return sheet && !(sheet.recording && this.reading) ? sheet : NO_SHEET;
  },
  get recording() {
    return this.sheet.recording ?? null;
  },
  get kept() {
    return this.sheet.kept ?? NONE;
  },
  get room() {
    return this.inUse('room', this.rooms);
  },
  get voice() {
    return this.engine === 'live' ? this.inUse('voice', this.voices) : null;
  },
  get focus() {
    return this.engine === 'live' && (this.sheet.focus ?? this.chosen.focus);
  },
  /** The library's options. Each call makes a new object, so watch `SETTINGS` instead. */
  get settings() {
    const { engine, tau, limit, room, voice, focus } = this;
    return { engine, tau, limit, focus, profile: room?.profile, voice: voice?.profile };
  },
  /** The cleaning that belongs to the present settings, if there has been one. */
  get result() {
    const { result } = this.sheet;
    const [then, now] = [result?.settings ?? {}, this.settings].map(Object.values);
    return !this.learning && now.every((value, i) => value === then[i]) ? result : undefined;
  },
  get cleaned() {
    return this.result?.cleaned;
  },
  /** Whether the recording is to be cleaned now. A save goes first: an hour is too much to hold three times. */
  get due() {
    return Boolean(this.recording && !this.result && !this.learning && !this.saving);
  },

  get reading() {
    return this.jobAt('Reading', this.place);
  },
  get learning() {
    return this.jobAt('Learning', this.place);
  },
  get saving() {
    return this.jobs.find(({ kind }) => kind === 'Saving');
  },
  get capture() {
    return this.jobAt('room', '') ?? this.jobAt('voice', '');
  },
  /** What the progress bar stands for. */
  get job() {
    return this.saving ?? this.reading ?? this.learning ?? this.jobAt('Cleaning', this.place);
  },
  get jobDone() {
    return (this.capture ?? this.job)?.done;
  },

  /** The denoiser for the present engine and recording, or null while it loads. */
  get node() {
    const { path } = this;
    return path?.engine === this.engine && path.recording === this.recording ? path.node : null;
  },
  get playing() {
    return this.started && this.recording !== null && this.path?.recording === this.recording;
  },
  get duration() {
    return this.recording?.original.duration ?? 1;
  },
  /** The first second that the pictures show. Zoomed, they turn like pages. */
  get from() {
    const { zoomed, position, duration } = this;
    return zoomed ? Math.min(position - (position % ZOOM_SECONDS), duration - ZOOM_SECONDS) : 0;
  },
  get to() {
    return this.zoomed ? this.from + ZOOM_SECONDS : this.duration;
  },
  get heard() {
    return this.holding ? 'original' : this.mix;
  },

  /**
   * @param {Job['kind']} kind
   * @param {string} place
   */
  jobAt(kind, place) {
    return this.jobs.find((job) => job.kind === kind && job.place === place);
  },
  /**
   * @param {'room' | 'voice'} key
   * @param {Learned[]} listed
   */
  inUse(key, listed) {
    const own = this.sheet[key];
    return own === undefined ? (listed.find((each) => each === this.chosen[key]) ?? null) : own;
  },
};

/** @type {Sheet} */
const NO_SHEET = {};

/** @typedef {keyof typeof state} Key */
/** @typedef {(now: typeof state, signal: AbortSignal) => unknown} Effect */

/** @type {Key[]} */
export const SETTINGS = ['engine', 'tau', 'limit', 'room', 'voice', 'focus'];

/** @type {{ keys: Key[], effect: Effect, seen?: unknown[], life?: AbortController }[]} */
const watchers = [];
let settling = false;

/**
 * Runs an effect at the start, and whenever one of the keys changes. Its signal aborts just before it
 * runs again, which ends whatever it began.
 * @param {Key[]} keys
 * @param {Effect} effect
 */
export function watch(keys, effect) {
  watchers.push({ keys, effect });
}

const nextStale = () =>
  watchers.find(({ keys, seen }) => !seen || keys.some((key, i) => state[key] !== seen[i]));

/** Changes the state, and runs effects until none is behind it. @param {Partial<typeof state>} changes */
export function update(changes) {
  Object.assign(state, changes);
  if (settling) return;
  settling = true;
  for (let watcher = nextStale(); watcher; watcher = nextStale()) {
    const { keys, effect, life } = watcher;
    life?.abort();
    watcher.seen = keys.map((key) => state[key]);
    watcher.life = new AbortController();
    const { signal } = watcher.life;
    attempt(() => effect(state, signal));
  }
  settling = false;
}

/**
 * Returns the changes to the state that edit one sheet.
 * @param {string} place
 * @param {Sheet} changes
 */
export const edited = (place, changes) => ({
  sheets: { ...state.sheets, [place]: { ...state.sheets[place], ...changes } },
});

/** Puts something else on the stage, and ends what went on there. @param {Partial<typeof state>} changes */
export function show(changes) {
  const stopped = { listening: false, monitoring: false, taking: false, started: false, zoomed: false };
  update({ ...stopped, touring: false, mix: 'cleaned', position: 0, cue: state.cue + 1, ...changes });
}
