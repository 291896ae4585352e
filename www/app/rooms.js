// Chooses, saves, deletes, exports and imports rooms.

import { checkProfile } from 'stillroom';
import { assets } from './assets.js';
import { byId, save } from './dom.js';
import { attempt, on, onFile, say } from './notice.js';
import { forget, store, storedRooms } from './shelf.js';
import { state, update, watch } from './state.js';
import { stem } from './text.js';

/** @typedef {import('./state.js').Room} Room */

const MAX_PROFILE_BYTES = 1 << 16;

const picker = byId('room', HTMLSelectElement);
const form = byId('room-form', HTMLFormElement);
const nameField = byId('room-name', HTMLInputElement);
const exportButton = byId('export', HTMLButtonElement);
const deleteButton = byId('delete', HTMLButtonElement);

/** @type {Room[]} */
let saved = [];
attempt(() => saved.push(...storedRooms()));

/** @type {(Room | null)[]} In the picker's order. */
let listed = [];

/** @type {Room | null} The visitor's own choice, which a recording's room stands in for while it is shown. */
let chosen = null;

function render() {
  const { room, recording, captured } = state;
  const unsaved = [recording?.room, captured].filter((each) => each != null);
  listed = [null, ...unsaved, ...saved.sort((a, b) => a.name.localeCompare(b.name))];
  picker.replaceChildren(...listed.map((each) => new Option(each?.name ?? 'None: learn from the pauses')));
  picker.selectedIndex = listed.indexOf(room);
  exportButton.disabled = !room;
  deleteButton.disabled = !room || !saved.includes(room);
  form.hidden = !room || saved.includes(room);
}

watch(['room'], ({ room }) => {
  if (!room?.stretch) chosen = room;
});
watch(['recording'], ({ recording }) => update({ room: recording?.room ?? chosen }));
watch(['room', 'recording', 'captured'], render);
on(picker, 'change', () => update({ room: listed[picker.selectedIndex] }));

/**
 * @param {string} name
 * @param {Room['profile']} profile
 */
function keep(name, profile) {
  const room = store(name, profile);
  saved.push(room);
  update({ room, captured: state.captured?.profile === profile ? null : state.captured });
  say(`Saved “${room.name}” in this browser.`);
  picker.focus();
}

on(form, 'submit', (event) => {
  event.preventDefault();
  if (state.room) keep(nameField.value.trim() || 'Room', state.room.profile);
  form.reset();
});

onFile('import', async (file) => {
  const profile = new Uint8Array(await file.slice(0, MAX_PROFILE_BYTES + 1).arrayBuffer());
  await checkProfile(profile, { assets }).catch(({ message }) => {
    throw new Error(`“${file.name}” was not imported: ${message}`);
  });
  keep(stem(file.name), profile);
});

on(exportButton, 'click', () => {
  if (state.room) save(new Blob([state.room.profile]), `${state.room.name}.stillroom`);
});

on(deleteButton, 'click', () => {
  const { room } = state;
  if (!room) return;
  forget(room);
  saved = saved.filter((each) => each !== room);
  update({ room: null });
  say(`Deleted “${room.name}”.`, ['Undo', () => keep(room.name, room.profile)]);
  picker.focus();
});
