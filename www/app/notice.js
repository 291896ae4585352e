// The one place where the page tells the visitor something, and the way errors get there.

import { byId } from './dom.js';
import { sentence } from './text.js';

const text = byId('notice-text', HTMLElement);
const action = byId('notice-action', HTMLButtonElement);
const close = byId('notice-close', HTMLButtonElement);
const box = byId('notice', HTMLElement);
let timer = 0;

/** @typedef {[label: string, run: () => unknown]} Offer */

/**
 * @param {string} message
 * @param {boolean} fault
 * @param {Offer} [offer]
 */
function show(message, fault, offer) {
  text.textContent = message;
  box.classList.toggle('fault', fault);
  close.hidden = !message;
  action.hidden = !offer;
  action.textContent = offer?.[0] ?? '';
  action.onclick = () => attempt(() => offer?.[1]());
  clearTimeout(timer);
  if (message && !fault && !offer) timer = setTimeout(dismiss, 6000);
}

/**
 * Tells of a success. It goes by itself, unless it offers a button.
 * @param {string} message
 * @param {Offer} [offer]
 */
export const say = (message, offer) => show(message, false, offer);

/** Tells of a fault. It stays until it is dismissed. @param {string} message */
export const warn = (message) => show(message, true);

export const dismiss = () => show('', false);
close.addEventListener('click', dismiss);

/** Runs a task, and shows its error unless it was cancelled. @param {() => unknown} task */
export async function attempt(task) {
  try {
    await task();
  } catch (error) {
    const { name, message } = error instanceof Error ? error : new Error(String(error));
    if (name !== 'AbortError') warn(sentence(message));
  }
}

/**
 * Listens for an event, and shows the handler's error.
 * @template {keyof HTMLElementEventMap} K
 * @param {EventTarget} target
 * @param {K} type
 * @param {(event: HTMLElementEventMap[K]) => unknown} handler
 */
export function on(target, type, handler) {
  target.addEventListener(type, (event) =>
    attempt(() => handler(/** @type {HTMLElementEventMap[K]} */ (event))),
  );
}

/**
 * Hands each file chosen in an input to a handler, even the same file twice.
 * @param {string} id
 * @param {(file: File) => unknown} handler
 */
export function onFile(id, handler) {
  const input = byId(id, HTMLInputElement);
  on(input, 'change', () => {
    const file = input.files?.[0];
    input.value = '';
    return file && handler(file);
  });
}
