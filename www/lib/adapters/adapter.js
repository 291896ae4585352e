/** @import { Kind } from '../protocol.js' */
/** @import { Route } from '../route.js' */
/** @import * as Api from '../types/index.js' */
import { check } from '../background.js';
import { errorEvent, StillroomError } from '../errors.js';
import { readFocus, readLearned, readSettings, readStored } from '../options.js';
import { LIMIT, TAU } from '../protocol.js';
import { Setting } from '../setting.js';
import { guarded, queue } from '../waiting.js';

/**
 * A node's controls and events, for a framework that starts and stops the audio when it likes. That may
 * start on a new track before it lets go of the old one, so there can be several routes. The newest is
 * the one that is asked and heard from.
 */
export class Adapter extends EventTarget {
  #options;
  #learned;
  #focus;
  #bypass = false;
  #speaking = false;
  #wantsStats = false;
  #inTurn = queue();
  /** @type {Map<Route, Promise<Api.DenoiserNode>>} */
  #routes = new Map();

  /** @param {Api.Options} options */
  constructor(options) {
    super();
    const { tau, limit, focus } = readSettings(options);
    this.#options = { ...options };
    this.#learned = readLearned(options);
    this.#focus = focus;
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

  get focus() {
    return this.#focus;
  }

  set focus(on) {
    this.#focus = readFocus(on, this.#options.engine);
    this.#apply();
  }

  get latency() {
    return this.route?.node?.latency ?? 0;
  }

  get speaking() {
    return this.#speaking;
  }

  /** @param {Parameters<EventTarget['addEventListener']>} args */
  addEventListener(...args) {
    super.addEventListener(...args);
    this.#wantsStats ||= args[0] === 'stats';
    this.#apply();
  }

  /** @type {Api.Controls['learnNoise']} */
  learnNoise(options) {
    return this.#learn('profile', options);
  }

  /** @type {Api.Controls['learnVoice']} */
  learnVoice(options) {
    return this.#learn('voice', options);
  }

  /** @type {Api.Controls['setProfile']} */
  setProfile(profile) {
    return this.#set('profile', profile);
  }

  /** @type {Api.Controls['setVoice']} */
  setVoice(voice) {
    return this.#set('voice', voice);
  }

  /** @type {Api.Controls['bases']} */
  async bases() {
    return (await this.#started()).bases();
  }

  /** @protected the oldest first */
  get routes() {
    return [...this.#routes.keys()];
  }

  /** @protected */
  get route() {
    return this.routes.at(-1);
  }

  /**
   * Takes over a route, and puts a denoiser into it.
   * @protected
   * @param {Route} route
   */
  async start(route) {
    const settings = { tau: this.tau.value, limit: this.limit.value, focus: this.#focus, ...this.#learned };
    const loading = route.denoise({ ...this.#options, ...settings });
    this.#options.signal = undefined; // it is for the first start, and must not cancel a later one
    this.#routes.set(route, loading);
    this.#followSpeaking();
    const node = await loading;
    node.addEventListener('error', this.#pass);
    node.addEventListener('overload', this.#pass);
    node.addEventListener('speaking', () => this.#followSpeaking());
    this.#apply();
  }

  /**
   * As `start`, for when nobody can take a rejection: the voice passes unchanged, and `error` fires.
   * @protected
   * @param {Route} route
   */
  startOrPass(route) {
    return this.start(route).catch((error) => {
      if (!this.#routes.has(route)) return;
      console.error(error);
      this.dispatchEvent(errorEvent(error));
    });
  }

  /**
   * @protected
   * @param {Route[]} routes
   */
  stop(...routes) {
    for (const route of routes) {
      this.#routes.delete(route);
      route.stop();
    }
    this.#followSpeaking();
  }

  /** @param {CustomEvent} event */
  #pass = ({ type, detail, target }) => {
    if (target !== this.route?.node) return;
    this.dispatchEvent(type === 'error' ? errorEvent(detail) : new CustomEvent(type, { detail }));
  };

  /**
   * @param {Kind} kind
   * @param {Api.LearnOptions} options
   */
  async #learn(kind, options = {}) {
    const node = await guarded({ signal: options.signal }, () => this.#started());
    const stored = await (kind === 'voice' ? node.learnVoice(options) : node.learnNoise(options));
    this.#learned[kind] = stored.slice();
    return stored;
  }

  /**
   * @param {Kind} kind
   * @param {Api.Profile | null} stored
   */
  async #set(kind, stored) {
    const bytes = readStored(kind, stored, this.#options.engine);
    await this.#inTurn(async () => {
      if (bytes) await check(kind, bytes, { assets: this.#options.assets });
      this.#learned[kind] = bytes;
      const node = await this.#started().catch(() => undefined);
      await (kind === 'voice' ? node?.setVoice(bytes) : node?.setProfile(bytes))?.catch((error) => {
        if (node === this.route?.node) throw error; // otherwise it was stopped, and the next starts with it
      });
    });
  }

  #followSpeaking() {
    const detail = this.route?.node?.speaking ?? false;
    if (detail === this.#speaking) return;
    this.#speaking = detail;
    this.dispatchEvent(new CustomEvent('speaking', { detail }));
  }

  async #started() {
    const loading = [...this.#routes.values()].at(-1);
    if (!loading) throw new StillroomError('not-started', 'The denoiser is not on a track yet.');
    return loading;
  }

  #apply() {
    for (const { node } of this.routes) {
      if (!node) continue;
      node.tau.value = this.tau.value;
      node.limit.value = this.limit.value;
      node.bypass = this.#bypass;
      node.focus = this.#focus;
      if (this.#wantsStats) node.addEventListener('stats', this.#pass);
    }
  }
}
