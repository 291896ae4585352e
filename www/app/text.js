/** Formats seconds as m:ss. @param {number} seconds */
export const clock = (seconds) =>
  `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`;

/** Formats seconds to a tenth, with minutes if there are any. @param {number} seconds */
export function moment(seconds) {
  const tenths = Math.round(seconds * 10);
  return `${tenths < 600 ? Math.floor(tenths / 10) : clock(tenths / 10)}.${tenths % 10}`;
}

/** The same in a sentence. @param {number} seconds */
export const time = (seconds) => moment(seconds).replace(/^[^:]*$/, '$& s');

/** @param {number[]} stretch */
export const range = ([from, to]) => `${moment(from)} to ${time(to)}`;

/** Reads a time such as 75, 7.5 s, 1:15 or 1:01:15,5. @param {string} text */
export function parseTime(text) {
  const [, digits] = text.match(/^\s*(\d+(:[0-5]?\d){0,2}([.,]\d*)?|[.,]\d+)\s*s?\s*$/) ?? [];
  if (!digits)
    throw new Error(`“${text}” is not a time. Type seconds, such as 75, or minutes, such as 1:15.`);
  return digits.split(':').reduce((total, part) => total * 60 + Number(part.replace(',', '.')), 0);
}

/** A file's name without its extension. @param {string} name */
export const stem = (name) => name.replace(/(.)\.\w{1,9}$/, '$1');

/** Gives a message a capital and a full stop, which Go's errors lack. @param {string} text */
export const sentence = (text) => text.replace(/^./, (first) => first.toUpperCase()).replace(/\.?$/, '.');
