import type { Controls, Options } from './index.js';

/** Part of LiveKit's `AudioProcessorOptions`. */
export interface TrackOptions {
  track: MediaStreamTrack;
  /** Not used: the processor has a context of its own. */
  audioContext?: AudioContext;
  localTrack?: { readonly isMuted: boolean };
}

/** A LiveKit `TrackProcessor`. Its settings, profile and voice can be set before it starts, and outlast restarts. */
export interface StillroomProcessor extends Controls {
  readonly name: string;
  readonly processedTrack?: MediaStreamTrack;
  init(options: TrackOptions): Promise<void>;
  restart(options: TrackOptions): Promise<void>;
  destroy(): Promise<void>;
}

/** Makes a processor for `LocalAudioTrack.setProcessor`. */
export function stillroomProcessor(options?: Options): StillroomProcessor;
