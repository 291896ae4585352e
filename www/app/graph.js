// The sound's path. Every source plays through the real denoiser, beside a twin in bypass, which
// mixes the channels down and delays them in just the same way:
//
//   input ─┬─ twin ─┬─────────── dry ─┬─ out ─ speaker
//          │        └─ kept ─┐        │
//          └─ node ─── rest ─┴── wet ─┘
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

export const input = new GainNode(context);
export const [dry, wet, out] = [0, 0, 0].map(() => new AnalyserNode(context, { fftSize: 32768 }));

const silent = () => new GainNode(context, { gain: 0 });
const [kept, rest, dryMix, wetMix, speaker] = [silent(), new GainNode(context), silent(), silent(), silent()];
dry.connect(kept).connect(wet);
rest.connect(wet);
dry.connect(dryMix).connect(out);
wet.connect(wetMix).connect(out).connect(speaker).connect(context.destination);

/**
 * Also drops any glide that was to start later.
 * @param {GainNode} node
 * @param {number} gain
 */
function glide(node, gain, wait = 0) {
  const time = context.currentTime + wait;
  node.gain.cancelScheduledValues(time).setTargetAtTime(gain, time, GLIDE_SECONDS);
}

watch(['heard'], ({ heard }) => {
  glide(dryMix, MIXES[heard][0]);
  glide(wetMix, MIXES[heard][1]);
});

watch(['playing', 'monitoring'], ({ playing, monitoring }) => glide(speaker, Number(playing || monitoring)));

/** Lets the dry sound through in some stretches: in order, apart, and in seconds from now. @param {number[][]} stretches */
export function passDry(stretches) {
  const turn = (/** @type {number} */ gain, /** @type {number} */ wait) => {
    glide(kept, gain, Math.max(wait, 0));
    glide(rest, 1 - gain, Math.max(wait, 0));
  };
  turn(0, 0);
  for (const [from, to] of stretches) {
    turn(1, from);
    turn(0, to);
  }
}

/** A new engine listens for a moment before it is heard, if there is sound to listen to. */
const warmUpSeconds = () => (state.playing || state.microphone ? 0.25 : 0);

/**
 * Fades a node into the path, and returns what takes it out.
 * @param {import('stillroom').DenoiserNode} node
 * @param {AudioNode} target
 */
function patch(node, target) {
  const fade = silent();
  input.connect(node).connect(fade).connect(target);
  glide(fade, 1, warmUpSeconds());
  return () => {
    glide(fade, 0, warmUpSeconds());
    setTimeout(() => {
      input.disconnect(node);
      fade.disconnect();
      node.destroy();
    }, RETIRE_MILLISECONDS);
  };
}

/** @type {(() => void)[]} */
let patched = [];

// Each recording starts on an engine that has heard nothing else, as its picture and its download do.
watch(['engine', 'recording'], async ({ engine, settings, recording }, signal) => {
  const twin = await createDenoiser(context, { engine, limit: 0, assets, signal });
  twin.bypass = true;
  const node = await createDenoiser(context, { ...settings, assets, signal }).catch((error) => {
    twin.destroy();
    throw error;
  });
  on(node, 'error', () =>
    warn('The engine stopped, so the sound is not being cleaned. Choose another engine, or reload.'),
  );
  for (const unpatch of patched) unpatch();
  patched = [patch(twin, dry), patch(node, rest)];
  update({ path: { node, engine, recording } });
});

watch(['node', 'tau', 'limit', 'focus'], ({ node, tau, limit, focus }) => {
  if (!node) return;
  node.tau.value = tau;
  node.limit.value = limit;
  node.focus = focus;
});

watch(['node', 'room'], async ({ node, room }) => {
  await node?.setProfile(room?.profile ?? null);
  update({ lessons: state.lessons + 1 });
});

watch(['node', 'voice'], ({ node, voice }) => node?.setVoice(voice?.profile ?? null));
