export type Engine = 'live' | 'plca' | 'rnr';

/** A noise that was learned, as `learnNoise` returned it or `stillroom learn` saved it. */
export type Profile = Uint8Array | ArrayBuffer;

export interface LoadOptions {
  /**
   * Where `stillroom.wasm` and `worklet.js` are: the URL of their folder, or each file's URL.
   * By default they are beside this module.
   */
  assets?: string | URL | { wasm?: string | URL; worklet?: string | URL };
  /** Cancels the call, which then rejects with an `AbortError`. It has no effect once the call has resolved. */
  signal?: AbortSignal;
}

export interface Options extends LoadOptions {
  /** The default is `'live'`. */
  engine?: Engine;
  /** From 0 to 20; the default is 5. A higher τ removes more noise and alters the voice more. */
  tau?: number;
  /** The most that any frequency is turned down, in dB: from 0 (no change) to 100 (the default). */
  limit?: number;
  profile?: Profile | null;
}

export interface StreamOptions extends Options {
  /** A context to run in, which stays yours to resume and close. By default the stream has its own. */
  context?: AudioContext;
}

export interface RangeOptions extends LoadOptions {
  /** A stretch of the buffer that holds the noise: its start and end in seconds. */
  learn?: readonly [from: number, to: number];
}

export interface BufferOptions extends Options, RangeOptions {
  /** Gets the part that is done, from 0 to 1. */
  onProgress?: (fraction: number) => void;
}

export interface LearnOptions {
  /** How long to listen; the default is 5. */
  seconds?: number;
  /** Gets the part that has been heard, from 0 to 1. */
  onProgress?: (fraction: number) => void;
  signal?: AbortSignal;
}

/** The last tenth of a second. */
export interface Stats {
  /** Levels in dB of full scale. */
  inputDb: number;
  outputDb: number;
  /** How sure the engine is that someone speaks, from 0 to 1. */
  speech: number;
  reductionDb: number;
}

/** The spectra with which the engine now describes the noise and the voice. */
export interface Bases {
  /** The frequency of each point of a spectrum. */
  hertz: Float32Array;
  noise: Float32Array[];
  speech: Float32Array[];
}

export type ErrorCode =
  | 'aborted'
  | 'asset-failed'
  | 'busy'
  | 'capture-silent'
  | 'capture-speech'
  | 'capture-too-long'
  | 'capture-too-short'
  | 'context-closed'
  | 'context-suspended'
  | 'csp-blocked'
  | 'engine-failed'
  | 'invalid-option'
  | 'no-audio-track'
  | 'not-started'
  | 'profile-damaged'
  | 'profile-newer'
  | 'unsupported';

/** Every rejection. With the code `'aborted'` it is a `DOMException` named `AbortError`. */
export interface StillroomError extends Error {
  readonly code: ErrorCode;
}

export interface DenoiserEventMap {
  stats: CustomEvent<Stats>;
  /** The engine failed or could not start, and the voice passes unchanged. */
  error: CustomEvent<StillroomError> & Pick<StillroomError, 'code' | 'message'>;
}

/** What the node and the adapters have in common. */
export interface Controls {
  readonly tau: { value: number };
  readonly limit: { value: number };
  /** Cross-fades to the unchanged voice at the same delay, then rests the engine. */
  bypass: boolean;
  /** The delay from input to output, in seconds. */
  readonly latency: number;
  /** Listens to the room while audio keeps flowing, puts the profile to use, and resolves to it. */
  learnNoise(options?: LearnOptions): Promise<Uint8Array<ArrayBuffer>>;
  /** Resolves once the profile is in use; `null` clears it. After a rejection the last profile stays. */
  setProfile(profile: Profile | null): Promise<void>;
  bases(): Promise<Bases>;
  /** Ends the processing. Safe to call twice. */
  destroy(): void;
  addEventListener<K extends keyof DenoiserEventMap>(
    type: K,
    listener: (event: DenoiserEventMap[K]) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  removeEventListener<K extends keyof DenoiserEventMap>(
    type: K,
    listener: (event: DenoiserEventMap[K]) => void,
    options?: boolean | EventListenerOptions,
  ): void;
}

export type DenoiserNode = Controls &
  AudioWorkletNode & { readonly tau: AudioParam; readonly limit: AudioParam };

export interface DenoisedStream {
  /** The cleaned audio track and the input's video tracks. */
  stream: MediaStream;
  node: DenoiserNode;
  /** Swaps the microphone; the cleaned track stays the same. Video tracks are swapped if `stream` has any. */
  setInput(stream: MediaStream): void;
  /** Ends the cleaned track. It never stops your tracks or closes your context. */
  stop(): void;
}

/** `getUserMedia` audio constraints: echo cancellation on, the browser's suppression and gain control off. */
export const MICROPHONE: {
  readonly echoCancellation: true;
  readonly noiseSuppression: false;
  readonly autoGainControl: false;
  readonly voiceIsolation: false;
};

/** Whether this page can run Stillroom. It is false on a server and on an insecure page. */
export function isSupported(): boolean;

/** Fetches and compiles ahead of the call. */
export function preload(options?: Options): Promise<void>;

/** Makes a node that is ready to clean, even while the context is suspended. Any channels in, mono out. */
export function createDenoiser(context: BaseAudioContext, options?: Options): Promise<DenoiserNode>;

/** Cleans the first audio track of a stream. */
export function denoiseStream(stream: MediaStream, options?: StreamOptions): Promise<DenoisedStream>;

/** Cleans a recording on another thread. The result has its rate, channels and length, and is aligned with it. */
export function denoiseBuffer(buffer: AudioBuffer, options?: BufferOptions): Promise<AudioBuffer>;

/** Learns the noise in a recording, or in the stretch of it that `learn` gives. */
export function learnProfile(buffer: AudioBuffer, options?: RangeOptions): Promise<Uint8Array<ArrayBuffer>>;

/** Rejects if `setProfile` would refuse this profile. */
export function checkProfile(profile: Profile, options?: LoadOptions): Promise<void>;
