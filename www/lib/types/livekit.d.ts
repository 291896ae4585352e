import type { Controls, Options } from './index.js';

/** The part of LiveKit's `AudioProcessorOptions` that the processor reads. */
export interface TrackOptions {
  track: MediaStreamTrack;
  audioContext?: AudioContext;
  localTrack?: { readonly isMuted: boolean };
}

/** A LiveKit `TrackProcessor`. Its settings and profile can be set before it starts, and outlast restarts. */
export interface StillroomProcessor extends Controls {
  readonly name: string;
  readonly processedTrack?: MediaStreamTrack;
  init(options: TrackOptions): Promise<void>;
  restart(options: TrackOptions): Promise<void>;
  destroy(): Promise<void>;
}

/** Makes a processor for `LocalAudioTrack.setProcessor`. */
export function stillroomProcessor(options?: Options): StillroomProcessor;
