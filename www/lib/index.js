// For livekit.js and jitsi.js, which must share this module's compiled engine and background thread.
export { stillroomEffect } from './adapters/jitsi.js';
export { stillroomProcessor } from './adapters/livekit.js';
export { isSupported } from './assets.js';
export { checkProfile, preload } from './background.js';
export { denoiseBuffer, learnProfile } from './buffer.js';
export { createDenoiser } from './node.js';
export { denoiseStream, MICROPHONE } from './stream.js';
