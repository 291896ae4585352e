// Counts the instances and quanta in a worklet, and can make Go panic in one.
const memories = [];
let quanta = 0;
let broken = false;

const { Instance } = WebAssembly;
WebAssembly.Instance = new Proxy(Instance, {
  construct(_, args) {
    const { exports } = new Instance(...args);
    memories.push(new WeakRef(exports.mem));
    const process = (channels, tau, limit, bypass) =>
      exports.process(broken ? 1000 : channels, tau, limit, bypass);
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
