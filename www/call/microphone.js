import { MICROPHONE } from 'stillroom';

const STORAGE_KEY = 'stillroom-call-microphone';
/** The reasons for which another microphone may still open. */
const GONE = ['OverconstrainedError', 'NotFoundError', 'NotReadableError'];

let chosen = '';
try {
  chosen = localStorage.getItem(STORAGE_KEY) ?? '';
} catch {} // with storage blocked, the choice lasts as long as the page

/**
 * Calls a listener whenever a microphone may have come or gone, or been allowed.
 * @param {() => void} listener
 * @param {AbortSignal} [signal]
 */
export function onAvailability(listener, signal) {
  navigator.mediaDevices?.addEventListener('devicechange', listener, { signal });
  navigator.permissions?.query({ name: 'microphone' }).then(
    (permission) => permission.addEventListener('change', listener, { signal }),
    () => {}, // Firefox before 132 cannot tell
  );
}

/**
 * Opens the chosen microphone, or any while that is missing.
 * @param {MediaTrackConstraints | false} video
 * @param {string} device
 * @returns {Promise<MediaStream>}
 */
function capture(video, device = chosen) {
  const audio = device ? { ...MICROPHONE, deviceId: { exact: device } } : MICROPHONE;
  return navigator.mediaDevices.getUserMedia({ audio, video }).catch((error) => {
    if (device && GONE.includes(error.name)) return capture(video, '');
    throw error;
  });
}

/** @param {MediaStream} stream */
function stopAll(stream) {
  for (const track of stream.getTracks()) track.stop();
}

/** Keeps a microphone open for one call, and a list of them in a picker. */
export class Microphone {
  #picker;
  #signal;
  /** @type {MediaStreamTrack | undefined} */
  #track;
  #turn = 0;
  #following = false;
  /** Takes each microphone after the first. */
  onSwap = (/** @type {MediaStream} */ _stream) => {};
  onError = (/** @type {Error} */ _error) => {};

  /**
   * @param {HTMLSelectElement} picker
   * @param {AbortSignal} signal stops every track
   */
  constructor(picker, signal) {
    this.#picker = picker;
    this.#signal = signal;
  }

  /** @param {MediaTrackConstraints} video */
  async open(video) {
    const stream = await capture(video).catch(() => {
      this.#signal.throwIfAborted();
      return capture(false); // a call without a camera is still a call
    });
    this.#hold(stream);
    return stream;
  }

  /** From now on, follows the picker and the devices. */
  async follow() {
    const signal = this.#signal;
    this.#following = true;
    this.#picker.addEventListener('change', () => this.#choose(this.#picker.value), { signal });
    onAvailability(() => this.#review(), signal);
    await this.#review();
  }

  /** @param {string} device */
  #choose(device) {
    chosen = device;
    this.#swap();
    try {
      localStorage.setItem(STORAGE_KEY, device);
    } catch {}
  }

  /** Swaps if the microphone is lost, or if the chosen one is back. */
  async #review() {
    const devices = await this.#list();
    const back = devices.includes(chosen) && this.#track?.getSettings().deviceId !== chosen;
    if (back || this.#track?.readyState !== 'live') await this.#swap();
  }

  async #swap() {
    if (this.#signal.aborted) return;
    const turn = ++this.#turn;
    this.#track?.stop(); // phones open only one microphone at a time
    try {
      const stream = await capture(false);
      if (turn !== this.#turn) return stopAll(stream); // a later choice wins
      this.#hold(stream);
      this.onSwap(stream);
    } catch (error) {
      if (turn !== this.#turn || this.#signal.aborted) return;
      this.onError(/** @type {Error} */ (error));
    }
    await this.#list();
  }

  /** @param {MediaStream} stream */
  #hold(stream) {
    this.#signal.addEventListener('abort', () => stopAll(stream));
    if (this.#signal.aborted) stopAll(stream);
    this.#signal.throwIfAborted();
    [this.#track] = stream.getAudioTracks();
    this.#track.onended = () => this.#following && this.#swap(); // until then, nobody would take the new one
  }

  async #list() {
    const devices = await navigator.mediaDevices.enumerateDevices();
    const microphones = devices.filter(({ kind, deviceId }) => kind === 'audioinput' && deviceId);
    this.#picker.replaceChildren(...microphones.map(({ label, deviceId }) => new Option(label, deviceId)));
    this.#picker.value = (this.#track?.readyState === 'live' && this.#track.getSettings().deviceId) || chosen;
    return microphones.map(({ deviceId }) => deviceId);
  }
}
