registerProcessor(
  'tap',
  class extends AudioWorkletProcessor {
    filled = 0;

    constructor({ numberOfInputs, processorOptions }) {
      super();
      const length = Math.ceil((processorOptions.seconds * sampleRate) / 128) * 128;
      this.recordings = Array.from({ length: numberOfInputs }, () => new Float32Array(length));
    }

    process(inputs) {
      if (this.filled === this.recordings[0].length) return false;
      for (const [i, [channel]] of inputs.entries()) this.recordings[i].set(channel ?? [], this.filled);
      this.filled += 128;
      if (this.filled === this.recordings[0].length) this.port.postMessage(this.recordings);
      return true;
    }
  },
);
