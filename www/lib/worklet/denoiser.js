/** @import { Kind, Settings } from '../protocol.js' */
/** @import { Stats } from '../types/index.js' */
/** @import { Core } from './core.js' */
import { FOCUS } from '../protocol.js';

/** One stream of sound in an instance of the module. The worklet's nodes, its jobs and `pcm` all use this. */
export class Denoiser {
  #core;

  /**
   * @param {Core} core
   * @param {Settings} settings
   * @param {number} sampleRate
   * @param {number} channels
   */
  constructor(core, { engine, dictionary, tau, limit, focus }, sampleRate, channels) {
    this.#core = core;
    if (engine === 'live') core.loadLive();
    if (dictionary) core.loadRnr(dictionary);
    this.id = core.newId();
    core.pass(Uint8Array.from(engine.slice(0, 40), (letter) => letter.charCodeAt(0)));
    /** In frames. */
    this.latency = core.exports.open(this.id, sampleRate, channels, focus);
    core.outcome();
    this.control(tau, limit, focus ? FOCUS : 0);
  }

  /** The module's exports, which now act on this stream. */
  get exports() {
    this.#core.exports.use(this.id);
    return this.#core.exports;
  }

  /**
   * @param {number} tau
   * @param {number} limit
   * @param {number} switches
   */
  control(tau, limit, switches) {
    this.exports.control(tau, limit, switches);
  }

  /**
   * Turns a stored profile or voice into what an engine like this one copies in. It is slow.
   * @param {Kind} kind
   * @param {Uint8Array} stored
   */
  prepare(kind, stored) {
    this.#core.pass(stored);
    this.exports.prepare(kind === 'voice');
    return new Float32Array(this.#core.outcome()[0]);
  }

  /**
   * @param {Kind} kind
   * @param {Float32Array | null} prepared
   */
  setPrepared(kind, prepared) {
    this.#core.pass(prepared ?? new Float32Array());
    this.exports.setPrepared(kind === 'voice');
    this.#core.outcome();
  }

  /**
   * Takes both steps.
   * @param {Kind} kind
   * @param {Uint8Array | null} stored
   */
  set(kind, stored) {
    this.setPrepared(kind, stored && this.prepare(kind, stored));
  }

  /**
   * Ends a stretch of statistics.
   * @param {number} load
   * @returns {Stats}
   */
  stats(load) {
    const go = this.exports;
    const address = go.stats() >>> 0;
    const [inputDb, outputDb, speech, reductionDb] = new Float64Array(go.mem.buffer, address, 4);
    return { inputDb, outputDb, speech, reductionDb, load };
  }
}
