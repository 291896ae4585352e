// The sound's path. Every source plays through the real denoiser, beside a copy delayed to match it:
//
//   input ─┬─ delay ─ dry ─┬─ speaker
//          └─ node ── wet ─┘
//
// So Original, Cleaned and Removed are three mixes of the same two aligned signals.

import { createDenoiser } from 'stillroom';
import { assets } from './assets.js';
import { context } from './context.js';
import { on, warn } from './notice.js';
import { state, update, watch } from './state.js';

const GLIDE_SECONDS = 0.006; // a time constant: heard as instant, but with no click
const RETIRE_MILLISECONDS = 1000; // ample for a warm-up and a glide
const MIXES = { original: [1, 0], cleaned: [0, 1], removed: [1, -1] };

export const input = new GainNode(context, { channelCount: 1, channelCountMode: 'explicit' });
export const dry = new AnalyserNode(context, { fftSize: 32768 });
export const wet = new AnalyserNode(context, { fftSize: 32768 });

const silent = () => new GainNode(context, { gain: 0 });
const [dryMix, wetMix, speaker] = [silent(), silent(), silent()];
dry.connect(dryMix).connect(speaker);
wet.connect(wetMix).connect(speaker).connect(context.destination);

/**
 * @param {GainNode} node
 * @param {number} gain
 */
const glide = (node, gain, wait = 0) =>
  node.gain
    .cancelScheduledValues(context.currentTime)
    .setTargetAtTime(gain, context.currentTime + wait, GLIDE_SECONDS);

watch(['heard', 'holding'], ({ heard, holding }) => {
  const [dryGain, wetGain] = MIXES[holding ? 'original' : heard];
  glide(dryMix, dryGain);
  glide(wetMix, wetGain);
});

watch(['playing', 'monitoring'], ({ playing, monitoring }) => glide(speaker, Number(playing || monitoring)));

/** A new engine listens for a moment before it is heard, if there is sound to listen to. */
const warmUpSeconds = () => (state.playing || state.microphone ? 0.25 : 0);

/** Fades a node into the path, and returns what takes it out. @param {import('stillroom').DenoiserNode} node */
function patch(node) {
  const delay = new DelayNode(context, { delayTime: node.latency });
  const fades = [silent(), silent()];
  input.connect(delay).connect(fades[0]).connect(dry);
  input.connect(node).connect(fades[1]).connect(wet);
  for (const fade of fades) glide(fade, 1, warmUpSeconds());
  return () => {
    for (const fade of fades) glide(fade, 0, warmUpSeconds());
    setTimeout(() => {
      for (const branch of [delay, node]) input.disconnect(branch);
      for (const fade of fades) fade.disconnect();
      node.destroy();
    }, RETIRE_MILLISECONDS);
  };
}

let loading = new AbortController();
let unpatch = () => {};

async function replaceNode() {
  const { engine, tau, limit, room } = state;
  loading.abort();
  loading = new AbortController();
  const options = { engine, tau, limit, profile: room?.profile, assets, signal: loading.signal };
  const node = await createDenoiser(context, options);
  on(node, 'error', () =>
    warn('The engine stopped, so the sound is not being cleaned. Choose another engine, or reload.'),
  );
  unpatch();
  unpatch = patch(node);
  update({ node });
  return node;
}

/** @type {ReturnType<typeof replaceNode>} The node for the present engine and recording, once it is in the path. */
export let freshNode;

// Each recording starts on an engine that has heard nothing else, as its picture and its download do.
watch(['engine', 'recording'], () => {
  freshNode = replaceNode();
  return freshNode;
});

watch(['node', 'tau', 'limit'], ({ node, tau, limit }) => {
  if (!node) return;
  node.tau.value = tau;
  node.limit.value = limit;
});

watch(['node', 'room'], async ({ node, room }) => {
  await node?.setProfile(room?.profile ?? null);
  update({ lessons: state.lessons + 1 });
});
