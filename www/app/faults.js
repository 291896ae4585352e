// What the page says of a file that is not whole or not plain. The command line says the same.

import { time } from './text.js';

/** Why the browser would not decode a file, to follow its name. @param {Header} header */
export function refusal({ kind, sampleRate, audioTracks, hasPicture, cutShort }) {
  if (!kind) return 'is not audio, or not a kind that this browser can decode.';
  if (cutShort) return 'is cut short, and this browser cannot read what is there. Download it again.';
  if (hasPicture && !audioTracks) return 'has no audio track.';
  if (!sampleRate) return 'is damaged or cut short. Save or download it again.';
  const remedy = kind.endsWith('WAV') ? 'Save it with 16-bit or 24-bit samples' : 'Save it as WAV';
  return `is in a form that this browser cannot decode. ${remedy}, or try the command line.`;
}

/**
 * What is amiss in a file that was decoded, or is left out of its download.
 * @param {Header} header
 * @param {number} found The seconds decoded.
 */
export function caveat({ kind, sampleRate, seconds, offset, cutShort, hasPicture, audioTracks }, found) {
  const short = found < seconds - 0.25;
  const cut = cutShort || (short && kind === 'FLAC'); // only its length shows that of a FLAC file
  return [
    cut && `The file is cut short: its audio ends at ${time(offset + found)}.`,
    short &&
      !cut &&
      `This browser read only ${time(found)} of the file’s ${time(seconds)}. The command line keeps all of it, in time.`,
    !sampleRate && 'The file states no sample rate that this page can read, so it is cleaned at 48 kHz.',
    audioTracks > 1 && `The first of its ${audioTracks} audio tracks is used.`,
    hasPicture && 'The download is the sound alone, without the picture. The command line keeps both.',
  ]
    .filter(Boolean)
    .join(' ');
}
