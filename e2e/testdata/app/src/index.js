import { createDenoiser, learnProfile } from 'stillroom';
import { stillroomEffect } from 'stillroom/jitsi';
import { stillroomProcessor } from 'stillroom/livekit';

Object.assign(globalThis, {
  createDenoiser,
  learnProfile,
  effect: stillroomEffect(),
  processor: stillroomProcessor(),
});
