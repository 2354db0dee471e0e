// Shows the current screen, toasts, and announcements for screen readers.

import { h, setContent } from './dom.js';

const TOAST_MS = 4000;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const toasts = byId('toast');
let toastTimer = 0;
/** @type {string[]} The texts of one event, which share a toast. */
let toastTexts = [];
let keepsState = false;

/** The next screen is the same one in another language, so it keeps what was typed and opened. */
export function keepNextScreenState() {
  keepsState = true;
}

/**
 * @param {HTMLElement} from
 * @param {HTMLElement} to
 */
function copyState(from, to) {
  for (const input of to.querySelectorAll('input')) {
    const old = input.id && input.type === 'text' && from.querySelector(`#${input.id}`);
    if (old instanceof HTMLInputElement) input.value = old.value;
  }
  const sections = from.querySelectorAll('details');
  to.querySelectorAll('details').forEach((it, at) => (it.open = sections[at]?.open ?? false));
}

/** @param {boolean} waiting Shows that the server is being asked, until the next screen. */
export function showWaiting(waiting) {
  byId('screen').setAttribute('aria-busy', String(waiting));
}

/**
 * @param {HTMLElement} screen
 * @param {string} [title]
 */
export function showScreen(screen, title) {
  setTitle(title);
  if (keepsState) copyState(byId('screen'), screen);
  keepsState = false;
  showWaiting(false);
  setContent(byId('screen'), screen);
  scrollTo(0, 0);
  // Moving the focus tells a screen reader that the page has changed.
  const first = screen.querySelector('[data-first]') ?? screen.querySelector('h1');
  if (first instanceof HTMLHeadingElement) first.tabIndex = -1;
  if (first instanceof HTMLElement) first.focus({ preventScroll: true });
}

/** @param {HTMLElement} control Takes the focus, and comes out from under the start bar. */
export function offerNext(control) {
  control.classList.remove('invisible');
  control.focus({ preventScroll: true });
  control.scrollIntoView({ block: 'nearest' });
}

/** @param {string} [title] */
export function setTitle(title) {
  document.title = title ? `${title} · Photofinish` : 'Photofinish';
}

/** @param {string} text */
export function toast(text) {
  // An open dialog hides everything outside it, so the toast must go inside.
  const front = document.querySelector('dialog[open]') ?? document.body;
  if (toasts.parentNode !== front) front.append(toasts);
  if (toastTexts.push(text) === 1) queueMicrotask(() => (toastTexts = []));
  setContent(toasts, h('p', {}, toastTexts.join(' ')));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => setContent(toasts), TOAST_MS);
}

/**
 * Announces a text to screen readers only.
 * @param {string} text
 */
export function speak(text) {
  setContent(byId('spoken'), h('p', {}, text));
}
