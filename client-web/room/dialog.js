// A dialog over a room's screen. It hides the page's own notice of a lost connection, so it has one.

import { h, iconButton, setContent } from '../page/dom.js';
import { icon } from '../page/icons.js';
import { t } from '../page/language.js';
import { noteAction } from '../page/stray-input.js';

/** @param {string} label */
export function modalDialog(label) {
  const sheet = h('div', 'sheet');
  const offline = h('p', 'offline-note', icon('away'), t.offline);
  const dialog = h('dialog', { 'aria-label': label }, offline, sheet);
  // The backdrop closes it, unless the tap is the second half of the one that opened it.
  dialog.onclick = ({ target }) => {
    const settling = dialog.querySelector('.menu-top [data-unsettled]');
    if (target !== dialog || settling) return;
    noteAction(dialog);
    dialog.close();
  };
  /** @param {HTMLElement} first Goes beside the button that closes it. */
  const top = (first) =>
    h(
      'div',
      'menu-top',
      first,
      iconButton(icon('close'), t.close, () => dialog.close()),
    );
  return { dialog, sheet, top };
}

/**
 * "How to play". Its content is made anew each time that it opens, and ends when it closes.
 * @param {AbortSignal} closed
 */
export function helpDialog(closed) {
  const { dialog, sheet, top } = modalDialog(t.howToPlay);
  let lifetime = new AbortController();
  dialog.addEventListener('close', () => (lifetime.abort(), setContent(sheet)));
  closed.addEventListener('abort', () => lifetime.abort());
  /** @param {(closed: AbortSignal) => HTMLElement[]} content */
  function open(content) {
    lifetime = new AbortController();
    setContent(sheet, top(h('h2', {}, t.howToPlay)), content(lifetime.signal));
    document.querySelectorAll('dialog').forEach((other) => other.close());
    dialog.showModal();
  }
  return { dialog, open };
}
