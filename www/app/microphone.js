// Turns the microphone on and off, picks the device, and lets the visitor listen live.

import { MICROPHONE } from 'stillroom';
import { chooseSession, context } from './context.js';
import { byId, write } from './dom.js';
import { input } from './graph.js';
import { on, onPress, warn } from './notice.js';
import { show, state, update, watch } from './state.js';

const BLOCKED =
  'The microphone is blocked. Allow it for this page from the icon beside the address bar, and in your system’s privacy settings, then try again.';

/** @type {Record<string, string>} What to do, by getUserMedia's error or by the permission after a track has ended. */
const ADVICE = {
  NotAllowedError: BLOCKED,
  NotFoundError: 'No microphone was found. Plug one in and try again, or use an example or a file.',
  OverconstrainedError: 'That microphone is no longer there. Plug it in again, or choose another.',
  denied: BLOCKED,
  prompt: 'The page may no longer use the microphone. Turn it on to be asked again.',
  granted: 'The microphone was disconnected. Plug it in or choose another, then turn it on again.',
  unknown: 'The microphone stopped. Turn it on again.',
};
const OTHER_ADVICE =
  'The microphone would not start. Close any other program that is using it, or choose another, then try again.';

const button = byId('microphone', HTMLButtonElement);
const picker = byId('device', HTMLSelectElement);
const monitor = byId('monitor', HTMLInputElement);

/** Browsers name their devices only once the visitor has allowed one. */
async function listDevices() {
  const all = await navigator.mediaDevices.enumerateDevices();
  const inUse = state.microphone?.getTracks()[0].getSettings().deviceId ?? state.device;
  const options = all
    .filter(({ kind, deviceId }) => kind === 'audioinput' && deviceId)
    .map(
      ({ label, deviceId }, i) =>
        new Option(label || `Microphone ${i + 1}`, deviceId, false, deviceId === inUse),
    );
  if (options.length) picker.replaceChildren(...options);
  picker.hidden = !picker.length;
}

/** @param {string} advice */
function giveUp(advice) {
  show({});
  warn(advice);
  return listDevices();
}

// The last microphone is closed before the next is opened, since phones open only one at a time.
watch(['listening', 'device'], async ({ listening, device }, signal) => {
  update({ microphone: null });
  if (!listening) return;
  chooseSession();
  const deviceId = device && picker.value === device ? { exact: device } : undefined; // it may have been unplugged
  // An echo canceller would take the visitor's own voice, heard live, for an echo, and gain control
  // would change the levels that the page compares.
  const audio = { ...MICROPHONE, echoCancellation: false, autoGainControl: false, deviceId };
  const microphone = await navigator.mediaDevices.getUserMedia({ audio }).catch(async ({ name }) => {
    if (!signal.aborted) await giveUp(ADVICE[name] ?? OTHER_ADVICE);
  });
  if (!microphone) return;
  const [track] = microphone.getTracks();
  if (signal.aborted) return track.stop();
  const source = context.createMediaStreamSource(microphone);
  source.connect(input);
  signal.onabort = () => {
    source.disconnect();
    track.stop();
  };
  on(track, 'ended', async () => {
    const permission = await navigator.permissions.query({ name: 'microphone' }).catch(() => null);
    if (!signal.aborted) await giveUp(ADVICE[permission?.state ?? 'unknown']);
  });
  update({ microphone });
  await listDevices();
});

watch(['listening', 'microphone', 'monitoring', 'capture', 'taking'], (now) => {
  const { listening, microphone } = now;
  button.textContent = `Turn ${listening ? 'off' : 'on'} the microphone`;
  button.classList.toggle('primary', !listening);
  write(
    'waiting',
    listening && !microphone ? 'Waiting for the microphone. If the browser asks, allow it.' : '',
  );
  byId('microphone-steps', HTMLFieldSetElement).disabled = !microphone;
  monitor.checked = now.monitoring;
  picker.disabled = Boolean(now.capture) || now.taking;
});

onPress(button, () => show({ listening: !state.listening }));
on(picker, 'change', () => update({ device: picker.value, monitoring: false }));
on(monitor, 'change', () => update({ monitoring: monitor.checked }));
watch(['source'], ({ source }) => source === 'microphone' && listDevices());
navigator.mediaDevices.addEventListener('devicechange', listDevices);
