/** @import { Settings } from '../protocol.js' */
import { StillroomError } from '../errors.js';
import { startGo } from './go.js';

/**
 * The exports of wasm/core, which documents them.
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} mem
 * @property {(size: number) => number} argument
 * @property {(sampleRate: number, channels: number, tau: number, limit: number) => number} open
 * @property {(frames: number) => number} start
 * @property {(channels: number, tau: number, limit: number, bypass: number) => void} process
 * @property {() => void} setRoom
 * @property {() => number} stats
 * @property {() => void} bases
 * @property {(seconds: number) => void} checkCapture
 * @property {(sampleRate: number, channels: number) => void} learn
 * @property {() => void} check
 * @property {() => void} prepare
 * @property {() => void} setProfile
 * @property {() => void} clean
 */

/** An instance of the module, and the way to pass arrays and errors in and out of it. */
export class Core {
  /** @type {ArrayBuffer[]} */
  #answers = [];
  /** @type {StillroomError | undefined} */
  #refusal;

  /**
   * @param {WebAssembly.Module} module
   * @param {() => void} [onGrow]
   */
  constructor(module, onGrow = () => {}) {
    /** @type {(start: number, size: number) => Uint8Array} */
    const bytes = (start, size) => new Uint8Array(this.exports.mem.buffer, start >>> 0, size);
    /** @type {(start: number, size: number) => string} */
    const text = (start, size) => String.fromCharCode(...bytes(start, size));
    /** @type {Record<string, (...args: number[]) => void>} */
    const stillroom = {
      answer: (start, size) => {
        this.#answers.push(bytes(start, size).slice().buffer);
      },
      refuse: (codeStart, codeSize, start, size) => {
        const code = /** @type {StillroomError['code']} */ (text(codeStart, codeSize));
        const message = text(start, size);
        this.#refusal = new StillroomError(code, `${message[0].toUpperCase()}${message.slice(1)}.`);
      },
    };
    this.exports = /** @type {Exports} */ (startGo(module, { stillroom }, onGrow));
  }

  /**
   * Writes the array that the next call takes, and returns its address.
   * @param {Uint8Array | Float32Array} array
   */
  pass(array) {
    const start = this.exports.argument(array.byteLength) >>> 0;
    new Uint8Array(this.exports.mem.buffer).set(
      new Uint8Array(array.buffer, array.byteOffset, array.byteLength),
      start,
    );
    return start;
  }

  /** Returns the arrays that the last call answered with, or throws its error. */
  outcome() {
    const refusal = this.#refusal;
    this.#refusal = undefined;
    if (refusal) throw refusal;
    return this.#answers.splice(0);
  }

  /**
   * Makes the denoiser, and returns its latency in frames.
   * @param {Settings} settings
   * @param {number} sampleRate
   * @param {number} channels
   */
  open({ engine, tau, limit }, sampleRate, channels) {
    this.pass(Uint8Array.from(engine.slice(0, 40), (letter) => letter.charCodeAt(0)));
    const latency = this.exports.open(sampleRate, channels, tau, limit);
    this.outcome();
    return latency;
  }
}
