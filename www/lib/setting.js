import { demand } from './options.js';

/** Stands in for an AudioParam where there is no node, or where nodes come and go. */
export class Setting {
  #value;
  #range;
  #changed;

  /**
   * @param {number} value
   * @param {{ minValue: number, maxValue: number }} range
   * @param {() => void} [changed]
   */
  constructor(value, range, changed) {
    this.#value = value;
    this.#range = range;
    this.#changed = changed;
  }

  get value() {
    return this.#value;
  }

  // As an AudioParam does, it takes a slider's text, clamps, and refuses what is not finite.
  set value(value) {
    demand(Number.isFinite(Number(value)), `${value} is not a number.`);
    this.#value = Math.min(Math.max(Number(value), this.#range.minValue), this.#range.maxValue);
    this.#changed?.();
  }
}
