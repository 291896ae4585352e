import type { LoadOptions, Options, SharedControls, Stats } from './common.js';

export type { Engine, ErrorCode, Profile, Stats, StillroomError, Voice } from './common.js';

/** Interleaved samples. Full scale is ±1 for floats, and ±32768 for integers. */
export type Samples = Float32Array | Int16Array;

export interface Format {
  /** From 8000 to 192000. */
  sampleRate: number;
  /** From 1, the default, to 64. */
  channels?: number;
}

/** It runs on the caller's thread, and fires its events before `process` returns. It has no `overload`. */
export interface Processor extends SharedControls {
  /**
   * Cleans any number of whole frames, and returns as many in a new array, `latency` seconds late.
   * Integers saturate. If the engine fails, `error` fires once and the samples come back unchanged.
   */
  process(samples: Float32Array): Float32Array<ArrayBuffer>;
  process(samples: Int16Array): Int16Array<ArrayBuffer>;
  process(samples: Samples): Samples;
  /** Returns the last `latency` seconds, which are still inside, in the type of the last block. */
  flush(): Samples;
  /** The last `stats` event's detail. */
  readonly stats: Stats | undefined;
}

/** Makes a processor, in Node, in a Worker or on a page. All share one compiled module. */
export function createProcessor(options: Format & Options): Promise<Processor>;

/** Learns the noise in a recording, on the caller's thread. */
export function learnProfile(
  samples: Samples,
  options: Format & LoadOptions,
): Promise<Uint8Array<ArrayBuffer>>;

/** Learns the voice in about ten seconds of one person's talk, on the caller's thread. */
export function learnVoice(samples: Samples, options: Format & LoadOptions): Promise<Uint8Array<ArrayBuffer>>;
