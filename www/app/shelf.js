// Keeps named rooms in the browser. Each has its own key, so that two tabs cannot undo each other's saves.

const PREFIX = 'stillroom.room.';

/** @typedef {import('./state.js').Room} Room */

/** @returns {Room[]} */
export function storedRooms() {
  return Object.entries(localStorage)
    .filter(([key]) => key.startsWith(PREFIX))
    .map(([key, text]) => ({
      name: key.slice(PREFIX.length),
      profile: Uint8Array.from(atob(text), (character) => character.charCodeAt(0)),
    }));
}

/**
 * Stores a profile under a name, numbered if it is taken.
 * @param {string} wanted
 * @param {Room['profile']} profile
 * @returns {Room}
 */
export function store(wanted, profile) {
  let name = wanted;
  try {
    for (let n = 2; localStorage.getItem(PREFIX + name); n++) name = `${wanted} (${n})`;
    localStorage.setItem(
      PREFIX + name,
      btoa(Array.from(profile, (byte) => String.fromCharCode(byte)).join('')),
    );
  } catch {
    throw new Error(
      'This browser’s storage is full or turned off. Delete a room, or export this one to a file.',
    );
  }
  return { name, profile };
}

/** @param {Room} room */
export const forget = ({ name }) => localStorage.removeItem(PREFIX + name);
