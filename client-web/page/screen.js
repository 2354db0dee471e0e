// Shows the current screen, toasts, and announcements for screen readers.

import { h, setContent } from './dom.js';

const TOAST_MS = 4000;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const toasts = byId('toast');
let toastTimer = 0;

/**
 * @param {HTMLElement} screen
 * @param {string} [title]
 */
export function showScreen(screen, title) {
  setTitle(title);
  setContent(byId('screen'), screen);
  scrollTo(0, 0);
  // Moving the focus tells a screen reader that the page has changed.
  const first = screen.querySelector('[data-first]') ?? screen.querySelector('h1');
  if (first instanceof HTMLHeadingElement) first.tabIndex = -1;
  if (first instanceof HTMLElement) first.focus({ preventScroll: true });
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
  setContent(toasts, h('p', {}, text));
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
