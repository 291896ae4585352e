/** @import * as Api from '../types/jitsi.js' */

import { audioTrack, keepMute, Route } from '../route.js';
import { Adapter } from './adapter.js';

// Jitsi mutes only the track that it was handed last. So the mute moves to the output at the start,
// and back to the input at the stop.
class Effect extends Adapter {
  #context;
  /** @type {Api.LocalTrack | undefined} Jitsi asks `isEnabled` about a track just before it starts on it. */
  #asked;
  /** @type {WeakMap<Route, Api.LocalTrack | undefined>} */
  #owners = new WeakMap();
  #unsettled = 0;

  /** @param {import('../types/index.js').StreamOptions} options */
  constructor(options) {
    super(options);
    this.#context = options.context;
  }

  /** @param {Api.LocalTrack} track */
  isEnabled(track) {
    if (track.isAudioTrack()) this.#asked = track;
    return track.isAudioTrack();
  }

  /** @param {MediaStream} stream */
  startEffect(stream) {
    const route = new Route(audioTrack(stream), this.#context, this.route);
    keepMute(route.input, route.output);
    route.input.enabled = true;
    this.stop(...this.routes.filter(({ input }) => input === route.input));
    this.#owners.set(route, this.#asked);
    this.startOrPass(route);
    return route.stream;
  }

  stopEffect() {
    const { routes } = this;
    if (routes.length < 2) return this.destroy();
    // Jitsi does not say which track stops. A moment later, it is the one that has let go of our output.
    for (const { input, output } of routes) keepMute(output, input);
    this.#unsettled++;
    queueMicrotask(() => {
      const left = routes.filter((route) => this.routes.includes(route));
      const released = left.filter((route) => this.#owners.get(route)?.getTrack?.() !== route.output);
      this.stop(...released.slice(0, 1));
      if (--this.#unsettled === 0) for (const { input } of this.routes) input.enabled = true;
    });
  }

  destroy() {
    for (const { input, output } of this.routes) keepMute(output, input);
    this.stop(...this.routes);
  }
}

/** @type {typeof Api.stillroomEffect} */
export function stillroomEffect(options = {}) {
  return /** @type {Api.StillroomEffect} */ (new Effect(options));
}
