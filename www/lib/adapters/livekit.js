/** @import * as Api from '../types/livekit.js' */

import { throwIfUnsupported } from '../assets.js';
import { keepMute, Route } from '../route.js';
import { Adapter } from './adapter.js';

// LiveKit's own context is not used: it may be suspended or replaced, and if it also plays the call,
// as with `webAudioMix`, iOS stops it in the background.
class Processor extends Adapter {
  name = 'stillroom';

  get processedTrack() {
    return this.route?.output;
  }

  /** @param {Api.TrackOptions} options */
  async init({ track }) {
    throwIfUnsupported();
    const route = new Route(track);
    keepMute(this.route?.output, route.output);
    this.stop(...this.routes.filter(({ input }) => input === track));
    try {
      await this.start(route);
    } catch (error) {
      this.stop(route); // LiveKit keeps sending the microphone's own track
      throw error;
    }
  }

  /** @param {Api.TrackOptions} options */
  async restart({ track, localTrack }) {
    // LiveKit mutes a new track only after this call, and by then it would have been heard.
    if (localTrack?.isMuted) track.enabled = false;
    const last = this.route;
    if (last?.node && last.output.readyState === 'live') return last.setInput(track);
    const route = new Route(track, undefined, last);
    if (last) this.stop(last);
    await this.startOrPass(route); // a rejection would leave the call silent
  }

  async destroy() {
    // A track that LiveKit stops destroys its processor, even one that has moved on to a newer track.
    const ended = this.routes.find((route) => route !== this.route && route.input.readyState === 'ended');
    this.stop(...(ended ? [ended] : this.routes));
  }
}

/** @type {typeof Api.stillroomProcessor} */
export function stillroomProcessor(options = {}) {
  return /** @type {Api.StillroomProcessor} */ (new Processor(options));
}
