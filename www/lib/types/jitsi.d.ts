import type { Controls, StreamOptions } from './index.js';

/** A Jitsi stream effect. Its settings and profile can be set before it starts, and outlast restarts. */
export interface StillroomEffect extends Controls {
  isEnabled(track: { isAudioTrack(): boolean }): boolean;
  /** The stream carries the unchanged voice until the engine has loaded. */
  startEffect(stream: MediaStream): MediaStream;
  stopEffect(): void;
}

/** Makes an effect for `JitsiLocalTrack.setEffect`. */
export function stillroomEffect(options?: StreamOptions): StillroomEffect;
