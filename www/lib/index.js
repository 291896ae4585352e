// For livekit.js, jitsi.js and react.js, which must share this module's compiled engine and background thread.
export { stillroomEffect } from './adapters/jitsi.js';
export { stillroomProcessor } from './adapters/livekit.js';
export { isSupported } from './assets.js';
export { checkProfile, checkVoice, preload } from './background.js';
export { denoiseBuffer, learnProfile, learnVoice } from './buffer.js';
export { createDenoiser } from './node.js';
export { Route } from './route.js';
export { denoiseStream, MICROPHONE, withBrowserSuppression } from './stream.js';
