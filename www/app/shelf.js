// The rooms and voices that the page has. Each saved one has its own key in the browser's storage, which
// all tabs share and follow.

import { checkProfile, checkVoice } from 'stillroom';
import { assets } from './assets.js';
import { byId } from './dom.js';
import { attend, revealNotice, say, warn } from './notice.js';
import { edited, state, update } from './state.js';
import { stem } from './text.js';

/** @import { Learned } from './state.js' */
/** @typedef {'room' | 'voice'} Kind */

/** @type {Kind[]} */
export const KINDS = ['room', 'voice'];
/** @type {Map<string, Kind>} See docs/profile.md. */
const MAGIC = new Map([
  ['STLRMPRF', 'room'],
  ['STLRMVOC', 'voice'],
]);
const MAX_BYTES = 1 << 16;

const keyOf = (/** @type {Kind} */ kind, name = '') => `stillroom.${kind}.${name}`;

/** @returns {[key: string, text: string][]} None, where storage is blocked. */
function stored() {
  try {
    return Object.entries(localStorage);
  } catch {
    return [];
  }
}

/**
 * Lists what is not saved, then what the storage holds now. What has not changed keeps its identity.
 * @param {Kind} kind
 * @param {Learned[]} known
 */
function listed(kind, known = state[`${kind}s`]) {
  const saved = stored()
    .filter(([key]) => key.startsWith(keyOf(kind)))
    .map(([key, text]) => {
      const name = key.slice(keyOf(kind).length);
      const same = known.find((each) => each.name === name && each.stored === text);
      return (
        same ?? { name, stored: text, profile: Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0)) }
      );
    })
    .sort((a, b) => a.name.localeCompare(b.name));
  return { [`${kind}s`]: [...known.filter((each) => !each.stored), ...saved] };
}

function refresh() {
  const { room, voice } = state;
  update({ ...listed('room'), ...listed('voice') });
  const gone = (state.room ? null : room) ?? (state.voice ? null : voice);
  if (gone) say(`“${gone.name}” was deleted in another tab.`);
}
addEventListener('storage', refresh);
addEventListener('pageshow', refresh); // a page that was put aside heard no events
Object.assign(state, listed('room'), listed('voice'));

/**
 * Returns the changes to the state that put a room or a voice to use.
 * @param {Kind} kind
 * @param {Learned | null} item
 */
export function choice(kind, item) {
  if (item?.stretch) return edited(state.place, { room: item });
  return { chosen: { ...state.chosen, [kind]: item }, ...edited(state.place, { [kind]: undefined }) };
}

/**
 * The same for a new one, which takes the place of any unsaved one with its name or its profile.
 * @param {Kind} kind
 * @param {Learned} item
 */
export function addition(kind, item) {
  const others = state[`${kind}s`].filter(
    ({ stored, name, profile }) => stored || (name !== item.name && profile !== item.profile),
  );
  return { ...listed(kind, [item, ...others]), ...choice(kind, item) };
}

/**
 * Puts a profile to use, and stores it under a name, numbered if that is taken.
 * @param {Kind} kind
 * @param {string} wanted
 * @param {Learned['profile']} profile
 */
export function store(kind, wanted, profile) {
  /** @type {Learned} */
  const item = { name: wanted, profile };
  try {
    for (let n = 2; localStorage.getItem(keyOf(kind, item.name)); n++) item.name = `${wanted} (${n})`;
    const text = btoa(Array.from(profile, (byte) => String.fromCharCode(byte)).join(''));
    localStorage.setItem(keyOf(kind, item.name), text);
    item.stored = text;
    say(`Saved “${item.name}” in this browser.`);
  } catch {
    warn(
      `“${item.name}” is in use, but not saved: this browser’s storage is full or turned off. Export it to keep it.`,
    );
  }
  state.learning?.stop();
  update(addition(kind, item));
}

/**
 * @param {Kind} kind
 * @param {Learned} item
 */
export function forget(kind, item) {
  const key = keyOf(kind, item.name);
  // Another tab may have put a new one under this name, before its event has come.
  if (item.stored && localStorage.getItem(key) === item.stored) localStorage.removeItem(key);
  update(
    listed(
      kind,
      state[`${kind}s`].filter((each) => each !== item),
    ),
  );
}

/**
 * Imports a room or a voice, whichever the file holds.
 * @param {File} file
 * @param {Kind} expected
 */
export async function importFile(file, expected) {
  const profile = new Uint8Array(await file.slice(0, MAX_BYTES + 1).arrayBuffer());
  const kind = MAGIC.get(String.fromCharCode(...profile.subarray(0, 8))) ?? expected;
  attend(byId(kind, HTMLElement));
  await (kind === 'room' ? checkProfile : checkVoice)(profile, { assets }).catch(({ message }) => {
    throw new Error(`“${file.name}” was not imported: ${message}`);
  });
  store(kind, stem(file.name), profile);
  revealNotice();
}
