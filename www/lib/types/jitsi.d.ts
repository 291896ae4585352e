import type { Controls, StreamOptions } from './index.js';

/** The part of `JitsiLocalTrack` that the effect reads. */
export interface LocalTrack {
  isAudioTrack(): boolean;
  getTrack?(): MediaStreamTrack | null;
}

/**
 * A Jitsi stream effect. Its settings, profile and voice can be set before it starts, and outlast restarts.
 * It may be set on a new track before the old one is disposed of.
 */
export interface StillroomEffect extends Controls {
  isEnabled(track: LocalTrack): boolean;
  /** The stream carries the unchanged voice until the engine has loaded. */
  startEffect(stream: MediaStream): MediaStream;
  stopEffect(): void;
}

/** Makes an effect for `JitsiLocalTrack.setEffect`. */
export function stillroomEffect(options?: StreamOptions): StillroomEffect;
