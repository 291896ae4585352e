/** @import { Kind, Settings } from '../protocol.js' */
import { Core } from './core.js';
import { Denoiser } from './denoiser.js';

/** Heavy work on an instance of its own. Sound comes as planes: one channel's frames after another's. */
export class Job {
  #core;
  /** @type {Denoiser | undefined} */
  #opened;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#core = new Core(module);
  }

  /**
   * Makes the denoiser, and returns its latency in frames.
   * @param {Settings} settings
   * @param {number} sampleRate
   * @param {number} channels
   */
  open(settings, sampleRate, channels) {
    this.#opened = new Denoiser(this.#core, settings, sampleRate, channels);
    return this.#opened.latency;
  }

  warmUp() {
    this.#denoiser.exports.start(128);
  }

  /** @param {number} seconds */
  rehearse(seconds) {
    this.#core.loadLive();
    this.#denoiser.exports.rehearse(seconds);
  }

  /** @type {Core['checkCapture']} */
  checkCapture(kind, seconds) {
    this.#core.checkCapture(kind, seconds);
  }

  /**
   * @param {Kind} kind
   * @param {Float32Array} planes
   * @param {number} sampleRate
   * @param {number} channels
   */
  learn(kind, planes, sampleRate, channels) {
    return this.#core.learn(kind, planes, sampleRate, channels, channels);
  }

  /**
   * @param {Kind} kind
   * @param {Uint8Array} stored
   */
  check(kind, stored) {
    this.#core.pass(stored);
    this.#core.exports.check(kind === 'voice');
    this.#core.outcome();
  }

  /** @type {Denoiser['prepare']} */
  prepare(kind, stored) {
    return this.#denoiser.prepare(kind, stored);
  }

  /** @type {Denoiser['set']} */
  set(kind, stored) {
    this.#denoiser.set(kind, stored);
  }

  /**
   * @param {Float32Array<ArrayBuffer>} planes
   * @param {number} channels
   */
  clean(planes, channels) {
    const go = this.#denoiser.exports;
    this.#core.pass(planes);
    go.transpose(channels);
    go.clean(false);
    const start = go.transpose(planes.length / channels) >>> 0;
    planes.set(new Float32Array(go.mem.buffer, start, planes.length));
    return planes;
  }

  get #denoiser() {
    return /** @type {Denoiser} */ (this.#opened);
  }
}
