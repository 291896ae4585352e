import { denoiseStream, MICROPHONE } from 'stillroom';
import { loopback } from './loopback.js';

/** @type {(id: string) => any} */
const byId = (id) => document.getElementById(id);
/** @type {HTMLVideoElement[]} */
const [local, remote] = ['local', 'remote'].map(byId);
/** @type {HTMLInputElement[]} */
const [mute, enabled, tau, listen] = ['mute', 'enabled', 'tau', 'listen'].map(byId);
/** @type {HTMLButtonElement[]} */
const [button, learn] = ['call', 'learn'].map(byId);
/** @type {HTMLSelectElement} */
const picker = byId('microphone');
/** @type {HTMLProgressElement} */
const progress = byId('progress');
/** @type {HTMLFieldSetElement} */
const controls = byId('controls');

/** @type {Record<string, string>} */
const ADVICE = {
  NotAllowedError: 'The microphone was refused. Allow it in the address bar, then try again.',
  NotFoundError: 'No microphone was found. Plug one in, then try again.',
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

/**
 * @param {MediaStreamConstraints} constraints
 * @param {AbortSignal} signal stops the tracks
 */
async function capture(constraints, signal) {
  const stream = await navigator.mediaDevices.getUserMedia(constraints);
  const stop = () => {
    for (const track of stream.getTracks()) track.stop();
  };
  signal.addEventListener('abort', stop);
  if (signal.aborted) stop();
  signal.throwIfAborted();
  return stream;
}

/** @param {MediaStreamTrack} current */
async function listMicrophones(current) {
  const devices = await navigator.mediaDevices.enumerateDevices();
  const microphones = devices.filter(({ kind }) => kind === 'audioinput');
  picker.replaceChildren(...microphones.map(({ label, deviceId }) => new Option(label, deviceId)));
  picker.value = current.getSettings().deviceId ?? '';
}

/** @param {AbortSignal} signal ends the call */
async function call(signal) {
  say('Connecting…');
  const video = { width: 480, frameRate: 15 };
  const camera = await capture({ audio: MICROPHONE, video }, signal).catch(() => {
    signal.throwIfAborted();
    return capture({ audio: MICROPHONE }, signal); // a call without a camera is still a call
  });
  let [microphone] = camera.getAudioTracks();

  const { stream, node, setInput, stop } = await denoiseStream(camera, { signal });
  signal.addEventListener('abort', stop);
  node.addEventListener('error', ({ detail }) => complain(detail));

  const apply = () => {
    // Muting the cleaned track, not the microphone, holds across a swap and lets the engine follow the room.
    stream.getAudioTracks()[0].enabled = !mute.checked;
    node.bypass = !enabled.checked;
    node.tau.value = tau.valueAsNumber;
    byId('tau-value').value = tau.value;
    remote.muted = !listen.checked;
  };
  controls.addEventListener('input', apply, { signal });
  apply();

  const refresh = () => listMicrophones(microphone);
  /** @param {MediaTrackConstraints} device */
  const swapMicrophone = async (device) => {
    await capture({ audio: { ...MICROPHONE, ...device } }, signal).then((next) => {
      setInput(next);
      microphone.stop();
      [microphone] = next.getAudioTracks();
      microphone.onended = onUnplugged;
    }, complain);
    await refresh();
  };
  const onUnplugged = () => swapMicrophone({});
  microphone.onended = onUnplugged;
  picker.addEventListener('change', () => swapMicrophone({ deviceId: { exact: picker.value } }), { signal });
  navigator.mediaDevices.addEventListener('devicechange', refresh, { signal });
  learn.addEventListener('click', () => learnRoom(node), { signal });
  await refresh();

  const { received, close } = await loopback(stream);
  signal.addEventListener('abort', close);
  if (signal.aborted) return close();
  local.srcObject = stream;
  remote.srcObject = received;
  controls.disabled = false;
  say('Connected.');
}

/** @param {import('stillroom').DenoiserNode} node */
async function learnRoom(node) {
  say('Stay quiet for five seconds…');
  learn.disabled = true;
  progress.value = 0;
  progress.hidden = false;
  await node
    .learnNoise({
      onProgress: (fraction) => {
        progress.value = fraction;
      },
    })
    .then(() => say('Your room is learned.'), complain);
  learn.disabled = false;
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

button.addEventListener('click', () => {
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
