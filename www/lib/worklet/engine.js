/** @import { Bases } from '../types/index.js' */
import { MAX_CHANNELS } from '../protocol.js';
import { Core } from './core.js';
import { Denoiser } from './denoiser.js';

/** The module as the audio thread uses it: mono out, one quantum at a time. */
export class Engine {
  #core;
  #exports;
  #frames;
  #address = 0;
  #grown = true;
  #output = new Float32Array();
  #inputs = new Float32Array();
  /** The last quantum's input, mixed to one channel. */
  mono = new Float32Array();

  /**
   * @param {WebAssembly.Module} module
   * @param {import('../protocol.js').Settings} settings
   * @param {number} sampleRate
   * @param {number} frames in a quantum
   */
  constructor(module, settings, sampleRate, frames) {
    this.#core = new Core(module, () => {
      this.#grown = true;
    });
    this.#exports = this.#core.exports;
    this.#frames = frames;
    /** The instance's only stream, so the exports always act on it. */
    this.denoiser = new Denoiser(this.#core, settings, sampleRate, 1);
    this.#address = this.#exports.start(frames);
  }

  /**
   * @param {Float32Array[]} channels
   * @param {Float32Array} output
   * @param {number} tau
   * @param {number} limit
   * @param {number} switches
   * @returns {boolean} whether the user is talking
   */
  process(channels, output, tau, limit, switches) {
    if (this.#grown) this.#look();
    if (channels.length === 0) this.mono.fill(0);
    for (let c = 0; c < channels.length; c++) this.#inputs.set(channels[c], c * this.#frames);
    const speaking = this.#exports.process(channels.length || 1, tau, limit, switches);
    if (this.#grown) this.#look();
    output.set(this.#output);
    return speaking !== 0;
  }

  /** @returns {Bases} */
  bases() {
    this.#exports.bases();
    const [noise, speech, hertz] = this.#core.outcome().map((buffer) => new Float32Array(buffer));
    const points = hertz.length;
    const rows = (/** @type {Float32Array} */ all) =>
      Array.from({ length: all.length / points }, (_, row) => all.subarray(row * points, (row + 1) * points));
    return { hertz, noise: rows(noise), speech: rows(speech) };
  }

  #look() {
    const frames = this.#frames;
    const { buffer } = this.#exports.mem;
    this.#output = new Float32Array(buffer, this.#address, frames);
    this.#inputs = new Float32Array(buffer, this.#address + 4 * frames, MAX_CHANNELS * frames);
    this.mono = this.#inputs.subarray(0, frames);
    this.#grown = false;
  }
}
