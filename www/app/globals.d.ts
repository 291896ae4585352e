/** Go's wasm_exec.js, which the build takes from the toolchain. */
declare module 'go-runtime';

declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

/** A recording as it is, or as it was cleaned outside the stretches that are kept. */
interface Sound {
  original: AudioBuffer;
  cleaned?: AudioBuffer;
  kept?: number[][];
}

/** What a file's structure says of it, as `media.Header` defines. What it does not say is 0 or empty. */
interface Header {
  kind: string;
  sampleRate: number;
  channels: number;
  /** Whether its samples have more than 16 bits. */
  deep: boolean;
  /** From 0 to full scale, for lossless samples of 16 bits or fewer. */
  steps: number;
  seconds: number;
  offset: number;
  audioTracks: number;
  hasPicture: boolean;
  cutShort: boolean;
}

interface Navigator {
  audioSession?: { type: 'auto' | 'playback' };
}

/** The functions of wasm/view. Times are in seconds. */
declare const stillroomView: {
  drawRecording(canvas: HTMLCanvasElement, sound: Sound, from: number, to: number): void;
  drawLive(canvas: HTMLCanvasElement, analyser: AnalyserNode, columns: number, columnSeconds: number): void;
  drawBases(canvas: HTMLCanvasElement, hertz: Float32Array, bases: Float32Array[]): void;
  labelFrequencies(axis: HTMLElement): void;
  labelTimes(axis: HTMLElement, from: number, to: number): void;
  level(analyser: AnalyserNode): number;
  restoreSteps(buffer: AudioBuffer, steps: number, firstFrame: number, frames: number): void;
  decodeClip(mp3: Uint8Array): AudioBuffer | null;
  readHeader(file: Uint8Array): Header;
  wavHeader(buffer: AudioBuffer, float: boolean): Uint8Array<ArrayBuffer>;
  wavFrames(sound: Sound, float: boolean, firstFrame: number, frames: number): Uint8Array<ArrayBuffer>;
};
