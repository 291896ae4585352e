/** Go's wasm_exec.js, which the build takes from the toolchain. */
declare module 'go-runtime';

declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

/** The functions of wasm/view. Times are in seconds. */
declare const stillroomView: {
  drawRecording(canvas: HTMLCanvasElement, buffer: AudioBuffer, from: number, to: number): void;
  drawLive(canvas: HTMLCanvasElement, analyser: AnalyserNode, columns: number, columnSeconds: number): void;
  drawBases(canvas: HTMLCanvasElement, hertz: Float32Array, bases: Float32Array[]): void;
  labelFrequencies(axis: HTMLElement): void;
  labelTimes(axis: HTMLElement, from: number, to: number): void;
  decodeClip(mp3: Uint8Array): AudioBuffer | null;
  readFormat(
    file: Uint8Array,
  ): { sampleRate: number; channels: number; bits: number; chainedFrames: number } | null;
  wavHeader(buffer: AudioBuffer, float: boolean): Uint8Array<ArrayBuffer>;
  wavFrames(buffer: AudioBuffer, float: boolean, firstFrame: number, frames: number): Uint8Array<ArrayBuffer>;
};
