// Records the microphone as it is, then plays that back through the denoiser, so that speakers cannot howl.
// Every take stays until the page is closed.

import { readRecording } from './decode.js';
import { byId, make } from './dom.js';
import { on, onPress } from './notice.js';
import { edited, show, state, update, watch } from './state.js';
import { clock } from './text.js';
import { work } from './work.js';

const MAX_SECONDS = 120;

const button = byId('record', HTMLButtonElement);
const label = button.textContent;

/** @type {string[]} */
const takes = [];

/**
 * @param {MediaStream} microphone
 * @param {AbortSignal} signal Ends the recording.
 * @returns {Promise<Blob>}
 */
function record(microphone, signal) {
  const recorder = new MediaRecorder(microphone, { audioBitsPerSecond: 256_000 });
  let left = MAX_SECONDS;
  const tick = () => {
    button.textContent = `Stop and play (${clock(left)})`;
    if (left-- === 0) update({ taking: false });
  };
  recorder.start();
  const timer = setInterval(tick, 1000);
  tick();
  signal.onabort = () => {
    clearInterval(timer);
    button.textContent = label;
    if (recorder.state !== 'inactive') recorder.stop();
  };
  return new Promise((resolve) => recorder.addEventListener('dataavailable', ({ data }) => resolve(data)));
}

/** @param {string} take */
const play = (take) => show({ take, started: true });

/**
 * @param {string} take
 * @param {number} seconds
 */
function offer(take, seconds) {
  const chip = make('button', { className: 'icon play' }, take, make('small', {}, clock(seconds)));
  on(chip, 'click', () => (state.place === take ? update({ started: !state.playing }) : play(take)));
  watch(['place', 'playing', 'taking'], ({ place, playing, taking }) => {
    chip.ariaPressed = `${place === take}`;
    chip.classList.toggle('playing', place === take && playing);
    chip.disabled = taking;
  });
  byId('takes', HTMLElement).append(chip);
}

watch(['taking'], async ({ taking, microphone }, signal) => {
  if (!taking || !microphone) return;
  const sound = await record(microphone, signal);
  if (sound.size === 0) throw new Error('Nothing was recorded. Record for a second or more.');
  const take = `Take ${takes.length + 1}`;
  takes.push(take);
  await work(
    { kind: 'Reading', place: take },
    (control) => readRecording(new File([sound], take, { type: sound.type }), control),
    (recording) => {
      offer(take, recording.original.duration);
      return { ...edited(take, { recording }), take: state.take || take };
    },
  );
  // A take that ended because the microphone went, or the visitor did, is kept but not played.
  if (state.microphone !== microphone || state.taking) return state.started || update({ take });
  play(take);
  byId('play', HTMLElement).focus();
});

onPress(button, () => update({ taking: !state.taking }));
watch(['capture'], ({ capture }) => {
  button.disabled = Boolean(capture);
});

addEventListener('beforeunload', (event) => {
  const unsaved = takes.some((take) => state.sheets[take]?.recording && !state.sheets[take].downloaded);
  if (unsaved || state.taking || state.saving) event.preventDefault();
});
