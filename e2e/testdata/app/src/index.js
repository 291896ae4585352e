import { createDenoiser, learnProfile } from 'stillroom';
import { stillroomEffect } from 'stillroom/jitsi';
import { stillroomProcessor } from 'stillroom/livekit';
import { createProcessor } from 'stillroom/pcm';
import { useDenoised } from 'stillroom/react';

Object.assign(globalThis, {
  createDenoiser,
  learnProfile,
  createProcessor,
  useDenoised,
  makeWorker: () => new Worker(new URL('./worker.js', import.meta.url), { type: 'module' }),
  effect: stillroomEffect(),
  processor: stillroomProcessor(),
});
