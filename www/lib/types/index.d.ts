import type { LoadOptions, Options, Profile, SharedControls, Voice } from './common.js';

export * from './common.js';

export interface StreamOptions extends Options {
  /** A context to run in, which stays yours to resume and close. By default the stream has its own. */
  context?: AudioContext;
}

export interface RangeOptions extends LoadOptions {
  /** A stretch of the buffer to learn from: its start and end in seconds. */
  learn?: readonly [from: number, to: number];
}

/** Here `learn` is a stretch that holds the noise. */
export interface BufferOptions extends Options, RangeOptions {
  /** Gets the part that is done, from 0 to 1. */
  onProgress?: (fraction: number) => void;
}

export interface LearnOptions {
  /** How long to listen; the default is 5 for a noise, and 10 for a voice. */
  seconds?: number;
  /** Gets the part that has been heard, from 0 to 1. */
  onProgress?: (fraction: number) => void;
  signal?: AbortSignal;
}

/** The spectra with which the engine now describes the noise and the voice. */
export interface Bases {
  /** The frequency of each point of a spectrum. */
  hertz: Float32Array;
  noise: Float32Array[];
  speech: Float32Array[];
}

/** What the node and the adapters have in common. */
export interface Controls extends SharedControls {
  /** Listens to the room while audio keeps flowing, puts the profile to use, and resolves to it. */
  learnNoise(options?: LearnOptions): Promise<Uint8Array<ArrayBuffer>>;
  /** Listens to the user talk, keeps only their voice from then on, and resolves to it. */
  learnVoice(options?: LearnOptions): Promise<Uint8Array<ArrayBuffer>>;
  bases(): Promise<Bases>;
}

export type DenoiserNode = Controls &
  AudioWorkletNode & { readonly tau: AudioParam; readonly limit: AudioParam };

export interface DenoisedStream {
  /** The cleaned audio track and the input's video tracks. */
  stream: MediaStream;
  node: DenoiserNode;
  /**
   * Swaps the microphone; the cleaned track stays the same. Video tracks are swapped if `stream` has any.
   * A track that takes the place of a disabled one is disabled too.
   */
  setInput(stream: MediaStream): void;
  /** Ends the cleaned track. It never stops your tracks or closes your context. */
  stop(): void;
}

/** `getUserMedia` audio constraints: echo cancellation and gain control on, the browser's suppression off. */
export const MICROPHONE: {
  readonly echoCancellation: true;
  readonly autoGainControl: true;
  readonly noiseSuppression: false;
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

/**
 * Stops a microphone's audio track, and opens the same device with the browser's own suppression.
 * The result keeps the mute and the video tracks. It rejects as `getUserMedia` does.
 */
export function withBrowserSuppression(microphone: MediaStream): Promise<MediaStream>;

/** Cleans a recording on another thread. The result has its rate, channels and length, and is aligned with it. */
export function denoiseBuffer(buffer: AudioBuffer, options?: BufferOptions): Promise<AudioBuffer>;

/** Learns the noise in a recording, or in the stretch of it that `learn` gives. */
export function learnProfile(buffer: AudioBuffer, options?: RangeOptions): Promise<Uint8Array<ArrayBuffer>>;

/** Rejects if `setProfile` would refuse this profile. */
export function checkProfile(profile: Profile, options?: LoadOptions): Promise<void>;

/** Learns the voice in about ten seconds of one person's talk, or in the stretch that `learn` gives. */
export function learnVoice(buffer: AudioBuffer, options?: RangeOptions): Promise<Uint8Array<ArrayBuffer>>;

/** Rejects if `setVoice` would find this voice unreadable. */
export function checkVoice(voice: Voice, options?: LoadOptions): Promise<void>;
