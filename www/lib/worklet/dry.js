import { MAX_CHANNELS } from '../protocol.js';

/** The share of a channel's power that is left after a quantum. */
const KEEP = 0.99;

/** The last resort: a delayed copy of the input, kept outside the module, to play if that fails. */
export class DryDelay {
  #ring;
  #delay;
  #frames;
  #position = 0;
  #powers = new Float64Array(MAX_CHANNELS);
  #chosen = 0;

  /**
   * @param {number} delay in frames
   * @param {number} frames in a quantum
   */
  constructor(delay, frames) {
    this.#ring = new Float32Array((Math.ceil(delay / frames) + 1) * frames);
    this.#delay = delay;
    this.#frames = frames;
  }

  /**
   * Stands in for the module's mix. A mean would cancel opposed channels, and bury one voice among six.
   * @param {Float32Array[]} channels
   * @returns {Float32Array | undefined}
   */
  loudest(channels) {
    const powers = this.#powers;
    if (this.#chosen >= channels.length) this.#chosen = 0;
    for (let c = 0; c < channels.length; c++) {
      let power = 1e-20; // no denormals
      for (let i = 0; i < this.#frames; i++) power += channels[c][i] ** 2;
      if (Number.isFinite(power)) powers[c] = KEEP * powers[c] + power;
    }
    // By a margin, so that channels which are alike do not take turns.
    for (let c = 0; c < channels.length; c++) if (powers[c] > 2 * powers[this.#chosen]) this.#chosen = c;
    return channels[this.#chosen];
  }

  /** @param {Float32Array | undefined} mono */
  write(mono) {
    const start = (this.#position + this.#frames) % this.#ring.length;
    this.#position = start;
    if (mono) this.#ring.set(mono, start);
    else this.#ring.fill(0, start, start + this.#frames);
  }

  /** @param {Float32Array} output */
  read(output) {
    const ring = this.#ring;
    const start = this.#position + ring.length - this.#delay;
    for (let i = 0; i < output.length; i++) {
      const sample = ring[(start + i) % ring.length];
      output[i] = Number.isFinite(sample) ? sample : 0;
    }
  }
}
