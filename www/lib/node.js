/** @import { Assets } from './assets.js' */
/** @import { Failure, Kind, Settings } from './protocol.js' */
/** @import * as Api from './types/index.js' */
/** @import { Guards } from './waiting.js' */
import { load, locate, makeNode, withDictionary } from './assets.js';
import { inBackground } from './background.js';
import { Recorder } from './capture.js';
import { abortError, errorEvent, StillroomError } from './errors.js';
import { link } from './link.js';
import { demand, readFocus, readLearned, readSettings, readStored } from './options.js';
import { BYPASS, FOCUS, KINDS, LIVE_PROCESSOR, REPORT_STATS } from './protocol.js';
import { guarded, queue } from './waiting.js';

/** @typedef {import('./link.js').Caller<import('./protocol.js').LiveMethods>} Live */

// A server has no AudioWorkletNode, and must still be able to import this module.
const Base = globalThis.AudioWorkletNode ?? Object;

class DenoiserNode extends Base {
  #assets;
  #settings;
  /** @type {Live} */
  #call;
  #recorder;
  #life = new AbortController();
  #inTurn = queue();
  #switches = 0;
  #latency = 0;
  #learning = false;
  #speaking = false;

  /** @type {typeof Api.createDenoiser} */
  static async create(context, options = {}) {
    const assets = locate(options.assets);
    const asked = readSettings(options);
    const learned = readLearned(options);
    demand(context?.audioWorklet, 'createDenoiser needs an AudioContext or an OfflineAudioContext.');
    const guards = { signal: options.signal, context };
    const [module, settings] = await guarded(guards, () =>
      Promise.all([load(context, assets), withDictionary(asked)]),
    );
    const node = makeNode(assets, () => new DenoiserNode(context, module, assets, settings));
    try {
      const quantum = 'renderQuantumSize' in context ? Number(context.renderQuantumSize) : 128;
      [node.#latency] = await guarded(guards, () =>
        Promise.all([
          node.#call('start', settings, quantum),
          ...KINDS.map((kind) => learned[kind] && node.#set(kind, learned[kind])),
        ]),
      );
    } catch (error) {
      node.destroy();
      throw error;
    }
    return /** @type {Api.DenoiserNode} */ (/** @type {AudioWorkletNode} */ (node));
  }

  /**
   * @param {BaseAudioContext} context
   * @param {WebAssembly.Module} module
   * @param {Assets} assets
   * @param {Settings} settings
   */
  constructor(context, module, assets, settings) {
    super(context, LIVE_PROCESSOR, {
      // The module mixes down: the browser would keep only the first of 3 or of 8 channels.
      channelCountMode: 'max',
      channelInterpretation: 'discrete',
      outputChannelCount: [1],
      parameterData: { tau: settings.tau, limit: settings.limit },
      processorOptions: { module },
    });
    this.#flip(FOCUS, settings.focus);
    this.#assets = assets;
    this.#settings = settings;
    this.#call = link(this, {
      stats: (detail) => this.dispatchEvent(new CustomEvent('stats', { detail })),
      overload: (detail) => this.dispatchEvent(new CustomEvent('overload', { detail })),
      speaking: (on) => this.#setSpeaking(on),
      progress: (fraction) => this.#recorder.advance(fraction),
      failure: (/** @type {Failure} */ { code, message }) => {
        const error = new StillroomError(code, message);
        this.#life.abort(error);
        this.#setSpeaking(false);
        this.dispatchEvent(errorEvent(error));
      },
    });
    this.#recorder = new Recorder(context, this.#call);
    context.addEventListener('statechange', () => this.#call('excuseGap'), { signal: this.#life.signal });
  }

  get tau() {
    return this.#parameter('tau');
  }

  get limit() {
    return this.#parameter('limit');
  }

  get latency() {
    return this.#latency;
  }

  get speaking() {
    return this.#speaking;
  }

  get bypass() {
    return (this.#switches & BYPASS) !== 0;
  }

  set bypass(on) {
    this.#flip(BYPASS, on);
  }

  get focus() {
    return (this.#switches & FOCUS) !== 0;
  }

  set focus(on) {
    this.#flip(FOCUS, readFocus(on, this.#settings.engine));
  }

  /**
   * The audio thread sends no statistics until someone listens.
   * @param {Parameters<AudioWorkletNode['addEventListener']>} args
   */
  addEventListener(...args) {
    if (args[0] === 'stats') this.#flip(REPORT_STATS, true);
    super.addEventListener(...args);
  }

  /** @type {Api.Controls['learnNoise']} */
  learnNoise({ seconds = 5, ...options } = {}) {
    return this.#learn('profile', seconds, options);
  }

  /** @type {Api.Controls['learnVoice']} */
  learnVoice({ seconds = 10, ...options } = {}) {
    return this.#learn('voice', seconds, options);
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
  bases() {
    return guarded(this.#guards(), () => this.#call('bases'));
  }

  destroy() {
    if (!this.port.onmessage) return;
    this.#life.abort(abortError('The denoiser was destroyed.'));
    this.disconnect();
    this.#call('close');
    this.port.onmessage = null;
    this.#setSpeaking(false);
    // Chromium runs a node that leads nowhere for as long as the app leaves its input connected, but not
    // one that leads to a dead end. It must run once more first, to tell the browser that it is over.
    setTimeout(() => this.context.state === 'closed' || this.connect(this.context.createGain()), 50);
  }

  /**
   * @param {Kind} kind
   * @param {number} seconds
   * @param {Api.LearnOptions} options
   */
  async #learn(kind, seconds, { onProgress, signal }) {
    demand(typeof seconds === 'number' && seconds > 0, `seconds must be a number above 0, not ${seconds}.`);
    readFocus(kind === 'voice', this.#settings.engine);
    const guards = this.#guards(signal);
    const { sampleRate } = this.context;
    // An aborted capture frees the node a moment later; a new one that follows at once must not be refused.
    if (this.#learning) await new Promise((next) => setTimeout(next));
    if (this.#learning) throw new StillroomError('busy', 'A noise or a voice is already being learned.');
    this.#learning = true;
    try {
      return await inBackground(this.#assets, guards, async (job) => {
        await job('checkCapture', kind, seconds);
        await job('open', this.#settings, sampleRate, 1);
        job('rehearse', seconds).catch(() => {}); // while the capture runs; if it fails, so does the next call
        const samples = await this.#recorder.record(seconds, guards, onProgress);
        const stored = await job('learn', kind, samples, sampleRate, 1);
        const prepared = await job('prepare', kind, stored);
        await guarded(guards, () => this.#inTurn(() => this.#setPrepared(kind, prepared, guards)));
        return stored;
      });
    } finally {
      this.#learning = false;
    }
  }

  /**
   * @param {Kind} kind
   * @param {Api.Profile | null} stored
   */
  async #set(kind, stored) {
    const bytes = readStored(kind, stored, this.#settings.engine);
    const guards = this.#guards();
    await this.#inTurn(async () => {
      const prepared =
        bytes &&
        (await inBackground(this.#assets, guards, async (job) => {
          await job('open', this.#settings, this.context.sampleRate, 1);
          return job('prepare', kind, bytes);
        }));
      await this.#setPrepared(kind, prepared, guards);
    });
  }

  /**
   * @param {Kind} kind
   * @param {Float32Array | null} prepared
   * @param {Guards} guards
   */
  #setPrepared(kind, prepared, guards) {
    return guarded(guards, () => this.#call('setPrepared', kind, prepared));
  }

  /** @param {boolean} detail */
  #setSpeaking(detail) {
    if (detail === this.#speaking) return;
    this.#speaking = detail;
    this.dispatchEvent(new CustomEvent('speaking', { detail }));
  }

  /** @param {AbortSignal} [signal] */
  #guards(signal) {
    return { signal, life: this.#life.signal, context: this.context };
  }

  /** @param {string} name */
  #parameter(name) {
    return /** @type {AudioParam} */ (this.parameters.get(name));
  }

  /**
   * @param {number} bit
   * @param {boolean} on
   */
  #flip(bit, on) {
    this.#switches = on ? this.#switches | bit : this.#switches & ~bit;
    this.#parameter('switches').value = this.#switches;
  }
}

export const createDenoiser = DenoiserNode.create;
