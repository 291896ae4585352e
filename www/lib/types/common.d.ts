// What Web Audio and plain samples have in common.

export type Engine = 'live' | 'plca' | 'rnr';

/** A noise that was learned, as `learnNoise` returned it or `stillroom learn` saved it. */
export type Profile = Uint8Array | ArrayBuffer;

/** A voice that was learned, as `learnVoice` returned it or `stillroom learn --voice` saved it. */
export type Voice = Uint8Array | ArrayBuffer;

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
  /** Keeps only the voice nearest to the microphone. It needs the `'live'` engine, and is off by default. */
  focus?: boolean;
  /** Keeps only this voice. It needs the `'live'` engine. */
  voice?: Voice | null;
}

/** The last tenth of a second. */
export interface Stats {
  /** Levels in dB of full scale. */
  inputDb: number;
  outputDb: number;
  /** How sure the engine is that a kept voice speaks, from 0 to 1. */
  speech: number;
  reductionDb: number;
  /** The share of real time that the engine takes, over the last few seconds: 0.01 is 1% of a core. */
  load: number;
}

export type ErrorCode =
  | 'aborted'
  | 'asset-failed'
  | 'busy'
  | 'capture-no-voice'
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
  | 'unsupported'
  | 'voice-damaged'
  | 'voice-newer';

/** Every rejection. With the code `'aborted'` it is a `DOMException` named `AbortError`. */
export interface StillroomError extends Error {
  readonly code: ErrorCode;
}

export interface DenoiserEventMap {
  stats: CustomEvent<Stats>;
  /** `detail` is true when the user starts to talk, and false half a second after they stop. */
  speaking: CustomEvent<boolean>;
  /** The device cannot keep up. It fires once for each episode, which five good seconds end. */
  overload: CustomEvent<Pick<Stats, 'load'>>;
  /** The engine failed or could not start, and the voice passes unchanged. */
  error: CustomEvent<StillroomError> & Pick<StillroomError, 'code' | 'message'>;
}

/** What the node, the adapters and a processor of samples have in common. */
export interface SharedControls {
  readonly tau: { value: number };
  readonly limit: { value: number };
  /** Cross-fades to the unchanged voice at the same delay, then rests the engine. */
  bypass: boolean;
  /** Keeps only the voice nearest to the microphone. Setting it throws unless the engine is `'live'`. */
  focus: boolean;
  /** The delay from input to output, in seconds. */
  readonly latency: number;
  /** Whether the user is talking. It is false in bypass, when the engine rests. */
  readonly speaking: boolean;
  /** Resolves once the profile is in use; `null` clears it. After a rejection the last profile stays. */
  setProfile(profile: Profile | null): Promise<void>;
  /** Resolves once only this voice is kept; `null` clears it. After a rejection the last voice stays. */
  setVoice(voice: Voice | null): Promise<void>;
  /** Ends the processing. Safe to call twice. */
  destroy(): void;
  addEventListener<K extends keyof DenoiserEventMap>(
    type: K,
    listener: (event: DenoiserEventMap[K]) => void,
    options?: boolean | { capture?: boolean; once?: boolean; passive?: boolean; signal?: AbortSignal },
  ): void;
  removeEventListener<K extends keyof DenoiserEventMap>(
    type: K,
    listener: (event: DenoiserEventMap[K]) => void,
    options?: boolean | { capture?: boolean },
  ): void;
}
