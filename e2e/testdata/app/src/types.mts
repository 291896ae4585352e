import { createLocalAudioTrack, Room } from 'livekit-client';
import { createDenoiser, denoiseStream, MICROPHONE } from 'stillroom';
import { stillroomEffect } from 'stillroom/jitsi';
import { stillroomProcessor } from 'stillroom/livekit';
import { createProcessor } from 'stillroom/pcm';
import { useDenoised } from 'stillroom/react';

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
node.addEventListener('speaking', ({ detail }) => detail satisfies boolean);
export const useVoice = async () => useDenoised(stream, { focus: true }).node?.learnVoice();
(await createProcessor({ sampleRate: 16000 })).process(new Int16Array(160)) satisfies Int16Array;
// @ts-expect-error: the baselines are not in the browser build
await createDenoiser(node.context, { engine: 'wiener' });
