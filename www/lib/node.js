/** @import { Assets } from './assets.js' */
/** @import { Job } from './background.js' */
/** @import { Failure, Settings } from './protocol.js' */
/** @import * as Api from './types/index.js' */
/** @import { Guards } from './waiting.js' */
import { load, locate, makeNode } from './assets.js';
import { inBackground } from './background.js';
import { Recorder } from './capture.js';
import { abortError, errorEvent, StillroomError } from './errors.js';
import { link } from './link.js';
import { demand, readProfile, readSettings } from './options.js';
import { BYPASS, LIVE_PROCESSOR, REPORT_STATS } from './protocol.js';
import { guarded, queue } from './waiting.js';

/** @typedef {import('./link.js').Caller<import('./protocol.js').LiveMethods>} Live */

/**
 * Turns a profile into a room: what a live engine at this rate copies in.
 * @param {Job} job
 * @param {Settings} settings
 * @param {BaseAudioContext} context
 * @param {Uint8Array} profile
 */
async function prepare(job, settings, context, profile) {
  await job('open', settings, context.sampleRate, 1);
  return job('prepare', profile);
}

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

  /** @type {typeof Api.createDenoiser} */
  static async create(context, options = {}) {
    const assets = locate(options.assets);
    const settings = readSettings(options);
    const profile = readProfile(options.profile);
    demand(context?.audioWorklet, 'createDenoiser needs an AudioContext or an OfflineAudioContext.');
    const guards = { signal: options.signal, context };
    const [module, room] = await guarded(guards, () =>
      Promise.all([
        load(context, assets),
        profile && inBackground(assets, guards, (job) => prepare(job, settings, context, profile)),
      ]),
    );
    const node = makeNode(assets, () => new DenoiserNode(context, module, assets, settings));
    try {
      const quantum = 'renderQuantumSize' in context ? Number(context.renderQuantumSize) : 128;
      node.#latency = await guarded(guards, () => node.#call('start', settings, quantum, room));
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
    this.#assets = assets;
    this.#settings = settings;
    this.#call = link(this, {
      stats: (detail) => this.dispatchEvent(new CustomEvent('stats', { detail })),
      progress: (fraction) => this.#recorder.advance(fraction),
      failure: (/** @type {Failure} */ { code, message }) => {
        const error = new StillroomError(code, message);
        this.#life.abort(error);
        this.dispatchEvent(errorEvent(error));
      },
    });
    this.#recorder = new Recorder(context, this.#call);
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

  get bypass() {
    return (this.#switches & BYPASS) !== 0;
  }

  set bypass(on) {
    this.#flip(BYPASS, on);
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
  async learnNoise({ seconds = 5, onProgress, signal } = {}) {
    demand(typeof seconds === 'number' && seconds > 0, `seconds must be a number above 0, not ${seconds}.`);
    const guards = this.#guards(signal);
    // An aborted capture frees the node a moment later; a new one that follows at once must not be refused.
    if (this.#learning) await new Promise((next) => setTimeout(next));
    if (this.#learning) throw new StillroomError('busy', 'The noise is already being learned.');
    this.#learning = true;
    try {
      return await inBackground(this.#assets, guards, async (job) => {
        await job('checkCapture', seconds);
        const samples = await this.#recorder.record(seconds, guards, onProgress);
        const profile = await job('learn', samples, this.context.sampleRate, 1);
        const room = await prepare(job, this.#settings, this.context, profile);
        await guarded(guards, () => this.#inTurn(() => this.#setRoom(room, guards)));
        return profile;
      });
    } finally {
      this.#learning = false;
    }
  }

  /** @type {Api.Controls['setProfile']} */
  async setProfile(profile) {
    const bytes = readProfile(profile);
    const guards = this.#guards();
    await this.#inTurn(async () => {
      const room =
        bytes &&
        (await inBackground(this.#assets, guards, (job) =>
          prepare(job, this.#settings, this.context, bytes),
        ));
      await this.#setRoom(room, guards);
    });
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
    // Chromium runs a node that leads nowhere for as long as the app leaves its input connected, but not
    // one that leads to a dead end. It must run once more first, to tell the browser that it is over.
    setTimeout(() => this.context.state === 'closed' || this.connect(this.context.createGain()), 50);
  }

  /**
   * @param {Float32Array | null} room
   * @param {Guards} guards
   */
  #setRoom(room, guards) {
    return guarded(guards, () => this.#call('setRoom', room));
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
