/** Formats seconds as m:ss. @param {number} seconds */
export const clock = (seconds) =>
  `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`;

/** A file's name without its extension. @param {string} name */
export const stem = (name) => name.replace(/(.)\.\w{1,9}$/, '$1');

/** Gives a message a capital and a full stop, which Go's errors lack. @param {string} text */
export const sentence = (text) => text.replace(/^./, (first) => first.toUpperCase()).replace(/\.?$/, '.');
