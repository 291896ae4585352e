import { throwIfUnsupported } from './assets.js';
import { audioTrack, keepMute, Route } from './route.js';

export const MICROPHONE = Object.freeze({
  echoCancellation: true,
  autoGainControl: true,
  noiseSuppression: false,
  voiceIsolation: false,
});

/** @type {typeof import('./types/index.js').denoiseStream} */
export async function denoiseStream(input, options = {}) {
  throwIfUnsupported();
  const route = Route.follow(undefined, input, options.context);
  const node = await route.denoise(options).catch((error) => {
    route.stop();
    throw error;
  });
  return { stream: route.stream, node, setInput: (next) => route.setStream(next), stop: () => route.stop() };
}

/** @type {typeof import('./types/index.js').withBrowserSuppression} */
export async function withBrowserSuppression(microphone) {
  const last = audioTrack(microphone);
  const { voiceIsolation, ...asked } = /** @type {Record<string, unknown>} */ (last.getConstraints());
  const audio = { ...asked, deviceId: { exact: last.getSettings().deviceId }, noiseSuppression: true };
  last.stop(); // while it lives, Chromium gives every new track of the device its settings
  const next = audioTrack(await navigator.mediaDevices.getUserMedia({ audio }));
  keepMute(last, next);
  return new MediaStream([next, ...microphone.getVideoTracks()]);
}
