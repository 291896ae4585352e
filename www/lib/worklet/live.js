/** @import { LiveMethods } from '../protocol.js' */
import { BYPASS, LIMIT, REPORT_STATS, TAU } from '../protocol.js';
import { DryDelay } from './dry.js';
import { Engine } from './engine.js';
import { describe, serve } from './requests.js';

/** @typedef {{ samples: Float32Array, filled: number, resolve(samples: Float32Array): void }} Capture */

/** A tenth of a second. */
const REPORT_FRAMES = Math.round(sampleRate / 10);

/**
 * The audio thread's side of a denoiser node.
 * @implements {LiveMethods}
 */
export class LiveProcessor extends AudioWorkletProcessor {
  static parameterDescriptors = [
    { name: 'tau', automationRate: 'k-rate', ...TAU },
    { name: 'limit', automationRate: 'k-rate', ...LIMIT },
    { name: 'switches', automationRate: 'k-rate' },
  ];

  #module;
  /** @type {Engine | undefined} */
  #engine;
  /** @type {DryDelay | undefined} */
  #dry;
  /** @type {Capture | undefined} */
  #capture;
  #untilReport = REPORT_FRAMES;
  #closed = false;

  /** @param {{ processorOptions: { module: WebAssembly.Module } }} options */
  constructor({ processorOptions }) {
    super();
    this.#module = processorOptions.module;
    serve(this.port, this);
  }

  /** @type {LiveMethods['start']} */
  start(settings, frames, room) {
    const engine = new Engine(this.#module, settings, sampleRate, frames);
    if (room) engine.setRoom(room);
    this.#dry = new DryDelay(engine.latency, frames);
    this.#engine = engine;
    return engine.latency / sampleRate;
  }

  /** @type {LiveMethods['setRoom']} */
  setRoom(room) {
    this.#ask((engine) => engine.setRoom(room));
  }

  /** @type {LiveMethods['bases']} */
  bases() {
    return this.#ask((engine) => engine.bases());
  }

  /** @type {LiveMethods['record']} */
  record(samples) {
    return new Promise((resolve) => {
      this.#capture = { samples, filled: 0, resolve };
    });
  }

  stopRecording() {
    this.#capture = undefined;
  }

  close() {
    this.#closed = true;
    this.#engine = this.#dry = this.#capture = undefined;
    this.port.onmessage = null;
    this.port.close();
  }

  /**
   * @param {Float32Array[][]} inputs
   * @param {Float32Array[][]} outputs
   * @param {Record<string, Float32Array>} parameters
   */
  process(inputs, outputs, parameters) {
    const dry = this.#dry;
    if (!dry) return !this.#closed;
    const channels = inputs[0];
    const output = outputs[0][0];
    dry.write(channels);
    const engine = this.#engine;
    if (engine) {
      try {
        const switches = parameters.switches[0] | 0;
        engine.process(channels, output, parameters.tau[0], parameters.limit[0], switches & BYPASS);
        if (this.#capture) this.#keep(this.#capture, engine.mono);
        this.#untilReport -= output.length;
        if (this.#untilReport <= 0) this.#report(engine, switches);
        return true;
      } catch (error) {
        this.#fail(error); // an exception that escaped would silence the node for good
      }
    }
    dry.read(output);
    return true;
  }

  /**
   * @param {Capture} capture
   * @param {Float32Array} mono
   */
  #keep(capture, mono) {
    const { samples, filled } = capture;
    const left = samples.length - filled;
    samples.set(left < mono.length ? mono.subarray(0, left) : mono, filled);
    capture.filled += mono.length;
    if (left > mono.length) return;
    this.#capture = undefined;
    capture.resolve(samples);
  }

  /**
   * @param {Engine} engine
   * @param {number} switches
   */
  #report(engine, switches) {
    this.#untilReport += REPORT_FRAMES;
    const stats = engine.stats((switches & REPORT_STATS) !== 0);
    if (stats) this.#emit('stats', stats);
    if (this.#capture) this.#emit('progress', this.#capture.filled / this.#capture.samples.length);
  }

  /**
   * @template T
   * @param {(engine: Engine) => T} question
   */
  #ask(question) {
    if (!this.#engine) throw new Error('it is no longer running');
    try {
      return question(this.#engine);
    } catch (error) {
      this.#fail(error);
      throw error;
    }
  }

  /** @param {unknown} error */
  #fail(error) {
    this.#engine = this.#capture = undefined;
    this.#emit('failure', describe(error));
  }

  /**
   * @param {string} event
   * @param {unknown} detail
   */
  #emit(event, detail) {
    this.port.postMessage({ event, detail });
  }
}
