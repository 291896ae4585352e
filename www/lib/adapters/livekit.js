/** @import * as Api from '../types/livekit.js' */

import { throwIfUnsupported } from '../assets.js';
import { Route } from '../route.js';
import { Adapter } from './adapter.js';

/** @param {AudioContext | undefined} context */
const ifOpen = (context) => (context?.state === 'closed' ? undefined : context);

class Processor extends Adapter {
  name = 'stillroom';
  /** @type {AudioContext | undefined} */
  #context;

  get processedTrack() {
    return this.route?.output;
  }

  /** @param {Api.TrackOptions} options */
  async init({ track, audioContext }) {
    throwIfUnsupported();
    this.#context = ifOpen(audioContext);
    const route = this.#newRoute(track);
    try {
      await this.start(route);
    } catch (error) {
      if (this.route === route) this.stop(); // LiveKit keeps sending the microphone's own track
      throw error;
    }
  }

  /** @param {Api.TrackOptions} options */
  async restart({ track, audioContext, localTrack }) {
    // LiveKit mutes a new track only after this call, and by then it would have been heard.
    if (localTrack?.isMuted) track.enabled = false;
    this.#context = ifOpen(audioContext) ?? ifOpen(this.#context); // older versions pass none
    const { route } = this;
    if (route?.output.readyState === 'live' && ifOpen(route.context) === (this.#context ?? route.context)) {
      route.setInput(track);
    } else {
      await this.startOrPass(this.#newRoute(track)); // a rejection would leave the call silent
    }
  }

  async destroy() {
    this.stop();
  }

  /** @param {MediaStreamTrack} track */
  #newRoute(track) {
    const route = new Route(track, this.#context);
    route.keepRunning(); // LiveKit may leave its context suspended, since a plain track does not need it
    return route;
  }
}

/** @type {typeof Api.stillroomProcessor} */
export function stillroomProcessor(options = {}) {
  return /** @type {Api.StillroomProcessor} */ (new Processor(options));
}
