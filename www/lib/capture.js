/** @import { Live } from './node.js' */
import { StillroomError } from './errors.js';
import { guarded } from './waiting.js';

/** A context that has just been made or resumed needs a moment to run. */
const STALL_MS = 1000;
/** A context can also claim to run while its device delivers nothing. */
const STALLS_WHILE_RUNNING = 10;

/** Records what reaches a node's input. */
export class Recorder {
  #context;
  #call;
  /** Takes the worklet's reports of progress. */
  advance = (/** @type {number} */ _fraction) => {};

  /**
   * @param {BaseAudioContext} context
   * @param {Live} call
   */
  constructor(context, call) {
    this.#context = context;
    this.#call = call;
  }

  /**
   * @param {number} seconds
   * @param {import('./waiting.js').Guards} guards
   * @param {(fraction: number) => void} [onProgress]
   * @returns {Promise<Float32Array>}
   */
  async record(seconds, guards, onProgress) {
    const context = this.#context;
    let stalls = 0;
    let watchdog;
    this.advance = (fraction) => {
      stalls = 0;
      onProgress?.(fraction);
    };
    const stalled = new Promise((_, reject) => {
      watchdog = setInterval(() => {
        if (++stalls < (context.state === 'running' ? STALLS_WHILE_RUNNING : 1)) return;
        const message = `No audio is flowing, and the context is ${context.state}. Resume it after a click.`;
        reject(new StillroomError('context-suspended', message));
      }, STALL_MS);
    });
    try {
      // Made here and lent to the worklet, which must not allocate.
      const samples = new Float32Array(Math.ceil(seconds * context.sampleRate));
      const recorded = await guarded(guards, () => Promise.race([this.#call('record', samples), stalled]));
      onProgress?.(1);
      return recorded;
    } finally {
      clearInterval(watchdog);
      this.advance = () => {};
      this.#call('stopRecording');
    }
  }
}
