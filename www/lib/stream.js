import { throwIfUnsupported } from './assets.js';
import { audioTrack, Route } from './route.js';

export const MICROPHONE = Object.freeze({
  echoCancellation: true,
  noiseSuppression: false,
  autoGainControl: false,
  voiceIsolation: false,
});

/** @type {typeof import('./types/index.js').denoiseStream} */
export async function denoiseStream(input, options = {}) {
  throwIfUnsupported();
  const route = new Route(audioTrack(input), options.context);
  const node = await route.denoise(options).catch((error) => {
    route.stop();
    throw error;
  });
  const stream = new MediaStream([route.output, ...input.getVideoTracks()]);
  return {
    stream,
    node,
    setInput(next) {
      route.setInput(audioTrack(next));
      const videos = next.getVideoTracks();
      if (videos.length === 0) return;
      for (const track of stream.getVideoTracks()) stream.removeTrack(track);
      for (const track of videos) stream.addTrack(track);
    },
    stop: () => route.stop(),
  };
}
