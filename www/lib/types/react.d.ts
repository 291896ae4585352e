import type { DenoiserNode, StillroomError, StreamOptions } from './index.js';

export interface Denoised {
  /**
   * What to send: one audio track for as long as the component is mounted, and the microphone's video.
   * It is there from the render after the first microphone, and is unchanged sound until `node` is.
   */
  stream: MediaStream | undefined;
  node: DenoiserNode | undefined;
  /** Why the sound is not being cleaned, or why an option was refused. */
  error: StillroomError | undefined;
}

/**
 * Cleans a microphone, which may change, and may be missing between two devices. The mute is kept.
 * A changed option acts at once, apart from `assets`. Only a new `context` makes a new track.
 */
export function useDenoised(
  microphone: MediaStream | null | undefined,
  options?: Omit<StreamOptions, 'signal'>,
): Denoised;
