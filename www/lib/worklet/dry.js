/** The last resort: a delayed copy of the input, kept outside the module, to play if that fails. */
export class DryDelay {
  #ring;
  #delay;
  #frames;
  #position = 0;

  /**
   * @param {number} delay in frames
   * @param {number} frames in a quantum
   */
  constructor(delay, frames) {
    this.#ring = new Float32Array((Math.ceil(delay / frames) + 1) * frames);
    this.#delay = delay;
    this.#frames = frames;
  }

  /** @param {Float32Array[]} channels */
  write(channels) {
    const ring = this.#ring;
    const frames = this.#frames;
    const start = (this.#position + frames) % ring.length;
    this.#position = start;
    if (channels.length === 0) ring.fill(0, start, start + frames);
    else ring.set(channels[0], start);
    for (let c = 1; c < channels.length; c++) {
      const channel = channels[c];
      const share = 1 / (c + 1); // a running mean
      for (let i = 0; i < frames; i++) ring[start + i] += (channel[i] - ring[start + i]) * share;
    }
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
