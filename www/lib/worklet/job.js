import { Core } from './core.js';

/** Heavy work on an instance of its own. Sound comes as planes: one channel's frames after another's. */
export class Job {
  #core;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#core = new Core(module);
  }

  /** @type {Core['open']} */
  open(settings, sampleRate, channels) {
    return this.#core.open(settings, sampleRate, channels);
  }

  warmUp() {
    this.#core.exports.start(128);
  }

  /** @param {number} seconds */
  checkCapture(seconds) {
    this.#core.exports.checkCapture(seconds);
    this.#core.outcome();
  }

  /**
   * @param {Float32Array} planes
   * @param {number} sampleRate
   * @param {number} channels
   */
  learn(planes, sampleRate, channels) {
    this.#core.pass(planes);
    this.#core.exports.learn(sampleRate, channels);
    return new Uint8Array(this.#core.outcome()[0]);
  }

  /** @param {Uint8Array} profile */
  check(profile) {
    this.#withProfile('check', profile);
  }

  /** @param {Uint8Array} profile */
  prepare(profile) {
    return new Float32Array(this.#withProfile('prepare', profile));
  }

  /** @param {Uint8Array} profile */
  setProfile(profile) {
    this.#withProfile('setProfile', profile);
  }

  /** @param {Float32Array<ArrayBuffer>} planes */
  clean(planes) {
    const start = this.#core.pass(planes);
    this.#core.exports.clean();
    planes.set(new Float32Array(this.#core.exports.mem.buffer, start, planes.length));
    return planes;
  }

  /**
   * @param {'check' | 'prepare' | 'setProfile'} name
   * @param {Uint8Array} profile
   */
  #withProfile(name, profile) {
    this.#core.pass(profile);
    this.#core.exports[name]();
    return this.#core.outcome()[0];
  }
}
