// How the page tells the visitor something, and the way errors get there. A notice stands under the
// controls that were last used, so it covers nothing, and it lasts until the next one is used.

import { byId } from './dom.js';
import { sentence } from './text.js';

const box = byId('notice', HTMLElement);
// The control that was last used, and the last section with a place for notices.
let last = byId('tour', HTMLElement);
let section = byId('hero', Element);
byId('notice-close', HTMLElement).onclick = () => last.focus(); // the click has cleared the notice

/** Tells of a success. @param {string} message */
export function say(message, fault = false) {
  // A live region that is moved or hidden is not always read out, so that is another element.
  byId('notice-text', HTMLElement).textContent = byId('spoken', HTMLElement).textContent = message;
  box.classList.toggle('fault', fault);
  box.hidden = !message;
  if (message) section.after(box);
  if (fault) revealNotice();
}

export const revealNotice = () => box.scrollIntoView({ block: 'nearest' });

/** Tells of a fault. @param {string} message */
export const warn = (message) => say(message, true);

/** Clears the notice, and puts the next one by a control. @param {HTMLElement} control */
export function attend(control) {
  if (!box.contains(control)) last = control;
  section = control.closest('[data-notices]') ?? section;
  say('');
}

for (const type of ['input', 'click']) {
  const follow = (/** @type {Event} */ { target }) => {
    const control = target instanceof Element && target.closest(type === 'click' ? 'button' : '*');
    if (control instanceof HTMLElement) attend(control);
  };
  document.addEventListener(type, follow, { capture: true });
}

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
 * Returns a handler that rewords the library's errors, whose advice must suit every caller.
 * @param {Partial<Record<import('stillroom').ErrorCode, string>>} advice
 */
export const advise = (advice) => (/** @type {import('stillroom').StillroomError} */ error) => {
  throw advice[error.code] ? new Error(advice[error.code]) : error;
};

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
 * Listens for clicks on a button whose second click would undo or repeat its first. A double click is one.
 * @param {Element} button
 * @param {() => unknown} handler
 */
export function onPress(button, handler) {
  const DOUBLE_TAP_MILLISECONDS = 350; // a touch screen may count each tap as a first click
  let last = -Infinity;
  on(button, 'click', ({ detail, timeStamp }) => {
    if (detail > 1 || (detail && timeStamp - last < DOUBLE_TAP_MILLISECONDS)) return;
    last = timeStamp;
    return handler();
  });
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
