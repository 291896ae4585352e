import { keepRunning, ownContext } from './context.js';
import { abortError, StillroomError } from './errors.js';
import { createDenoiser } from './node.js';
import { demand } from './options.js';
import { guarded, throwIfEnded } from './waiting.js';

/** @param {MediaStream} stream */
export function audioTrack(stream) {
  demand(typeof stream?.getAudioTracks === 'function', 'The input must be a MediaStream.');
  const [track] = stream.getAudioTracks();
  if (!track) throw new StillroomError('no-audio-track', 'The stream has no audio track.');
  return track;
}

/** Carries audio from one track to another: unchanged at first, and through a denoiser once it is ready. */
export class Route {
  #life = new AbortController();
  #destination;
  /** Chromium gives Web Audio silence for a remote track, unless an element holds it too. It never plays. */
  #holder = Object.assign(new Audio(), { muted: true });
  /** @type {MediaStreamAudioSourceNode | undefined} */
  #source;
  /** @type {import('./types/index.js').DenoiserNode | undefined} */
  #node;

  /**
   * @param {MediaStreamTrack} input
   * @param {AudioContext} [context] never closed by the route; without one, the route makes its own
   */
  constructor(input, context) {
    demand(!context || context instanceof AudioContext, 'context must be an AudioContext.');
    throwIfEnded({ context });
    this.context = context ?? ownContext(this.#life.signal);
    this.#destination = this.context.createMediaStreamDestination();
    this.#destination.channelCount = 1;
    this.output = audioTrack(this.#destination.stream);
    this.setInput(input);
  }

  /** Resumes a borrowed context as the route would its own. */
  keepRunning() {
    keepRunning(this.context, this.#life.signal);
  }

  /** @param {MediaStreamTrack} input */
  setInput(input) {
    if (this.#life.signal.aborted) return;
    const stream = new MediaStream([input]);
    const source = this.context.createMediaStreamSource(stream);
    this.#holder.srcObject = stream;
    this.#source?.disconnect();
    this.#source = source;
    source.connect(this.#node ?? this.#destination);
  }

  /** @param {import('./types/index.js').Options} options */
  async denoise(options) {
    const life = this.#life.signal;
    const loading = new AbortController();
    try {
      return await guarded({ life, signal: options.signal }, async () => {
        const node = await createDenoiser(this.context, { ...options, signal: loading.signal });
        this.#node = node;
        if (life.aborted) node.destroy();
        this.#source?.disconnect();
        this.#source?.connect(node).connect(this.#destination);
        return node;
      });
    } finally {
      loading.abort();
    }
  }

  stop() {
    this.#source?.disconnect();
    this.#source = undefined;
    this.#holder.srcObject = null;
    this.#node?.destroy();
    this.output.stop();
    this.#life.abort(abortError('The denoiser was stopped.'));
  }
}
