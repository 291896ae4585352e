// Turns the microphone on and off, picks the device, and lets the visitor listen live.

import { MICROPHONE } from 'stillroom';
import { context } from './context.js';
import { byId } from './dom.js';
import { input } from './graph.js';
import { dismiss, on, warn } from './notice.js';
import { state, update, watch } from './state.js';

/** @type {Record<string, string>} What to do about each of getUserMedia's errors. */
const ADVICE = {
  NotAllowedError:
    'The microphone is blocked. Allow it for this page from the icon beside the address bar, and in your system’s privacy settings, then try again.',
  NotFoundError: 'No microphone was found. Plug one in and try again, or use an example or a file.',
  OverconstrainedError: 'That microphone is no longer there. Plug it in again, or choose another.',
};
const OTHER_ADVICE =
  'The microphone would not start. Close any other program that is using it, then try again.';

const button = byId('microphone', HTMLButtonElement);
const picker = byId('device', HTMLSelectElement);
const monitor = byId('monitor', HTMLInputElement);
let requests = 0;

/** @param {MediaStream} stream */
function release(stream) {
  for (const track of stream.getTracks()) track.stop();
}

/** @param {string} [device] */
async function start(device) {
  const request = ++requests;
  dismiss();
  update({ microphone: null }); // phones open only one at a time
  // An echo canceller would take the visitor's own voice, heard live, for an echo.
  const deviceId = device ? { exact: device } : undefined;
  const audio = { ...MICROPHONE, echoCancellation: false, autoGainControl: false, deviceId };
  const stream = await navigator.mediaDevices.getUserMedia({ audio }).catch((error) => {
    throw new Error(ADVICE[error.name] ?? OTHER_ADVICE);
  });
  if (request !== requests || state.source !== 'microphone') return release(stream);
  on(stream.getTracks()[0], 'ended', () => {
    update({ microphone: null });
    warn('The microphone was disconnected. Plug it in, then turn it on again.');
  });
  update({ microphone: stream, recording: null });
}

async function listDevices() {
  if (!state.microphone) return;
  const inUse = state.microphone.getTracks()[0].getSettings().deviceId;
  const devices = (await navigator.mediaDevices.enumerateDevices()).filter(
    ({ kind }) => kind === 'audioinput',
  );
  picker.replaceChildren(
    ...devices.map(({ label, deviceId }) => new Option(label, deviceId, false, deviceId === inUse)),
  );
}

/** @type {MediaStreamAudioSourceNode | null} */
let source = null;

watch(['microphone'], ({ microphone }) => {
  source?.disconnect();
  if (source) release(source.mediaStream);
  source = microphone && context.createMediaStreamSource(microphone);
  source?.connect(input);
  update({ monitoring: false });
  button.textContent = `Turn ${microphone ? 'off' : 'on'} the microphone`;
  button.classList.toggle('primary', !microphone);
  byId('microphone-steps', HTMLFieldSetElement).disabled = !microphone;
  picker.hidden = !microphone;
  return listDevices();
});

watch(['source'], () => update({ microphone: null }));
watch(['monitoring', 'busy'], ({ monitoring, busy }) => {
  monitor.checked = monitoring;
  picker.disabled = Boolean(busy);
});

on(button, 'click', () => (state.microphone ? update({ microphone: null }) : start()));
on(picker, 'change', async () => {
  await start(picker.value);
  picker.focus();
});
on(monitor, 'change', () => update({ monitoring: monitor.checked }));
navigator.mediaDevices.addEventListener('devicechange', listDevices);
