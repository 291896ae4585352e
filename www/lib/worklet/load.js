// A worklet's only clock is Date.now(), which counts whole milliseconds, and a quantum takes far less.
// But the clock ticks during a quantum as often as the engine is busy, so the mean comes out right.

const MEAN_SECONDS = 2;

/** Measures the share of real time that the engine takes. */
export class LoadMeter {
  /** The milliseconds that the engine has taken in this stretch of sound. */
  busy = 0;
  load = 0;
  #seconds = 0;

  /**
   * Ends a stretch, and returns its own share.
   * @param {number} seconds
   */
  close(seconds) {
    const share = Math.max(this.busy, 0) / 1000 / seconds; // the clock can be set back
    this.busy = 0;
    this.#seconds = Math.min(this.#seconds + seconds, MEAN_SECONDS);
    this.load += ((share - this.load) * seconds) / this.#seconds;
    return share;
  }
}

// Half a second of sound is late if the engine took most of that time, or if it came a tenth too slowly.
const WINDOW_SECONDS = 0.5;
const MOST_BUSY = 0.7;
const MOST_ELAPSED = 1.1;
// The windows in a row that start an episode, and that end one.
const LATE_WINDOWS = 3;
const GOOD_WINDOWS = 10;

/** Tells when the audio thread cannot keep up. One hiccup is no overload. */
export class Pace {
  #seconds = 0;
  #busy = 0;
  #since = Number.POSITIVE_INFINITY;
  #overloaded = false;
  /** The windows in a row that have spoken against `#overloaded`. */
  #against = 0;

  /** Forgets the time that has passed in this window. */
  excuse() {
    this.#since = Number.POSITIVE_INFINITY;
  }

  /**
   * Takes a stretch of sound.
   * @param {number} seconds
   * @param {number} share of that time, which the engine took
   */
  startsOverload(seconds, share) {
    this.#seconds += seconds;
    this.#busy += share * seconds;
    if (this.#seconds + seconds / 2 < WINDOW_SECONDS) return false;
    const now = Date.now() / 1000;
    const late = this.#busy > MOST_BUSY * this.#seconds || now - this.#since > MOST_ELAPSED * this.#seconds;
    this.#since = now;
    this.#seconds = this.#busy = 0;
    this.#against = late === this.#overloaded ? 0 : this.#against + 1;
    if (this.#against < (late ? LATE_WINDOWS : GOOD_WINDOWS)) return false;
    this.#against = 0;
    this.#overloaded = late;
    return late;
  }
}
