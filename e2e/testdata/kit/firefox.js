import './globals.js';
import { denoiseBuffer, denoiseStream, learnProfile, MICROPHONE, preload } from '/lib/index.js';
import { loop, record, render } from './kit.js';

async function mainPath() {
  await preload();
  const file = await (await fetch('/scene.wav')).arrayBuffer();
  const scene = await new OfflineAudioContext(1, 1, 48000).decodeAudioData(file);
  const noisy = scene.getChannelData(0);
  const profile = await learnProfile(scene, { learn: [0, 2] });
  const node = await render([noisy], 48000, { profile });
  const buffer = (await denoiseBuffer(scene, { profile })).getChannelData(0);

  // Firefox's fake microphone only plays a tone, so the noise and the voice are swapped in after it.
  const call = await denoiseStream(await navigator.mediaDevices.getUserMedia({ audio: MICROPHONE }));
  call.setInput(loop(noisy.subarray(0, 96000)));
  await call.node.learnNoise({ seconds: 1.5 });
  call.setInput(loop(noisy));
  const stream = await record(call.stream.getAudioTracks()[0], 5);
  call.stop();
  return { node: [...node], buffer: [...buffer], stream: [...stream] };
}

const results = await mainPath().catch((error) => ({ error: `${error}\n${error.stack}` }));
await fetch('/results', { method: 'POST', body: JSON.stringify(results) });
