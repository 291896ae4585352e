import { denoiseStream } from 'stillroom';
import { loopback } from './loopback.js';
import { Microphone, onAvailability } from './microphone.js';

/** @type {(id: string) => any} */
const byId = (id) => document.getElementById(id);
/** @type {HTMLVideoElement[]} */
const [local, remote] = ['local', 'remote'].map(byId);
/** @type {HTMLInputElement[]} */
const [mute, enabled, tau, focus, listen] = ['mute', 'enabled', 'tau', 'focus', 'listen'].map(byId);
/** @type {HTMLButtonElement[]} */
const [button, learnRoom, learnVoice] = ['call', 'learn', 'learn-voice'].map(byId);
/** @type {HTMLProgressElement} */
const progress = byId('progress');
/** @type {HTMLFieldSetElement} */
const controls = byId('controls');

/** @type {Record<string, string>} */
const ADVICE = {
  NotAllowedError: 'The microphone was refused. Allow it in the address bar.',
  NotFoundError: 'No microphone was found. Plug one in.',
  NotReadableError: 'The microphone could not be opened. Close other apps that use it, then try again.',
};

/** @param {string} text */
function say(text) {
  byId('status').textContent = text;
}

/** @param {Error} error */
function complain(error) {
  if (error.name !== 'AbortError') say(ADVICE[error.name] ?? error.message);
}

/** @param {AbortSignal} signal ends the call */
async function call(signal) {
  say('Connecting…');
  const microphone = new Microphone(byId('microphone'), signal);
  const camera = await microphone.open({ width: 480, frameRate: 15 });
  const { stream, node, setInput, stop } = await denoiseStream(camera, { signal });
  signal.addEventListener('abort', stop);
  node.addEventListener('error', ({ detail }) => complain(detail));

  const apply = () => {
    // Muting the cleaned track, not the microphone, lets the engine hear that a muted user is talking.
    stream.getAudioTracks()[0].enabled = !mute.checked;
    node.limit.value = enabled.checked ? 100 : 0; // unlike bypass, this keeps the indicator alive
    node.tau.value = tau.valueAsNumber;
    node.focus = focus.checked;
    byId('tau-value').value = tau.value;
    remote.muted = !listen.checked;
    byId('speaking').hidden = !node.speaking || mute.checked;
    byId('muted-hint').hidden = !node.speaking || !mute.checked;
  };
  controls.addEventListener('input', apply, { signal });
  node.addEventListener('speaking', apply);
  apply();
  offerLearning(node, signal);

  const { received, close } = await loopback(stream);
  signal.addEventListener('abort', close);
  if (signal.aborted) return close();
  local.srcObject = stream;
  remote.srcObject = received;
  controls.disabled = false;
  say('Connected.');

  microphone.onSwap = (next) => {
    setInput(next);
    say('Connected.');
  };
  microphone.onError = complain;
  await microphone.follow();
}

/** @type {Uint8Array | null} It identifies a person, so this page keeps it only until it is closed. */
let voice = null;

/**
 * @param {import('stillroom').DenoiserNode} node
 * @param {AbortSignal} signal
 */
function offerLearning(node, signal) {
  // With no learned voice, "Only my voice" keeps the nearest one.
  const applyVoice = () => node.setVoice(focus.checked ? voice : null).catch(complain);
  focus.addEventListener('input', applyVoice, { signal });
  applyVoice();

  /** @param {import('stillroom').LearnOptions} options */
  const keepVoice = async (options) => {
    voice = await node.learnVoice(options);
    node.focus = focus.checked = true;
  };
  const onRoom = () =>
    capture('Stay quiet for five seconds…', 'Your room is learned.', (options) => node.learnNoise(options));
  const onVoice = () => capture('Talk for ten seconds…', 'Your voice is learned.', keepVoice);
  learnRoom.addEventListener('click', onRoom, { signal });
  learnVoice.addEventListener('click', onVoice, { signal });
}

/**
 * @param {string} request
 * @param {string} thanks
 * @param {(options: import('stillroom').LearnOptions) => Promise<unknown>} learn
 */
async function capture(request, thanks, learn) {
  const onProgress = (/** @type {number} */ fraction) => {
    progress.value = fraction;
  };
  say(request);
  onProgress(0);
  learnRoom.disabled = learnVoice.disabled = true;
  progress.hidden = false;
  await learn({ onProgress }).then(() => say(thanks), complain);
  learnRoom.disabled = learnVoice.disabled = false;
  progress.hidden = true;
}

/** @type {AbortController | undefined} */
let current;

function hangUp() {
  current?.abort();
  current = undefined;
  local.srcObject = remote.srcObject = null;
  controls.disabled = true;
  button.textContent = 'Start the call';
  say('');
}

// Between calls, advice about a microphone is out of date once the microphones change.
onAvailability(() => current || say(''));

button.addEventListener('click', ({ detail: clicks }) => {
  if (clicks > 1) return; // a double click must not hang up
  if (current) return hangUp();
  current = new AbortController();
  const { signal } = current;
  button.textContent = 'Hang up';
  call(signal).catch((error) => {
    if (signal.aborted) return;
    hangUp();
    complain(error);
  });
});
