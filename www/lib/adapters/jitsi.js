/** @import * as Api from '../types/jitsi.js' */

import { audioTrack, Route } from '../route.js';
import { Adapter } from './adapter.js';

class Effect extends Adapter {
  #context;
  /** @type {MediaStreamTrack | undefined} */
  #input;

  /** @param {import('../types/index.js').StreamOptions} options */
  constructor(options) {
    super(options);
    this.#context = options.context;
  }

  /** @param {{ isAudioTrack(): boolean }} track */
  isEnabled(track) {
    return track.isAudioTrack();
  }

  /** @param {MediaStream} stream */
  startEffect(stream) {
    const input = audioTrack(stream);
    this.stopEffect();
    const route = new Route(input, this.#context);
    // Jitsi mutes and unmutes only the track that it was handed last, so the mute moves to that one.
    route.output.enabled = input.enabled;
    input.enabled = true;
    this.#input = input;
    this.startOrPass(route);
    return new MediaStream([route.output]);
  }

  stopEffect() {
    if (this.#input && this.route) this.#input.enabled = this.route.output.enabled;
    this.#input = undefined;
    this.stop();
  }

  destroy() {
    this.stopEffect();
  }
}

/** @type {typeof Api.stillroomEffect} */
export function stillroomEffect(options = {}) {
  return /** @type {Api.StillroomEffect} */ (new Effect(options));
}
