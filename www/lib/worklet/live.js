/** @import { LiveMethods } from '../protocol.js' */
import { LIMIT, REPORT_STATS, REPORTS_A_SECOND, TAU } from '../protocol.js';
import { DryDelay } from './dry.js';
import { Engine } from './engine.js';
import { LoadMeter, Pace } from './load.js';
import { describe, serve } from './requests.js';

/** @typedef {{ samples: Float32Array, filled: number, resolve(samples: Float32Array): void }} Capture */

const REPORT_FRAMES = Math.round(sampleRate / REPORTS_A_SECOND);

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
  #meter = new LoadMeter();
  #pace = new Pace();
  #untilReport = REPORT_FRAMES;
  #speaking = false;
  #closed = false;

  /** @param {{ processorOptions: { module: WebAssembly.Module } }} options */
  constructor({ processorOptions }) {
    super();
    this.#module = processorOptions.module;
    serve(this.port, this);
  }

  /** @type {LiveMethods['start']} */
  start(settings, frames) {
    this.#engine = new Engine(this.#module, settings, sampleRate, frames);
    const { latency } = this.#engine.denoiser;
    this.#dry = new DryDelay(latency, frames);
    return latency / sampleRate;
  }

  /** @type {LiveMethods['setPrepared']} */
  setPrepared(kind, prepared) {
    this.#ask((engine) => engine.denoiser.setPrepared(kind, prepared));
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

  excuseGap() {
    this.#pace.excuse();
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
    const engine = this.#engine;
    if (engine) {
      try {
        const switches = parameters.switches[0] | 0;
        const start = Date.now();
        const speaking = engine.process(channels, output, parameters.tau[0], parameters.limit[0], switches);
        this.#meter.busy += Date.now() - start;
        if (speaking !== this.#speaking) this.#emit('speaking', speaking);
        this.#speaking = speaking;
        if (this.#capture) this.#keep(this.#capture, engine.mono);
        this.#untilReport -= output.length;
        if (this.#untilReport <= 0) this.#report(engine, switches);
        dry.write(engine.mono);
        return true;
      } catch (error) {
        this.#fail(error); // an exception that escaped would silence the node for good
      }
    }
    dry.write(dry.loudest(channels));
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
    const share = this.#meter.close(REPORT_FRAMES / sampleRate);
    const { load } = this.#meter;
    if (switches & REPORT_STATS) this.#emit('stats', engine.denoiser.stats(load));
    else engine.denoiser.exports.stats(); // it ends the stretch, and makes no garbage
    if (this.#pace.startsOverload(REPORT_FRAMES / sampleRate, share)) this.#emit('overload', { load });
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
