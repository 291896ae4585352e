import { createLocalAudioTrack, Room } from 'livekit-client';
import { createDenoiser, denoiseStream, MICROPHONE } from 'stillroom';
import { stillroomEffect } from 'stillroom/jitsi';
import { stillroomProcessor } from 'stillroom/livekit';

new Room({ audioCaptureDefaults: MICROPHONE });
await (await createLocalAudioTrack(MICROPHONE)).setProcessor(stillroomProcessor());

const { stream, node } = await denoiseStream(
  await navigator.mediaDevices.getUserMedia({ audio: MICROPHONE }),
);
node.addEventListener('stats', ({ detail }) => detail.reductionDb.toFixed());
node.tau.linearRampToValueAtTime(9, 1);
new Blob([await node.learnNoise()]);
stillroomEffect({ tau: 3 }).startEffect(stream);
new GainNode(node.context).connect(await createDenoiser(node.context));
// @ts-expect-error: the baselines are not in the browser build
await createDenoiser(node.context, { engine: 'wiener' });
