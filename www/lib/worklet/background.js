import { Job } from './job.js';
import { serve } from './requests.js';

/** Does the page's heavy work. Its context never renders, so it only answers calls. */
export class BackgroundProcessor extends AudioWorkletProcessor {
  #module;
  /** @type {Map<number, any>} */
  #jobs = new Map();

  /** @param {{ processorOptions: { module: WebAssembly.Module } }} options */
  constructor({ processorOptions }) {
    super();
    this.#module = processorOptions.module;
    serve(this.port, this);
  }

  /**
   * @param {number} id
   * @param {keyof Job} method
   * @param {unknown[]} args
   */
  run(id, method, ...args) {
    if (!this.#jobs.has(id)) this.#jobs.set(id, new Job(this.#module));
    return this.#jobs.get(id)[method](...args);
  }

  /** @param {number} id */
  end(id) {
    this.#jobs.delete(id);
  }

  process() {
    return true;
  }
}
