// Counts the instances and quanta in a worklet, and can make Go panic in one, or seem slow.
const memories = [];
let quanta = 0;
let broken = false;
/** Once this is set, the clock stands still, but for these milliseconds in each of the engine's quanta. */
let cost;
let clock = Date.now();
const { now } = Date;
Date.now = () => (cost === undefined ? now() : clock);

const { Instance } = WebAssembly;
WebAssembly.Instance = new Proxy(Instance, {
  construct(_, args) {
    const { exports } = new Instance(...args);
    memories.push(new WeakRef(exports.mem));
    const process = (channels, ...rest) => {
      clock += cost ?? 0;
      return exports.process(broken ? 1000 : channels, ...rest);
    };
    return { exports: { ...exports, process } };
  },
});

const register = registerProcessor;
globalThis.registerProcessor = (name, Processor) =>
  register(
    name,
    class extends Processor {
      process(inputs, outputs, parameters) {
        quanta++;
        return super.process(inputs, outputs, parameters);
      }
    },
  );

register(
  'spy',
  class extends AudioWorkletProcessor {
    constructor({ processorOptions }) {
      super();
      broken = processorOptions.panic ?? broken;
      cost = processorOptions.cost ?? cost;
      if (processorOptions.collect) gc();
      const alive = memories.map((memory) => memory.deref()).filter(Boolean);
      const bytes = alive.reduce((sum, memory) => sum + memory.buffer.byteLength, 0);
      this.port.postMessage({ quanta, instances: alive.length, bytes });
    }

    process() {
      return false;
    }
  },
);
