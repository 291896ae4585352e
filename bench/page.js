// The measures that are taken in the browser. Each resolves to milliseconds.

/** @import * as Stillroom from 'stillroom' */
/** @typedef {Stillroom.Engine | 'focus' | 'voice'} Ours An engine, or a setting of the default one. */
/** @typedef {Ours | keyof typeof PEERS} Denoiser */
/** @typedef {{ url: string, rate: number, seconds: number }} Clip The file at `url`, repeated for `seconds`. */

const PEERS = {
  GTCRN: { folder: 'gtcrn', node: 'GtcrnWorkletNode', wasm: 'gtcrn.wasm' },
  RNNoise: { folder: 'rnnoise', node: 'RnnoiseWorkletNode', wasm: 'rnnoise_simd.wasm' },
  Speex: { folder: 'speex', node: 'SpeexWorkletNode', wasm: 'speex.wasm' },
};

/** @type {typeof Stillroom} */
const stillroom = await import(`${origin}/lib/index.js`);
/** @type {Record<string, new (context: BaseAudioContext, options: object) => AudioWorkletNode>} */
const peerNodes = await import(`${origin}/peers/index.js`);

const download = async (/** @type {string} */ url) => (await fetch(url)).arrayBuffer();

/**
 * @param {Denoiser} denoiser
 * @returns {denoiser is keyof typeof PEERS}
 */
const isPeer = (denoiser) => denoiser in PEERS;

/**
 * @param {Ours} ours
 * @returns {Promise<Stillroom.Options>}
 */
async function optionsFor(ours) {
  if (ours === 'focus') return { focus: true };
  if (ours !== 'voice') return { engine: ours };
  return { voice: await stillroom.learnVoice(await load({ url: '/talk.wav', rate: 48000, seconds: 15 })) };
}

/** A peer has no ready signal, but sets `this.processor` once it has loaded. */
const ANNOUNCE = `Object.defineProperty(AudioWorkletProcessor.prototype, 'processor', {
  set(value) {
    Object.defineProperty(this, 'processor', { value, writable: true });
    this.port.postMessage('ready');
  },
});`;

/**
 * @param {Denoiser} denoiser
 * @param {BaseAudioContext} context
 * @returns {Promise<AudioNode>} a node that is ready to clean
 */
async function create(denoiser, context) {
  if (!isPeer(denoiser)) return stillroom.createDenoiser(context, await optionsFor(denoiser));
  const peer = PEERS[denoiser];
  const source = `import '${origin}/peers/${peer.folder}/workletProcessor.js'; ${ANNOUNCE}`;
  const [wasmBinary] = await Promise.all([
    download(`/peers/${peer.wasm}`),
    context.audioWorklet.addModule(URL.createObjectURL(new Blob([source], { type: 'text/javascript' }))),
  ]);
  const node = new peerNodes[peer.node](context, { wasmBinary, maxChannels: 1 });
  await new Promise((ready) => {
    node.port.onmessage = ready;
  });
  return node;
}

/** @param {Clip} clip */
async function load({ url, rate, seconds }) {
  const period = await new OfflineAudioContext(1, 1, rate).decodeAudioData(await download(url));
  const buffer = new AudioBuffer({ length: seconds * rate, sampleRate: rate });
  for (let at = 0; at < buffer.length; at += period.length) {
    buffer.copyToChannel(period.getChannelData(0), 0, at);
  }
  return buffer;
}

/** @param {() => Promise<unknown>} work */
async function time(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/**
 * @param {AudioBuffer} buffer
 * @param {(context: BaseAudioContext) => Promise<AudioNode>} makeNode
 * @returns {Promise<() => Promise<AudioBuffer>>} a function that renders the buffer through the node
 */
async function connect(buffer, makeNode) {
  const context = new OfflineAudioContext(1, buffer.length, buffer.sampleRate);
  const source = new AudioBufferSourceNode(context, { buffer });
  const node = await makeNode(context);
  source.connect(node).connect(context.destination);
  source.start();
  /** @type {Promise<never>} An engine that has failed passes the sound through, very quickly. */
  const failure = new Promise((_, reject) => {
    node.addEventListener('error', reject);
    node.addEventListener('processorerror', reject);
  });
  return () => Promise.race([context.startRendering(), failure]);
}

/**
 * Rendering through a node that is ready, less the time of an empty graph.
 * @param {Denoiser} denoiser
 * @param {Clip} clip
 */
export async function worklet(denoiser, clip) {
  const buffer = await load(clip);
  const empty = await time(await connect(buffer, async (context) => new GainNode(context)));
  return (await time(await connect(buffer, (context) => create(denoiser, context)))) - empty;
}

/**
 * From one buffer to another, with the set-up. A peer does that by rendering offline.
 * @param {Denoiser} denoiser
 * @param {Clip} clip
 */
export async function denoiseBuffer(denoiser, clip) {
  const buffer = await load(clip);
  if (isPeer(denoiser))
    return time(async () => (await connect(buffer, (context) => create(denoiser, context)))());
  const options = await optionsFor(denoiser);
  return time(() => stillroom.denoiseBuffer(buffer, options));
}

/**
 * Until a node is ready to clean, with its files fetched from this computer.
 * @param {Denoiser} denoiser
 */
export async function ready(denoiser) {
  const context = new AudioContext({ sampleRate: 48000 });
  await context.resume();
  return time(() => create(denoiser, context));
}

/**
 * From the end of a live capture until what was learned is in use.
 * @param {'learnNoise' | 'learnVoice'} method
 * @param {Clip} clip
 */
export async function capture(method, clip) {
  const context = new AudioContext({ sampleRate: clip.rate });
  const source = new AudioBufferSourceNode(context, { buffer: await load(clip), loop: true });
  const node = await stillroom.createDenoiser(context);
  source.connect(node).connect(context.destination);
  source.start();
  let heard = 0;
  await node[method]({
    seconds: clip.seconds,
    onProgress() {
      heard = performance.now();
    },
  });
  const wait = performance.now() - heard;
  await context.close();
  return wait;
}
