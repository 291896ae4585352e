/** @import * as Api from '../types/index.js' */
import { checkProfile } from '../background.js';
import { errorEvent, StillroomError } from '../errors.js';
import { readProfile, readSettings } from '../options.js';
import { LIMIT, TAU } from '../protocol.js';
import { guarded, queue } from '../waiting.js';

/** Stands in for an AudioParam, and keeps its value while nodes come and go. */
class Setting {
  #value;
  #range;
  #changed;

  /**
   * @param {number} value
   * @param {typeof TAU} range
   * @param {() => void} changed
   */
  constructor(value, range, changed) {
    this.#value = value;
    this.#range = range;
    this.#changed = changed;
  }

  get value() {
    return this.#value;
  }

  // As an AudioParam does, it takes a slider's text, clamps, and refuses what is not finite.
  set value(value) {
    if (!Number.isFinite(Number(value)))
      throw new StillroomError('invalid-option', `${value} is not a number.`);
    this.#value = Math.min(Math.max(Number(value), this.#range.minValue), this.#range.maxValue);
    this.#changed();
  }
}

/** A node's controls and events, for a framework that starts and stops the audio when it likes. */
export class Adapter extends EventTarget {
  #options;
  #profile;
  #bypass = false;
  #wantsStats = false;
  /** @param {CustomEvent<Api.Stats>} event */
  #passStats = ({ detail }) => this.dispatchEvent(new CustomEvent('stats', { detail }));
  #inTurn = queue();
  /** @type {import('../route.js').Route | undefined} */
  #route;
  /** @type {Promise<Api.DenoiserNode> | undefined} */
  #loading;
  /** @type {Api.DenoiserNode | undefined} */
  #node;

  /** @param {Api.Options} options */
  constructor(options) {
    super();
    const { tau, limit } = readSettings(options);
    this.#options = { ...options };
    this.#profile = readProfile(options.profile);
    /** @readonly */
    this.tau = new Setting(tau, TAU, () => this.#apply());
    /** @readonly */
    this.limit = new Setting(limit, LIMIT, () => this.#apply());
  }

  get bypass() {
    return this.#bypass;
  }

  set bypass(on) {
    this.#bypass = Boolean(on);
    this.#apply();
  }

  get latency() {
    return this.#node?.latency ?? 0;
  }

  /** @param {Parameters<EventTarget['addEventListener']>} args */
  addEventListener(...args) {
    super.addEventListener(...args);
    this.#wantsStats ||= args[0] === 'stats';
    this.#apply();
  }

  /** @type {Api.Controls['learnNoise']} */
  async learnNoise(options = {}) {
    const node = await guarded({ signal: options.signal }, () => this.#started());
    const profile = await node.learnNoise(options);
    this.#profile = profile.slice();
    return profile;
  }

  /** @type {Api.Controls['setProfile']} */
  async setProfile(profile) {
    const bytes = readProfile(profile);
    await this.#inTurn(async () => {
      if (bytes) await checkProfile(bytes, { assets: this.#options.assets });
      this.#profile = bytes;
      const node = await this.#loading?.catch(() => undefined);
      await node?.setProfile(bytes).catch((error) => {
        if (node === this.#node) throw error; // otherwise it was stopped, and the next starts with the profile
      });
    });
  }

  /** @type {Api.Controls['bases']} */
  async bases() {
    return (await this.#started()).bases();
  }

  /** @protected */
  get route() {
    return this.#route;
  }

  /**
   * Takes over a route, in place of the last one, and puts a denoiser into it.
   * @protected
   * @param {import('../route.js').Route} route
   */
  async start(route) {
    this.stop();
    this.#route = route;
    const settings = { tau: this.tau.value, limit: this.limit.value, profile: this.#profile };
    this.#loading = route.denoise({ ...this.#options, ...settings });
    const node = await this.#loading;
    if (route !== this.#route) return;
    this.#options.signal = undefined; // a time limit on the first start must not cancel a restart
    node.addEventListener('error', ({ detail }) => this.dispatchEvent(errorEvent(detail)));
    this.#node = node;
    this.#apply();
  }

  /**
   * As `start`, for when nobody can take a rejection: the voice passes unchanged, and `error` fires.
   * @protected
   * @param {import('../route.js').Route} route
   */
  startOrPass(route) {
    return this.start(route).catch((error) => {
      if (error.code === 'aborted') return;
      console.error(error);
      this.dispatchEvent(errorEvent(error));
    });
  }

  /** @protected */
  stop() {
    this.#route?.stop();
    this.#route = this.#loading = this.#node = undefined;
  }

  async #started() {
    if (!this.#loading) throw new StillroomError('not-started', 'The denoiser is not on a track yet.');
    return this.#loading;
  }

  #apply() {
    if (!this.#node) return;
    this.#node.tau.value = this.tau.value;
    this.#node.limit.value = this.limit.value;
    this.#node.bypass = this.#bypass;
    if (this.#wantsStats) this.#node.addEventListener('stats', this.#passStats);
  }
}
